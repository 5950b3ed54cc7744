! A mound of water collapses in a closed basin: the shallow-water equations
! without advection of momentum, on a staggered grid, stepped forward-backward.
module basin
  use, intrinsic :: iso_fortran_env, only: dp => real64
  implicit none

  real(dp), parameter :: gravity = 9.81_dp, dt = 0.05_dp, drag = 1.0e-4_dp
  integer :: n
  ! Velocities and fluxes live on cell faces, and stay zero at the walls.
  real(dp), allocatable :: h(:, :), u(:, :), v(:, :), fu(:, :), fv(:, :)

contains

  subroutine initialise()
    integer :: i, j

    allocate (h(n, n))
    allocate (u(0:n, n), fu(0:n, n), v(n, 0:n), fv(n, 0:n), source=0.0_dp)
    !$omp parallel do private(i)
    do j = 1, n
      do i = 1, n
        h(i, j) = 1 + 0.1_dp*exp(-30*((i - 0.3_dp*n)**2 + (j - 0.4_dp*n)**2)/n**2)
      end do
    end do
  end subroutine

  subroutine accelerate()
    integer :: i, j

    !$omp parallel private(i)
    !$omp do
    do j = 1, n
      do i = 1, n - 1
        u(i, j) = (1 - drag)*u(i, j) - dt*gravity*(h(i + 1, j) - h(i, j))
      end do
    end do
    !$omp end do nowait
    !$omp do
    do j = 1, n - 1
      do i = 1, n
        v(i, j) = (1 - drag)*v(i, j) - dt*gravity*(h(i, j + 1) - h(i, j))
      end do
    end do
    !$omp end parallel
  end subroutine

  subroutine upwind_fluxes()
    integer :: i, j

    !$omp parallel do private(i)
    do j = 1, n
      do i = 1, n - 1
        fu(i, j) = u(i, j)*merge(h(i, j), h(i + 1, j), u(i, j) > 0)
      end do
      if (j == n) cycle
      do i = 1, n
        fv(i, j) = v(i, j)*merge(h(i, j), h(i, j + 1), v(i, j) > 0)
      end do
    end do
  end subroutine

  subroutine move_water()
    integer :: i, j

    !$omp parallel do private(i)
    do j = 1, n
      do i = 1, n
        h(i, j) = h(i, j) - dt*(fu(i, j) - fu(i - 1, j) + fv(i, j) - fv(i, j - 1))
      end do
    end do
  end subroutine

  function energy() result(total)
    real(dp) :: total
    integer :: i, j

    total = 0
    !$omp parallel do private(i) reduction(+:total)
    do j = 1, n
      do i = 1, n
        total = total + h(i, j)*(u(i, j)**2 + v(i, j)**2 + gravity*h(i, j))/2
      end do
    end do
  end function
end module

program shallow
  use basin
  implicit none
  character(len=16) :: cells_text, steps_text
  integer :: step, steps
  real(dp) :: energies

  if (command_argument_count() /= 2) error stop 'usage: shallow CELLS STEPS'
  call get_command_argument(1, cells_text)
  call get_command_argument(2, steps_text)
  read (cells_text, *) n
  read (steps_text, *) steps

  call initialise()
  energies = 0
  do step = 1, steps
    call accelerate()
    call upwind_fluxes()
    call move_water()
    if (mod(step, 10) == 0) energies = energies + energy()
  end do
  ! The last digits of a reduction depend on the order in which threads arrive.
  print '(a, es15.7)', 'energies', energies
  print '(a, 2es25.16)', 'flow', sum(u**2), sum(v**2)
end program
