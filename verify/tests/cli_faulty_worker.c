/* Linked into the worker with --wrap, to spoil the last rank's sum as $FAULT says. */
#include "cli/bits.h"

#include <samesum_mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef int global_sum(const double *x, size_t n, double *result, MPI_Comm comm);
global_sum real_sum __asm__("__real_samesum_global_sum_f64");
global_sum faulty_sum __asm__("__wrap_samesum_global_sum_f64");

int faulty_sum(const double *x, size_t n, double *result, MPI_Comm comm)
{
    int rank, ranks, error = real_sum(x, n, result, comm);
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
    const char *fault = getenv("FAULT");
    if (rank != ranks - 1 || !fault)
        return error;
    if (strcmp(fault, "last-bit") == 0)
        *result = double_of(bits_of(*result) ^ 1);
    if (strcmp(fault, "sign") == 0)
        *result = -*result;
    if (strcmp(fault, "hang") == 0) {
        fputs("hanging\n", stderr);
        sleep(60);
    }
    return error;
}
