/* An ordinary MPI program for 3 ranks. It prints "right" or "wrong" for each check.
 *
 * With u half an ulp of 1, rank r holds u^(r*r). The sum 1 + u + u^4 lies just above a tie, so it
 * rounds to 1 + 2u. Any order of rounded additions loses u^4 and then rounds the tie to 1. */
#include <float.h>
#include <math.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static MPI_Comm comm;
static int rank;

static double term(void)
{
    return ldexp(1, -DBL_MANT_DIG * rank * rank);
}

static void report(const char *check, double sum)
{
    int right_here = sum == 1 + DBL_EPSILON, right = false;
    MPI_Reduce(&right_here, &right, 1, MPI_INT, MPI_LAND, 0, comm);
    if (rank == 0)
        printf("%s %s\n", right ? "right" : "wrong", check);
}

static void sums(void)
{
    double mine = term(), sum = 0;
    MPI_Request request;
    MPI_Iallreduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    report("Iallreduce", sum);
    MPI_Allreduce(MPI_IN_PLACE, &mine, 1, MPI_DOUBLE, MPI_SUM, comm);
    report("Allreduce", mine);
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI_User_function
static void add(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    for (int i = 0; i < *count; i++)
        ((double *)inout)[i] += ((const double *)in)[i];
}

static void user_operation(void)
{
    double sum = term();
    MPI_Op op;
    MPI_Op_create(add, true, &op);
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, op, comm);
    MPI_Op_free(&op);
    report("user operation", sum);
}

/* Only the last rank adds doubles, so rank 0 can report that only if it is told. */
static void one_sided(void)
{
    const double real = 1;
    const int integer = 1;
    void *memory;
    MPI_Win window;
    MPI_Win_allocate(2 * sizeof real, sizeof real, MPI_INFO_NULL, comm, &memory, &window);
    memset(memory, 0, 2 * sizeof real);
    MPI_Win_fence(0, window);
    if (rank == 2)
        MPI_Accumulate(&real, 1, MPI_DOUBLE, 0, 0, 1, MPI_DOUBLE, MPI_SUM, window);
    MPI_Accumulate(&integer, 1, MPI_INT, 0, 1, 1, MPI_INT, MPI_SUM, window);
    MPI_Win_fence(0, window);
    if (rank == 0)
        printf("accumulated %g\n", *(double *)memory);
    MPI_Win_free(&window);
}

/* One rank starts to duplicate an older communicator before many reductions, and the others after.
 */
static void duplicating(void)
{
    MPI_Comm newer, copy;
    MPI_Request request = MPI_REQUEST_NULL;
    double mine = term(), sum = 0;
    MPI_Comm_dup(comm, &newer);
    if (rank == 1)
        MPI_Comm_idup(comm, &copy, &request);
    for (int call = 0; call < 100; call++)
        MPI_Allreduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, newer);
    if (rank != 1)
        MPI_Comm_idup(comm, &copy, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
    MPI_Comm_free(&copy);
    MPI_Comm_free(&newer);
    report("Allreduce during Comm_idup", sum);
}

#if MPI_VERSION >= 4 || (defined OPEN_MPI && OMPI_MAJOR_VERSION >= 5)
#define HAS_MPI_4
static void persistent(void)
{
    double mine = term(), sum = 0;
    MPI_Request request;
    MPI_Allreduce_init(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, comm, MPI_INFO_NULL, &request);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
    MPI_Request_free(&request);
    report("Allreduce_init", sum);
}

static void in_session(void)
{
    MPI_Session session;
    MPI_Group group;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "program", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    MPI_Group_free(&group);
    MPI_Comm_rank(comm, &rank);
    sums();
    user_operation();
    MPI_Comm_free(&comm);
    MPI_Session_finalize(&session);
}
#endif

#if MPI_VERSION * 10 + MPI_SUBVERSION >= 41
/* These leave the request alone, yet the result must be there once they report it complete. */
static void statuses(void)
{
    static const char *const names[] = {"get_status_all", "get_status_any", "get_status_some"};
    for (int way = 0; way < 3; way++) {
        double sum = term();
        MPI_Request request;
        MPI_Status status;
        MPI_Iallreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, comm, &request);
        for (int done = 0, index; !done;) {
            if (way == 0)
                MPI_Request_get_status_all(1, &request, &done, &status);
            else if (way == 1)
                MPI_Request_get_status_any(1, &request, &index, &done, &status);
            else
                MPI_Request_get_status_some(1, &request, &done, &index, &status);
        }
        report(names[way], sum);
        MPI_Wait(&request, &status);
    }
}
#endif

static const struct scenario {
    const char *name;
    void (*run)(void);
    bool needs_init;
} scenarios[] = {
    {"sums", sums, true},
    {"user_operation", user_operation, true},
    {"one_sided", one_sided, true},
    {"duplicating", duplicating, true},
#ifdef HAS_MPI_4
    {"persistent", persistent, true},
    {"session", in_session, false},
#endif
#if MPI_VERSION * 10 + MPI_SUBVERSION >= 41
    {"statuses", statuses, true},
#endif
};

/* Runs the scenarios named, or with no arguments lists those that this MPI library allows. */
int main(int argc, char **argv)
{
    int initialized = false;
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        if (argc == 1)
            puts(scenarios[i].name);
        for (int argument = 1; argument < argc; argument++) {
            if (strcmp(argv[argument], scenarios[i].name) != 0)
                continue;
            if (scenarios[i].needs_init && !initialized) {
                initialized = MPI_Init(NULL, NULL) == MPI_SUCCESS;
                comm = MPI_COMM_WORLD;
                MPI_Comm_rank(comm, &rank);
            }
            scenarios[i].run();
        }
    }
    return initialized ? MPI_Finalize() : EXIT_SUCCESS;
}
