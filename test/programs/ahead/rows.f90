subroutine multiply(n, start, column, x, y)
  integer :: n, start(n + 1), column(*), i, j
  real(8) :: x(n), y(n)
  do i = 1, n
    ! AHEAD: 1 1 across rows
    do j = start(i), start(i + 1) - 1
      y(i) = y(i) + x(column(j)) / 3
    end do
  end do
end

program rows
  integer, parameter :: n = 3000
  integer :: start(n + 1), column(4 * n), i
  real(8) :: x(n), y(n)
  start = [(3 * i - mod(i, 3), i = 1, n + 1)]
  column = [(mod(7 * i, n) + 1, i = 1, 4 * n)]
  x = [(i, i = 1, n)]
  y = 0
  ! One entry may be a single chunk, of either version.
  do i = 1, 100
    !dir$ noinline
    call multiply(n, start, column, x, y)
  end do
  print '(z16)', y(::97)
end
