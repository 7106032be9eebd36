/* A manager that spawns three copies of itself, with its own arguments, and sums a term from each.
 * The terms are those of program.c. */
#include <float.h>
#include <math.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank;
    MPI_Comm others;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_get_parent(&others);
    if (others == MPI_COMM_NULL) {
        double sum = 0;
        MPI_Info info;
        MPI_Info_create(&info);
        MPI_Comm_spawn(argv[0], argc > 1 ? argv + 1 : MPI_ARGV_NULL, 3,
                       argc > 1 ? info : MPI_INFO_NULL, 0, MPI_COMM_WORLD, &others,
                       MPI_ERRCODES_IGNORE);
        MPI_Info_free(&info);
        MPI_Reduce(NULL, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_ROOT, others);
        printf("%s sum\n", sum == 1 + DBL_EPSILON ? "right" : sum == 1 ? "wrong" : "garbled");
    } else {
        double term = ldexp(1, -DBL_MANT_DIG * rank * rank);
        MPI_Reduce(&term, NULL, 1, MPI_DOUBLE, MPI_SUM, 0, others);
        for (int i = 1; rank == 0 && i < argc; i++)
            printf("[%s]%s", argv[i], i + 1 == argc ? "\n" : "");
    }
    MPI_Comm_disconnect(&others);
    return MPI_Finalize();
}
