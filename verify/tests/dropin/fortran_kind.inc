! Sums of the kind KIND_, whose MPI types are `reals` and `complexes`. Part of fortran.F90.
block
    integer, parameter :: wp = KIND_
    real(wp), parameter :: scales(2) = [1, -4], sums(2) = scales * (1 + epsilon(scales))
    real(wp), volatile :: mine(2), total(2)
    complex(wp) :: both(2)
    HANDLE(MPI_Request) :: request

    mine = scales * (epsilon(mine) / 2)**(rank**2)
    total = 0
    call MPI_Allreduce(mine, total, 2, reals, MPI_SUM, MPI_COMM_WORLD, ierror)
    call report('Allreduce', all(total == sums))

    total = 0
    call MPI_Iallreduce(mine, total, 2, reals, MPI_SUM, MPI_COMM_WORLD, request, ierror)
    call MPI_Wait(request, MPI_STATUS_IGNORE, ierror)
    call report('Iallreduce, Wait', all(total == sums))

    both = cmplx(mine, 2 * mine, wp)
    call MPI_Allreduce(MPI_IN_PLACE, both, 2, complexes, MPI_SUM, MPI_COMM_WORLD, ierror)
    call report('complex Allreduce in place', all(both == cmplx(sums, 2 * sums, wp)))
end block
#undef KIND_
