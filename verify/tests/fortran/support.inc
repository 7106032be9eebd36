! What the Fortran tests share. Every rank draws the same random numbers.
module test_support
  use, intrinsic :: iso_fortran_env
#ifdef HAVE_MPI
  use mpi_f08
#endif
  use samesum
  implicit none (type, external)

  integer :: my_rank = 0, ranks = 1
  ! Without MPI it stays unallocated, which makes it an absent argument.
#ifdef HAVE_MPI
  type(MPI_Comm), allocatable :: world
#else
  integer, allocatable :: world
#endif

contains

  subroutine begin_tests()
    character(20) :: text
    integer :: seed, words, status, i
#ifdef HAVE_MPI
    call MPI_Init()
    world = MPI_COMM_WORLD
    call MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN)
    call MPI_Comm_rank(world, my_rank)
    call MPI_Comm_size(world, ranks)
#endif
    seed = 1
    call get_environment_variable('SAMESUM_TEST_SEED', text, status=status)
    if (status == 0) read (text, *) seed
    if (my_rank == 0) print '(a, i0)', 'SAMESUM_TEST_SEED=', seed
    call random_seed(size=words)
    call random_seed(put=[(ieor(seed, 7919 * i), i=1, words)])
  end subroutine

  subroutine end_tests()
#ifdef HAVE_MPI
    call MPI_Finalize()
#endif
  end subroutine

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) error stop 'failed: '//what
  end subroutine

  impure elemental integer function between(least, most)
    integer, intent(in) :: least, most
    real(real64) :: fraction
    call random_number(fraction)
    between = least + int(fraction * (most - least + 1))
  end function

  ! This rank's share of 1:n. Many shares are empty, and they are not in rank order.
  subroutine share_out(n, first, last)
    integer, intent(in) :: n
    integer, intent(out) :: first, last
    integer :: ends(0:ranks), i, turn
    ends(0) = 0
    do i = 1, ranks - 1
      ends(i) = between(ends(i - 1), (ends(i - 1) + n + 1) / 2)
    end do
    ends(ranks) = n
    turn = mod(my_rank + between(0, ranks), ranks)
    first = ends(turn) + 1
    last = ends(turn + 1)
  end subroutine
end module
