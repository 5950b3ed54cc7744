! Relies on a threadprivate module variable keeping one value per thread from
! region to region.
module tally_state
  implicit none
  integer :: tally = 0
  !$omp threadprivate(tally)
end module tally_state

program fortran_threadprivate
  use tally_state
  implicit none
  integer :: seen(14), i, round, total

  total = 0
  do round = 1, 300
    ! CLASS: fixed
    !$omp parallel do schedule(static)
    do i = 1, 14
      tally = tally + i
      seen(i) = tally
    end do
    total = mod(total * 31 + sum(seen), 1000003)
  end do
  print '(i0, 1x, i0)', total, tally
end program fortran_threadprivate
