  ! The part of samesum_bindings that needs MPI.
  public :: samesum_global_acc

  interface
    subroutine samesum_global_acc(accs, results, comm, stat) &
        bind(C, name='samesum_fortran_global_acc')
      import
      type(samesum_acc), intent(in) :: accs(..)
      type(*), intent(inout) :: results(..)
      type(*), intent(in) :: comm(..)
      integer(c_int), intent(out), optional :: stat
    end subroutine
  end interface
