! An ordinary MPI program for 3 ranks, built once for each Fortran binding. It prints "right" or
! "wrong" for each check, and native MPI gets every one wrong. program.c explains the terms.
program fortran
    use, intrinsic :: ieee_arithmetic, only: ieee_is_nan, ieee_quiet_nan, ieee_value
    use, intrinsic :: iso_fortran_env, only: real32, real64, real128
#if defined USE_MPI_F08
    use mpi_f08
#define HANDLE(name) type(name)
#else
#define HANDLE(name) integer
#endif
#if defined USE_MPI
    use mpi
#endif
    implicit none
#if defined USE_MPIF_H
    include 'mpif.h'
#endif
    integer, parameter :: ranks = 3
    integer :: rank, ierror
    HANDLE(MPI_Datatype) :: reals, complexes
    character(:), allocatable :: label

    call MPI_Init(ierror)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
    ! MPICH 4.0 refuses to add COMPLEX32.
    call MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN, ierror)

    call choose('REAL', MPI_REAL, MPI_COMPLEX)
#define KIND_ kind(1e0)
#include "fortran_kind.inc"
    call choose('DOUBLE_PRECISION', MPI_DOUBLE_PRECISION, MPI_DOUBLE_COMPLEX)
#define KIND_ kind(1d0)
#include "fortran_kind.inc"
    call choose('REAL4', MPI_REAL4, MPI_COMPLEX8)
#define KIND_ real32
#include "fortran_kind.inc"
    call choose('REAL8', MPI_REAL8, MPI_COMPLEX16)
#define KIND_ real64
#include "fortran_kind.inc"
    call choose('REAL16', MPI_REAL16, MPI_COMPLEX32)
#define KIND_ real128
#include "fortran_kind.inc"
    call choose_f90('f90(6)', 6, MPI_UNDEFINED)
#define KIND_ selected_real_kind(6)
#include "fortran_kind.inc"
    call choose_f90('f90(15)', 15, MPI_UNDEFINED)
#define KIND_ selected_real_kind(15)
#include "fortran_kind.inc"
    call choose_f90('f90(6,300)', 6, 300)
#define KIND_ selected_real_kind(6, 300)
#include "fortran_kind.inc"

    label = 'DOUBLE_PRECISION'
    call check_collectives()
    call check_completions()
    call check_maxloc()
    call MPI_Finalize(ierror)

contains

    subroutine choose(name, real_type, complex_type)
        character(*), intent(in) :: name
        HANDLE(MPI_Datatype), intent(in) :: real_type, complex_type
        label = name
        reals = real_type
        complexes = complex_type
    end subroutine

    subroutine choose_f90(name, digits, exponents)
        character(*), intent(in) :: name
        integer, intent(in) :: digits, exponents
        label = name
        call MPI_Type_create_f90_real(digits, exponents, reals, ierror)
        call MPI_Type_create_f90_complex(digits, exponents, complexes, ierror)
    end subroutine

    subroutine report(check, right_here)
        character(*), intent(in) :: check
        logical, intent(in) :: right_here
        logical :: right
        call MPI_Reduce(right_here, right, 1, MPI_LOGICAL, MPI_LAND, 0, MPI_COMM_WORLD, ierror)
        if (rank == 0) print '(*(a, :, 1x))', merge('right', 'wrong', right), label, check
    end subroutine

    double precision function term()
        term = (epsilon(term) / 2)**(rank**2)
    end function

    elemental logical function is_sum(value)
        double precision, intent(in) :: value
        is_sum = value == 1 + epsilon(value)
    end function

    subroutine check_collectives()
        double precision :: mine(ranks), total(ranks)
        mine = term()
        total = 0
        call MPI_Reduce(mine, total, ranks, MPI_DOUBLE_PRECISION, MPI_SUM, 1, MPI_COMM_WORLD, ierror)
        call report('Reduce', rank /= 1 .or. all(is_sum(total)))
        total = mine
        call MPI_Scan(MPI_IN_PLACE, total, ranks, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, &
                      ierror)
        call report('Scan in place', all(is_sum(total) .eqv. rank == ranks - 1))
        total = 0
        call MPI_Reduce_scatter(mine, total, [2, 0, 1], MPI_DOUBLE_PRECISION, MPI_SUM, &
                                MPI_COMM_WORLD, ierror)
        call report('Reduce_scatter', count(is_sum(total)) == modulo(2 + rank, ranks))
        total = 0
        call MPI_Reduce_scatter_block(mine, total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, &
                                      MPI_COMM_WORLD, ierror)
        call report('Reduce_scatter_block', is_sum(total(1)))
    end subroutine

    ! Each binding has its own wrapper for each of these, which might bypass the C function.
    subroutine check_completions()
        character(*), parameter :: ways(*) = [character(18) :: 'Waitall', 'Waitany', 'Waitsome', &
            'Test', 'Testall', 'Testany', 'Testsome', 'Request_get_status']
        double precision, volatile :: total(1)
        HANDLE(MPI_Request) :: requests(1)
#if defined USE_MPI_F08
        type(MPI_Status) :: status
#else
        integer :: status(MPI_STATUS_SIZE)
#endif
        integer :: way, ended, indices(1)
        logical :: done
        do way = 1, size(ways)
            total = term()
            call MPI_Iallreduce(MPI_IN_PLACE, total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, &
                                MPI_COMM_WORLD, requests(1), ierror)
            done = .false.
            do while (.not. done .and. requests(1) /= MPI_REQUEST_NULL)
                select case (ways(way))
                case ('Waitall')
                    call MPI_Waitall(1, requests, MPI_STATUSES_IGNORE, ierror)
                case ('Waitany')
                    call MPI_Waitany(1, requests, ended, status, ierror)
                case ('Waitsome')
                    call MPI_Waitsome(1, requests, ended, indices, MPI_STATUSES_IGNORE, ierror)
                case ('Test')
                    call MPI_Test(requests(1), done, status, ierror)
                case ('Testall')
                    call MPI_Testall(1, requests, done, MPI_STATUSES_IGNORE, ierror)
                case ('Testany')
                    call MPI_Testany(1, requests, ended, done, status, ierror)
                case ('Testsome')
                    call MPI_Testsome(1, requests, ended, indices, MPI_STATUSES_IGNORE, ierror)
                case ('Request_get_status')
                    call MPI_Request_get_status(requests(1), done, status, ierror)
                end select
            end do
            done = is_sum(total(1))
            call MPI_Wait(requests(1), status, ierror)
            call report('Iallreduce in place, '//trim(ways(way)), done)
        end do
    end subroutine

    ! In column i, rank i holds a NaN, which must win wherever it enters the reduction.
    subroutine check_maxloc()
        double precision :: pairs(2, 0:ranks - 1)
        real :: short_pairs(2, 0:ranks - 1)
        integer :: i
        pairs = rank
        pairs(1, rank) = ieee_value(1d0, ieee_quiet_nan)
        short_pairs = real(pairs)
        call MPI_Allreduce(MPI_IN_PLACE, pairs, ranks, MPI_2DOUBLE_PRECISION, MPI_MAXLOC, &
                           MPI_COMM_WORLD, ierror)
        call report('MAXLOC', all(ieee_is_nan(pairs(1, :)) .and. pairs(2, :) == [(i, i=0, 2)]))
        label = 'REAL'
        call MPI_Allreduce(MPI_IN_PLACE, short_pairs, ranks, MPI_2REAL, MPI_MINLOC, &
                           MPI_COMM_WORLD, ierror)
        call report('MINLOC', &
                    all(ieee_is_nan(short_pairs(1, :)) .and. short_pairs(2, :) == [(i, i=0, 2)]))
    end subroutine

end program
