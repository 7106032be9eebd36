/* The functions under test: samesum's own, or with PLAIN_MPI those that the drop-in replaces. */
#ifndef API_H
#define API_H

#include "reduction.h"

extern const struct api {
    bool is_drop_in;
    __typeof__(MPI_Wait) *wait;
    __typeof__(MPI_Test) *test;
    __typeof__(MPI_Waitall) *waitall;
    __typeof__(MPI_Testall) *testall;
    __typeof__(MPI_Waitany) *waitany;
    __typeof__(MPI_Testany) *testany;
    __typeof__(MPI_Waitsome) *waitsome;
    __typeof__(MPI_Testsome) *testsome;
    __typeof__(MPI_Request_get_status) *request_get_status;
    __typeof__(MPI_Request_free) *request_free;
    __typeof__(MPI_Start) *start;
    __typeof__(MPI_Startall) *startall;
} api;

/* Passes the reduction's arguments to the function that its variant names. */
int api_call(struct reduction *reduction);

/* Collective. Returns false if the mode cannot be had: the drop-in has one for the whole job. */
bool api_use_mode(MPI_Comm comm, samesum_mode mode);

/* Sums one term from each rank, out of a problem_of_doubles. The drop-in has no such call. */
void api_check_global_sum(const struct problem *problem, int index);

#endif
