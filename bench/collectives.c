/* Contestants that span the ranks. */
#include "contestant.h"
#include "plain.h"
#include "ranks.h"

#include <samesum_mpi.h>
#include <stdlib.h>

enum { FOLD = 3, BINNED_DOUBLES = 2 * FOLD }; /* ReproBLAS's default accuracy */

typedef int allreducer(const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);
typedef double blas_dot(int, const double *, int, const double *, int);
typedef void to_binned(int fold, double value, double *binned);
typedef double from_binned(int fold, const double *binned);
typedef void binned_dot(int fold, int, const double *, int, const double *, int, double *binned);

static struct {
    any_function *convert, *round, *add_dot;
    MPI_Datatype type;
    MPI_Op add;
    double *bins;
    size_t capacity;
} reproblas;

static void allreduce(const struct contestant *self, const struct input *in, void *result)
{
    ((allreducer *)self->function)(own_row(in->x, in), result, (int)in->n, MPI_DOUBLE, MPI_SUM,
                                   MPI_COMM_WORLD);
}

static void samesum_dot(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    samesum_global_dot_f64(own_row(in->x, in), own_row(in->y, in), in->n, result, MPI_COMM_WORLD);
}

static void samesum_array_dot(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    samesum_array x = samesum_vector_of(SAMESUM_F64, own_row(in->x, in), in->n);
    samesum_array y = samesum_vector_of(SAMESUM_F64, own_row(in->y, in), in->n);
    samesum_global_array_reduce(SAMESUM_OP_DOT, &x, &y, SAMESUM_WHOLE, result, MPI_COMM_WORLD);
}

/* With the contestant's BLAS function if it has one. */
static void native_dot(const struct contestant *self, const struct input *in, void *result)
{
    const double *x = own_row(in->x, in), *y = own_row(in->y, in);
    blas_dot *blas = (blas_dot *)self->function;
    double partial = blas ? blas((int)in->n, x, 1, y, 1) : plain_dot_f64(x, y, in->n);
    MPI_Allreduce(&partial, result, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void reserve_bins(const double *x, size_t terms)
{
    (void)x;
    if (terms <= reproblas.capacity)
        return;
    free(reproblas.bins);
    reproblas.bins = allocate(terms * BINNED_DOUBLES * sizeof(double));
    reproblas.capacity = terms;
}

static void reduce_bins(double *bins, size_t count, double *results)
{
    MPI_Allreduce(MPI_IN_PLACE, bins, (int)count, reproblas.type, reproblas.add, MPI_COMM_WORLD);
    for (size_t i = 0; i < count; i++)
        results[i] = ((from_binned *)reproblas.round)(FOLD, bins + i * BINNED_DOUBLES);
}

static void reproblas_allreduce(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    const double *x = own_row(in->x, in);
    for (size_t i = 0; i < in->n; i++)
        ((to_binned *)reproblas.convert)(FOLD, x[i], reproblas.bins + i * BINNED_DOUBLES);
    reduce_bins(reproblas.bins, in->n, result);
}

static void reproblas_dot(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    double bins[BINNED_DOUBLES] = {0};
    ((binned_dot *)reproblas.add_dot)(FOLD, (int)in->n, own_row(in->x, in), 1, own_row(in->y, in),
                                      1, bins);
    reduce_bins(bins, 1, result);
}

static void enter_reproblas(void *library)
{
    any_function *make_type = find_function(library, "binnedMPI_", "DOUBLE_BINNED");
    if (!make_type)
        return; /* built without MPI */
    reproblas.type = ((MPI_Datatype(*)(int))make_type)(FOLD);
    reproblas.add = ((MPI_Op(*)(int))need_function(library, "binnedMPI_", "DBDBADD"))(FOLD);
    reproblas.convert = need_function(library, "binned_", "dbdconv");
    reproblas.round = need_function(library, "binned_", "ddbconv");
    reproblas.add_dot = need_function(library, "binnedBLAS_", "dbddot");
    enter(ALLREDUCE,
          (struct contestant){"ReproBLAS", PEER, reproblas_allreduce, .stage = reserve_bins});
    enter(GLOBAL_DOT, (struct contestant){"ReproBLAS", PEER, .call = reproblas_dot});
}

void enter_collectives(const char *peers)
{
    for (enum job_id job = ALLREDUCE; job <= MESSAGE_ALLREDUCE; job++) {
        enter(job, (struct contestant){"samesum", SUBJECT, allreduce,
                                       .function = (any_function *)samesum_allreduce});
        enter(job, (struct contestant){"native", PLAIN, allreduce,
                                       .function = (any_function *)MPI_Allreduce});
    }
    enter(GLOBAL_DOT, (struct contestant){"samesum", SUBJECT, .call = samesum_dot});
    enter(GLOBAL_DOT, (struct contestant){"plain", PLAIN, .call = native_dot});
    enter_grids_and_endpoints();
    enter(GLOBAL_ARRAY, (struct contestant){"samesum", SUBJECT, .call = samesum_array_dot});
    enter(GLOBAL_ARRAY, (struct contestant){"plain", PLAIN, .call = native_dot});
    void *library = open_openblas();
    if (library)
        enter(GLOBAL_DOT,
              (struct contestant){"OpenBLAS", BLAS, native_dot,
                                  .function = need_function(library, "cblas_", "ddot")});
    library = open_reproblas(peers);
    if (library)
        enter_reproblas(library);
}
