! Relies on the strides of array descriptors, on sections that overlap, and on
! pointers, which unlike dummy arguments may alias.
! TARGETS: native
module kernels
  implicit none
contains
  subroutine recur(a, b, n)
    integer, intent(in) :: n
    real(8), intent(inout) :: a(n + 3)
    real(8), intent(in) :: b(n)
    integer :: i
    ! LOOP: unroll esl
    do i = 1, n
      a(i + 3) = a(i) * 0.5d0 + b(i)
    end do
  end subroutine

  subroutine blend(a, b)
    real(8), intent(inout) :: a(:)
    real(8), intent(in) :: b(:)
    integer :: i
    do i = size(a), 2, -1
      a(i - 1) = a(i) * 0.25d0 - b(i)
    end do
  end subroutine

  subroutine chase(p, q)
    real(8), pointer, intent(in) :: p(:), q(:)
    integer :: i
    do i = 1, size(p)
      p(i) = q(i) * 0.5d0 + 1
    end do
  end subroutine
end module

program array_sections
  use kernels
  implicit none
  real(8), target :: a(2100), b(2100)
  real(8), pointer :: p(:), q(:)
  integer :: i, n, trip
  integer(8) :: hash
  do trip = 0, 71
    n = merge(trip, 1031, trip <= 70)
    do i = 1, size(a)
      a(i) = 1d0 / i
      b(i) = mod(i, 7) / 3d0
    end do
    call recur(a, b, n)
    call blend(a(1:2 * n:2), b(n:1:-1))
    a(3:n + 2) = a(1:n) + a(2:n + 1)
    p => a(5:n + 4)
    q => a(1 + mod(trip, 9):)
    call chase(p, q)
    hash = 0
    do i = 1, size(a)
      hash = ieor(ishftc(hash, 7), transfer(a(i), hash))
    end do
    print *, n, hash
  end do
end program
