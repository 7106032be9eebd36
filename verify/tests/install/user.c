/* A user's program, in C or C++. It prints a sum that ordinary addition gets wrong: 2. */
#ifdef WITH_MPI
#include <samesum_mpi.h>
#endif
#include <samesum.h>
#include <samesum_array.h>
#include <stdio.h>

int main(void)
{
    const double terms[] = {1e100, 1, 1, -1e100};
    double sum = 0;
    int rank = 0;
#ifdef WITH_MPI
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    samesum_global_sum_f64(rank == 0 ? terms : terms + 2, 2, &sum, MPI_COMM_WORLD);
    MPI_Finalize();
#else
    sum = samesum_sum_f64(terms, 4);
#endif
    if (rank == 0)
        printf("%g\n", sum);
    return 0;
}
