! A user's program. It prints a sum that ordinary addition gets wrong: 2.
program user
  use, intrinsic :: iso_fortran_env, only: real64
#ifdef WITH_MPI
  use mpi_f08
#endif
  use samesum
  implicit none (type, external)

  real(real64), parameter :: terms(4) = [real(real64) :: 1e100_real64, 1, 1, -1e100_real64]
  real(real64) :: total
  integer :: rank

#ifdef WITH_MPI
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  total = samesum_sum(terms(2 * rank + 1:2 * rank + 2), comm=MPI_COMM_WORLD)
  call MPI_Finalize()
#else
  rank = 0
  total = samesum_sum(terms)
#endif
  if (rank == 0) print '(i0)', nint(total)
end program
