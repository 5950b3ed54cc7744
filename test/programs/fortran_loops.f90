! Flang passes captures in one structure and counts loops without a sign.
program fortran_loops
  implicit none
  integer :: a(30), i, n, total

  a = 1
  do n = 0, 30, 5
    total = 7
    ! CLASS: resizable
    !$omp parallel do if (n > 10)
    do i = 1, n
      a(i) = mod(a(i) * 3 + i, 1009)
    end do
    ! CLASS: resizable
    !$omp parallel do schedule(dynamic, 2) reduction(+ : total)
    do i = n, 1, -2
      total = total + a(i)
    end do
    print '(i0)', total
  end do
end program fortran_loops
