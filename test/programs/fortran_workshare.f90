! Relies on workshare evaluating the whole right-hand side before it assigns,
! and on a later statement seeing the result.
program fortran_workshare
  implicit none
  integer :: a(24), b(24), i, round, total

  a = [(i * i, i = 1, 24)]
  total = 0
  do round = 1, 200
    ! CLASS: foldable
    !$omp parallel workshare
    a(2:24) = mod(a(1:23) * 3 + round, 1009)
    b = a(24:1:-1) + a
    !$omp end parallel workshare
    total = mod(total * 31 + b(mod(round, 24) + 1), 1000003)
  end do
  print '(i0)', total
end program fortran_workshare
