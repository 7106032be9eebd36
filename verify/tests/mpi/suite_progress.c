/* Legal programs that a careless reduction would hang, or whose messages it would take. */
#include "api.h"
#include "suites.h"
#include "usage.h"

#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Past any eager limit, and the highest tag that every MPI library has. */
enum { LONG_MESSAGE = 256 * KIB, HIGHEST_TAG = 32767 };

TEST(a_nonblocking_call_never_waits_for_another_rank)
{
    MPI_Comm comm = fresh_comm();
    struct problem problem = problem_of_doubles(comm, 0);
    uint64_t stream = random_stream(0);
    /* Before the first blocking call, and after each one that might make set-up due. */
    for (int round = 0; round < 2 * WARM_UP_CALLS; round++) {
        struct variant variant = variant_random(comm, &stream, round % 4 ? 1 : 600);
        variant.form = NONBLOCKING;
        struct reduction reduction = reduction_new(&problem, variant);
        reduction_start_in_turn(&reduction);
        reduction_finish(&reduction);
        if (round >= WARM_UP_CALLS / 2)
            reduce_and_check(&problem, (struct variant){.items = 1});
    }
    MPI_Comm_free(&comm);
}

TEST(a_nonblocking_call_completes_while_the_others_are_blocked_elsewhere)
{
    MPI_Comm comm = fresh_comm();
    struct problem problem = problem_of_doubles(comm, 0);
    warm_up(&problem);
    struct variant variant = {.items = 3000};
    do {
        struct reduction reduction = reduction_new(&problem, variant);
        reduction_start(&reduction);
        await_turn();
        reduction_finish(&reduction);
        pass_turn();
    } while (variant_next(&variant, comm));
    MPI_Comm_free(&comm);
}

/* What rank 0 has begun, and rank 1 must see through before it joins the reduction. */
enum errand { RECEIVE, LONG_SEND, BARRIER, ERRANDS };

static void begin_errand(enum errand errand, char *message, MPI_Comm comm, MPI_Request *request)
{
    if (errand == BARRIER)
        MPI_Ibarrier(comm, request);
    else if (world_rank == 0 && errand == RECEIVE)
        MPI_Irecv(message, 1, MPI_CHAR, 1, 1, comm, request);
    else if (world_rank == 0)
        MPI_Isend(message, LONG_MESSAGE, MPI_CHAR, 1, 1, comm, request);
    else if (world_rank == 1 && errand == RECEIVE)
        MPI_Ssend(message, 1, MPI_CHAR, 0, 1, comm);
    else if (world_rank == 1)
        MPI_Recv(message, LONG_MESSAGE, MPI_CHAR, 0, 1, comm, MPI_STATUS_IGNORE);
    if (world_rank == 1)
        MPI_Wait(request, MPI_STATUS_IGNORE);
}

static void check_errands(const struct problem *problem, MPI_Comm comm)
{
    char *message = calloc(LONG_MESSAGE, 1);
    for (enum errand errand = RECEIVE; errand < ERRANDS; errand++)
        for (enum collective collective = ALLREDUCE; collective <= COLLECTIVES; collective++) {
            MPI_Request request = MPI_REQUEST_NULL;
            if (world_rank == 1) /* until rank 0 is waiting */
                usleep(1000);
            begin_errand(errand, message, comm, &request);
            if (collective < COLLECTIVES)
                reduce_and_check(problem, (struct variant){.collective = collective, .items = 9});
            else
                api_check_global_sum(problem, 0);
            MPI_Wait(&request, MPI_STATUS_IGNORE);
        }
    free(message);
}

TEST(a_blocking_call_drives_the_progress_of_other_requests)
{
    static const int tags[] = {0, HIGHEST_TAG};
    MPI_Comm comm = fresh_comm();
    struct problem problem = problem_of_doubles(comm, 0);
    warm_up(&problem);
    check_errands(&problem, comm);
    check_errands(&problem, MPI_COMM_WORLD);
    /* A probe that finds a message need not drive progress. */
    MPI_Request unread[LENGTH(tags)];
    for (size_t i = 0; i < LENGTH(tags); i++)
        MPI_Isend(NULL, 0, MPI_INT, (world_rank + 1) % world_size, tags[i], comm, &unread[i]);
    check_errands(&problem, comm);
    for (size_t i = 0; i < LENGTH(tags); i++) {
        MPI_Recv(NULL, 0, MPI_INT, MPI_ANY_SOURCE, tags[i], comm, MPI_STATUS_IGNORE);
        MPI_Wait(&unread[i], MPI_STATUS_IGNORE);
    }
    MPI_Comm_free(&comm);
}

TEST(no_traffic_matches_a_wildcard_receive)
{
    MPI_Comm comm = fresh_comm();
    struct problem problem = problem_of_doubles(comm, 0);
    MPI_Request wildcard;
    int received = -1;
    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &wildcard);
    warm_up(&problem);
    struct variant variant = {.items = 600};
    do
        reduce_and_check(&problem, variant);
    while (variant_next(&variant, comm));
    api_check_global_sum(&problem, 0);
    MPI_Barrier(comm);
    MPI_Send(&world_rank, 1, MPI_INT, (world_rank + 1) % world_size, 0, comm);
    MPI_Wait(&wildcard, MPI_STATUS_IGNORE);
    assert_int_equal((received + 1) % world_size, world_rank);
    MPI_Comm_free(&comm);
}

/* A rank that kept the core would burn a time slice, a millisecond or more, in most calls. This
 * counts processor time, which load does not stretch. Some MPI libraries never yield, so their
 * barrier sets the allowance. */
TEST(a_waiting_rank_gives_up_a_shared_core)
{
    enum { CALLS = 100 };
    MPI_Comm comm = fresh_comm();
    struct problem problem = problem_of_doubles(comm, 0);
    warm_up(&problem);
    int core = sched_getcpu();
    MPI_Bcast(&core, 1, MPI_INT, 0, comm);
    cpu_set_t allowed, one;
    CPU_ZERO(&one);
    CPU_SET((size_t)core, &one);
    assert_int_equal(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    clock_t start = clock();
    for (int i = 0; i < CALLS; i++)
        MPI_Barrier(comm);
    clock_t middle = clock();
    for (int i = 0; i < CALLS; i++)
        reduce_and_check(&problem, (struct variant){.items = 1});
    assert_in_range(clock() - middle, 0, 10 * (middle - start) + CALLS * CLOCKS_PER_SEC / 2000);
    assert_int_equal(sched_setaffinity(0, sizeof allowed, &allowed), 0);
    MPI_Comm_free(&comm);
}

TEST(a_killed_job_would_leave_no_shared_file)
{
    MPI_Comm comm = fresh_comm();
    struct problem problem = problem_of_doubles(comm, 0);
    struct usage before = usage_now();
    warm_up(&problem);
    assert_growth("named shared memory", before.named_shared, usage_now().named_shared, 0);
    MPI_Comm_free(&comm);
}

SUITE(progress, cmocka_unit_test(a_nonblocking_call_never_waits_for_another_rank),
      cmocka_unit_test(a_nonblocking_call_completes_while_the_others_are_blocked_elsewhere),
      cmocka_unit_test(a_blocking_call_drives_the_progress_of_other_requests),
      cmocka_unit_test(no_traffic_matches_a_wildcard_receive),
      cmocka_unit_test(a_waiting_rank_gives_up_a_shared_core),
      cmocka_unit_test(a_killed_job_would_leave_no_shared_file))
