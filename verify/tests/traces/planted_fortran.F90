! The faults of planted.c, in a module's procedure. Each argument turns one on.
module planted_faults
  use, intrinsic :: iso_c_binding, only: c_double
  use mpi_f08
  use samesum
  implicit none
contains
  logical function wants(fault)
    character(*), intent(in) :: fault
    character(4096) :: command
    call get_command(command)
    wants = index(command, ' '//fault//' ') > 0
  end function

  subroutine relax(field)
    real(c_double), intent(inout) :: field(:)
    real(c_double) :: energy
    if (wants('rounded')) then
      call MPI_Allreduce(sum(field), energy, 1, MPI_REAL8, MPI_SUM, MPI_COMM_WORLD) ! @rounded
    else
      energy = samesum_sum(field, comm=MPI_COMM_WORLD) ! @energy
    end if
    field = field*(1 + energy/1000)
  end subroutine
end module

program planted
  use planted_faults
  implicit none
  integer, parameter :: cells = 1000
  real(c_double), allocatable :: field(:)
  real(c_double) :: start, seconds, total
  integer :: rank, ranks, cell, step

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  allocate (field(cells*rank/ranks + 1:cells*(rank + 1)/ranks))
  do cell = lbound(field, 1), ubound(field, 1)
    field(cell) = (mod(cell*7919, 1009) - 504)/7.0_c_double
  end do
  if (wants('input')) field = field + ranks
  do step = 1, 4
    start = MPI_Wtime()
    if (wants('timer')) then
      seconds = MPI_Wtime() - start
      if (wants('label')) call samesum_trace_label('clock   ')
      call MPI_Allreduce(seconds, total, 1, MPI_REAL8, MPI_SUM, MPI_COMM_WORLD) ! @timer
    end if
    call relax(field)
    total = samesum_sum(field, comm=MPI_COMM_WORLD) ! @total
  end do
  deallocate (field)
  call MPI_Finalize()
end program
