! The heat budget of a small ocean, with the same bits on any number of ranks.
! Each rank holds a band of latitudes, with a halo row on both sides. Heat diffuses north and south.
program budget
  use, intrinsic :: iso_fortran_env, only: int64, dp => real64
  use mpi_f08
  use samesum
  implicit none (type, external)

  integer, parameter :: nx = 72, ny = 36, nz = 10
  real(dp), allocatable :: temperature(:, :, :), volume(:, :, :), flux(:, :, :)
  logical, allocatable :: sea(:, :, :)
  real(dp) :: heat, mean, warmest, profile(nx, nz)
  integer(int64) :: cell(3)
  type(samesum_batch) :: batch
  integer :: rank, ranks, first, last, step, i, j, k

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  if (ranks > ny) error stop 'budget: there are more ranks than latitudes'
  first = rank * ny / ranks + 1
  last = (rank + 1) * ny / ranks
  allocate (temperature(nx, nz, first - 1:last + 1), flux(nx, nz, first - 1:last))
  allocate (volume, mold=temperature)
  allocate (sea(nx, nz, first - 1:last + 1))
  do concurrent (i=1:nx, k=1:nz, j=first - 1:last + 1)
    sea(i, k, j) = j >= 1 .and. j <= ny .and. (i - 30)**2 + 3 * (j - 20)**2 > 40 * k
    volume(i, k, j) = 1e10_dp * k * (j + 1) * (ny + 2 - j) / 3
    temperature(i, k, j) = merge(real(j * (ny - j) + mod(i * j, 23), dp) / (11 * k), -1e30_dp, &
      sea(i, k, j))
  end do

  do step = 1, 5
    call exchange_halos()
    flux = 0
    where (sea(:, :, :last) .and. sea(:, :, first:)) &
      flux = 1e11_dp * (temperature(:, :, :last) - temperature(:, :, first:))
    associate (t => temperature(:, :, first:last), v => volume(:, :, first:last), &
        wet => sea(:, :, first:last))
      t = t + (flux(:, :, :last - 1) - flux(:, :, first:)) / v
      ! In place of sum(t * v, mask=wet) and MPI_Allreduce.
      heat = samesum_sum(t, mask=wet, weights=v, comm=MPI_COMM_WORLD)
    end associate
    if (rank == 0) print '(a, i0, a, es24.16e2)', 'step ', step, ' heat', heat
  end do

  ! Four diagnostics in one collective.
  associate (t => temperature(:, :, first:last), v => volume(:, :, first:last), &
      wet => sea(:, :, first:last))
    call samesum_batch_init(batch, MPI_COMM_WORLD)
    call samesum_batch_add(batch, SAMESUM_OP_MEAN, t, mask=wet, weights=v)
    call samesum_batch_add(batch, SAMESUM_OP_MEAN, t, dim=3, mask=wet, weights=v)
    call samesum_batch_add(batch, SAMESUM_OP_MAXVAL, t, mask=wet)
    call samesum_batch_add(batch, SAMESUM_OP_MAXLOC, t, mask=wet, origin=[1, 1, first])
  end associate
  call samesum_batch_get(batch, 1, mean)
  call samesum_batch_get(batch, 2, profile)
  call samesum_batch_get(batch, 3, warmest)
  call samesum_batch_get(batch, 4, cell)
  call samesum_batch_free(batch)
  if (rank == 0) then
    print '(a, es24.16e2)', 'mean temperature', mean
    print '(a, es24.16e2)', 'mean of the first meridian, at the bottom', profile(1, nz)
    print '(a, es24.16e2, a, 3(1x, i0))', 'warmest', warmest, ' in cell', cell
  end if
  call MPI_Finalize()

contains

  subroutine exchange_halos()
    integer :: south, north
    south = merge(rank - 1, MPI_PROC_NULL, rank > 0)
    north = merge(rank + 1, MPI_PROC_NULL, rank < ranks - 1)
    call MPI_Sendrecv(temperature(:, :, last), nx * nz, MPI_DOUBLE_PRECISION, north, 0, &
      temperature(:, :, first - 1), nx * nz, MPI_DOUBLE_PRECISION, south, 0, MPI_COMM_WORLD, &
      MPI_STATUS_IGNORE)
    call MPI_Sendrecv(temperature(:, :, first), nx * nz, MPI_DOUBLE_PRECISION, south, 0, &
      temperature(:, :, last + 1), nx * nz, MPI_DOUBLE_PRECISION, north, 0, MPI_COMM_WORLD, &
      MPI_STATUS_IGNORE)
  end subroutine
end program
