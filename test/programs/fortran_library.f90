! Intrinsics that flang leaves to its runtime library.
program fortran_library
  implicit none
  integer :: a(4, 4, 9), results(9), i
  character(12) :: names(9)

  a = reshape([(mod(i * i, 17), i = 1, size(a))], shape(a))
  ! CLASS: resizable|foldable
  !$omp parallel do
  do i = 1, 9
    results(i) = sum(matmul(a(:, :, i), transpose(a(:, :, 10 - i)))) + maxloc(a(:, 2, i), 1)
    write (names(i), '(i0)') results(i)
  end do
  print '(9a)', names
end program fortran_library
