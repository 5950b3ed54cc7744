! Reductions, the iteration map and copyprivate, as flang emits them.
! THREADS: 3
program fortran_folding
  use iso_fortran_env
  use omp_lib
  implicit none
  integer :: owner(40), i, n, team, token
  real :: total, bins(3)
  ! A loop of no iterations crashes a stock build by flang 19.
  integer, parameter :: least = merge(13, 0, index(compiler_version(), 'version 19') > 0)

  do team = 5, 33, 2
    do n = least, 39, 13
      total = 0.1
      bins = 1
      owner = 0
      ! CLASS: foldable
      !$omp parallel do num_threads(team) reduction(+ : total)
      do i = 1, n
        total = total + merge(1.0, -977.0, mod(i, 3) > 0) / i
        owner(i) = omp_get_thread_num()
      end do
      ! CLASS: foldable
      !$omp parallel num_threads(team) private(token)
      !$omp single
      token = n + 3
      !$omp end single copyprivate(token)
      !$omp do schedule(static, 2) reduction(+ : total)
      do i = n, 1, -1
        total = total + 1e3 / (i + token)
        owner(i) = owner(i) * 40 + omp_get_thread_num()
      end do
      !$omp do schedule(dynamic, 3)
      do i = 1, n
        owner(i) = owner(i) + int(total) + omp_get_team_size(omp_get_level())
      end do
      !$omp end parallel
      ! CLASS: foldable
      !$omp parallel do num_threads(team) reduction(+ : bins)
      do i = 1, n
        bins(mod(i, 3) + 1) = bins(mod(i, 3) + 1) + 1e4 / (i + 7)
      end do
      print '(4z9, 40i5)', total, bins, owner
    end do
  end do
end program fortran_folding
