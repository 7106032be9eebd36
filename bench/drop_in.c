/* Contestants under the drop-in: MPI's names, which lead to it, beside the MPI library's own
 * functions. */
#include "contestant.h"
#include "ranks.h"

#include <dlfcn.h>
#include <err.h>
#include <mpi.h>

struct functions {
    __typeof__(&MPI_Allreduce) allreduce;
    __typeof__(&MPI_Iallreduce) iallreduce;
    __typeof__(&MPI_Wait) wait;
    __typeof__(&MPI_Waitall) waitall;
};

static void allreduce(const struct contestant *self, const struct input *in, void *result)
{
    const struct functions *mpi = self->context;
    mpi->allreduce(own_row(in->x, in), result, (int)in->n, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void iallreduce(const struct contestant *self, const struct input *in, void *result)
{
    const struct functions *mpi = self->context;
    MPI_Request request;
    mpi->iallreduce(own_row(in->x, in), result, (int)in->n, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD,
                    &request);
    mpi->wait(&request, MPI_STATUS_IGNORE);
}

/* For one whole number. */
static void add_integers(const struct contestant *self, const struct input *in, void *result)
{
    const struct functions *mpi = self->context;
    int own = (int)*own_row(in->x, in), sum;
    mpi->allreduce(&own, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    *(double *)result = sum;
}

/* For one value, on two ranks. */
static void exchange(const struct contestant *self, const struct input *in, void *result)
{
    const struct functions *mpi = self->context;
    double own = *own_row(in->x, in), theirs;
    int other = this_rank() == 0;
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Irecv(&theirs, 1, MPI_DOUBLE, other, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(&own, 1, MPI_DOUBLE, other, 0, MPI_COMM_WORLD, &requests[1]);
    mpi->waitall(2, requests, statuses); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
    *(double *)result = own + theirs;
}

static struct functions find_functions(void *library)
{
#define FIND(name) ((__typeof__(&(name)))need_function(library, "", #name))
    return (struct functions){FIND(MPI_Allreduce), FIND(MPI_Iallreduce), FIND(MPI_Wait),
                              FIND(MPI_Waitall)};
}

void enter_drop_in(void)
{
    static caller *const calls[JOB_COUNT] = {[DROP_IN_ALLREDUCE] = allreduce,
                                             [DROP_IN_IALLREDUCE] = iallreduce,
                                             [DROP_IN_INTEGERS] = add_integers,
                                             [DROP_IN_WAITALL] = exchange,
                                             [TRACED_ALLREDUCE] = allreduce};
    static struct functions drop_in, native;
    Dl_info mpi_library;
    if (!dladdr(dlsym(RTLD_DEFAULT, "MPI_Comm_rank"), &mpi_library))
        errx(EXIT_TROUBLE, "cannot find the MPI library");
    drop_in = find_functions(RTLD_DEFAULT);
    native = find_functions(dlopen(mpi_library.dli_fname, RTLD_NOW));
    if (drop_in.allreduce == native.allreduce)
        errx(EXIT_TROUBLE, "the drop-in is not loaded");
    for (enum job_id job = 0; job < JOB_COUNT; job++)
        if (calls[job]) {
            enter(job, (struct contestant){"samesum", SUBJECT, calls[job], .context = &drop_in});
            enter(job, (struct contestant){"native", PLAIN, calls[job], .context = &native});
        }
}
