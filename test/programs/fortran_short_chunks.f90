! A large body runs alone, with the whole loop as one chunk. Flang's claim that
! a chunk's iterations are independent would then lose terms of the sum.
program fortran_short_chunks
  implicit none
  integer :: cells(20), i, x, n, count, last

  n = 10 + command_argument_count()
  cells = 0
  count = 0
  ! CLASS: resizable
  !$omp parallel do num_threads(2) private(x) schedule(static, 3) reduction(+ : count) lastprivate(last)
  do i = 1, n
    x = i
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535); x = iand(ieor(x, x / 8) * 5 + i, 65535)
    cells(i) = x
    count = count + 1
    last = i
  end do
  print '(i0)', cells, count, last
end program
