/* Reductions whose errors are known. On three ranks a sum is two additions, and the elements of a
 * call put the odd value on each rank in turn, so in any one order of addition some are wrong. */
#include <samesum_mpi.h>
#include <stdlib.h>
#include <string.h>

enum { RANKS = 3 };

static int rank;

static void rotate(double values[RANKS], double a, double b, double c)
{
    for (int i = 0; i < RANKS; i++)
        values[i] = (double[]){a, b, c}[(rank + i) % RANKS];
}

static void add_up(const double *x, double *sums)
{
    MPI_Allreduce(x, sums, RANKS, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); /* shared */
    rotate(sums, 0, 0, 0); /* a tail call would hide this frame */
}

static void keep_first(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    memcpy(inout, in, (size_t)*count * sizeof(double));
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm comm = MPI_COMM_WORLD;
    MPI_Comm_rank(comm, &rank);
    const char *label = argc > 1 ? argv[1] : "", *ending = argc > 2 ? argv[2] : "";
    double x[RANKS], sums[RANKS];

    rotate(x, 1, 2, 3);
    add_up(x, sums); /* integers */
    rotate(x, 1, 0x1p-53, 0x1p-53);
    add_up(x, sums); /* one ulp */
    for (int call = 1; call <= 4; call++) {
        /* 1024 + 1 + 2^-45 rounds to 1025, which loses 2^7 ulps of the sum. */
        rotate(x, 1024, call == 3 ? 1 + 0x1p-45 : 1, -1024);
        samesum_trace_label(label);
        MPI_Allreduce(x, sums, RANKS, MPI_DOUBLE, MPI_SUM, comm); /* cancelling */
        if (call == 3 && sums[0] != 1 && sums[1] != 1 && sums[2] != 1)
            return EXIT_FAILURE; /* these are not MPI's own results */
    }
    samesum_global_sum_f64(x, RANKS, sums, comm); /* terms */

    MPI_Op op;
    MPI_Op_create(keep_first, 0, &op);
    MPI_Allreduce(x, sums, 1, MPI_DOUBLE, op, comm); /* user operation */
    MPI_Op_free(&op);
    if (strcmp(ending, "abort") == 0)
        MPI_Abort(comm, EXIT_FAILURE);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
