/* Contestants on grids, on endpoints, and at prefix sums that span the ranks. */
#include "contestant.h"
#include "plain.h"
#include "ranks.h"

#include <samesum_mpi.h>

static MPI_Comm grid, line, ordered_grid;
static samesum_endpoint *endpoint;

static void grid_sum(const struct contestant *self, const struct input *in, void *result)
{
    if (self->role == PLAIN)
        MPI_Allreduce(own_row(in->x, in), result, (int)in->n, MPI_DOUBLE, MPI_SUM, line);
    else
        samesum_grid_sum(own_row(in->x, in), result, (int)in->n, MPI_DOUBLE, SAMESUM_DIRECTION(0),
                         grid);
}

#ifdef HAVE_GFORTRAN
void fortran_grid_sum(int n, const double *own, double *sums, int comm);

static void grid_sum_in_fortran(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    fortran_grid_sum((int)in->n, own_row(in->x, in), result, (int)MPI_Comm_c2f(grid));
}
#endif

static void grid_ordered(const struct contestant *self, const struct input *in, void *result)
{
    (self->role == PLAIN ? MPI_Allreduce : samesum_allreduce)(
        own_row(in->x, in), result, (int)in->n, MPI_DOUBLE, MPI_SUM, ordered_grid);
}

static void endpoint_allreduce(const struct contestant *self, const struct input *in, void *result)
{
    const double *own = own_row(in->x, in);
    if (self->role == PLAIN)
        MPI_Allreduce(own, result, (int)in->n, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    else
        samesum_endpoint_allreduce(own, result, (int)in->n, MPI_DOUBLE, MPI_SUM, endpoint);
}

/* For one value, where a scan is a prefix sum. */
static void endpoint_scan(const struct contestant *self, const struct input *in, void *result)
{
    const double *own = own_row(in->x, in);
    if (self->role == PLAIN)
        MPI_Scan(own, result, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    else
        samesum_endpoint_scan(own, result, 1, MPI_DOUBLE, MPI_SUM, endpoint);
}

static void global_prefix(const struct contestant *self, const struct input *in, void *result)
{
    const double *x = own_row(in->x, in);
    if (self->role == PLAIN) {
        double total = this_rank() + 1 < RANKS ? plain_sum_f64(x, in->n) : 0, earlier = 0;
        MPI_Exscan(&total, &earlier, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        plain_prefix_sum_f64(this_rank() > 0 ? earlier : 0, x, in->n, result);
    } else {
        samesum_global_prefix_sum_f64(x, in->n, result, SAMESUM_INCLUSIVE, MPI_COMM_WORLD);
    }
}

void enter_grids_and_endpoints(void)
{
    enum { DIRECTIONS = 4 };
    MPI_Cart_create(MPI_COMM_WORLD, DIRECTIONS, (int[]){RANKS, 1, 1, 1}, (int[DIRECTIONS]){0}, 0,
                    &grid);
    MPI_Cart_sub(grid, (int[DIRECTIONS]){1}, &line);
    MPI_Comm_dup(grid, &ordered_grid);
    samesum_comm_set_grid(ordered_grid, DIRECTIONS, NULL, (int[DIRECTIONS]){1});
    samesum_comm_set_mode(ordered_grid, SAMESUM_MODE_ORDERED);
    samesum_endpoints_create(MPI_COMM_WORLD, 1, &endpoint);

    static caller *const calls[JOB_COUNT] = {[GRID_SUM] = grid_sum,
                                             [GRID_ORDERED] = grid_ordered,
                                             [ENDPOINT_ALLREDUCE] = endpoint_allreduce,
                                             [ENDPOINT_SCAN] = endpoint_scan,
                                             [GLOBAL_PREFIX] = global_prefix};
    for (enum job_id job = 0; job < JOB_COUNT; job++)
        if (calls[job]) {
            enter(job, (struct contestant){"samesum", SUBJECT, .call = calls[job]});
            enter(job, (struct contestant){"native", PLAIN, .call = calls[job]});
        }
#ifdef HAVE_GFORTRAN
    enter(GRID_SUM, (struct contestant){"Fortran", SUBJECT, .call = grid_sum_in_fortran});
#endif
}
