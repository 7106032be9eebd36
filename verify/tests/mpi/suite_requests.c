/* Every call that completes a request must finish the reduction behind it, and no other. */
#include "api.h"
#include "suites.h"

#include <string.h>

/* The requests are reductions, receives and sends in turn, and then a null one. */
enum { REDUCTIONS = 12, REQUESTS = 3 * REDUCTIONS + 1 };

struct flight {
    struct problem problems[REDUCTIONS];
    struct reduction reductions[REDUCTIONS];
    int sent[REDUCTIONS], received[REDUCTIONS];
    MPI_Request requests[REQUESTS];
    MPI_Status statuses[REQUESTS];
    bool done[REQUESTS];
    int left;
    uint64_t stream; /* this rank's own, so ranks complete in different orders */
};

/* The result must be there as soon as a call reports it. */
static void completed(struct flight *flight, int index, const MPI_Status *status)
{
    assert_in_range(index, 0, REQUESTS - 2);
    if (flight->done[index])
        return;
    flight->done[index] = true;
    flight->left--;
    int number = index / 3;
    if (index % 3 == 0) {
        reduction_check(&flight->reductions[number]);
        /* The buffers are the program's again, and nothing may write them. */
        reduction_load(&flight->reductions[number], &flight->problems[number]);
        /* MPICH 4.0 would report an inactive persistent collective again and again. */
        if (flight->reductions[number].variant.form == PERSISTENT) {
            assert_success(api.wait(&flight->requests[index], MPI_STATUS_IGNORE));
            assert_success(api.request_free(&flight->requests[index]));
        }
    } else if (index % 3 == 1) {
        assert_int_equal(status->MPI_TAG, number);
        assert_int_equal(flight->received[number], number + status->MPI_SOURCE);
    }
}

static int any_unfinished(struct flight *flight)
{
    int index;
    do
        index = random_between(&flight->stream, 0, REQUESTS - 2);
    while (flight->done[index]);
    return index;
}

enum completion {
    WAIT,
    TEST_ONE,
    GET_STATUS,
    WAITANY,
    TESTANY,
    WAITSOME,
    TESTSOME,
    WAITALL,
    TESTALL,
    COMPLETIONS
};

static void try_to_complete(struct flight *flight, enum completion how)
{
    MPI_Request *requests = flight->requests;
    MPI_Status *statuses = flight->statuses;
    int indices[REQUESTS] = {any_unfinished(flight)}, count = 1, flag = 1;
    MPI_Request *one = &requests[indices[0]];
    assert_success(how == WAIT         ? api.wait(one, statuses)
                   : how == TEST_ONE   ? api.test(one, &flag, statuses)
                   : how == GET_STATUS ? api.request_get_status(*one, &flag, statuses)
                   : how == WAITANY    ? api.waitany(REQUESTS, requests, indices, statuses)
                   : how == TESTANY    ? api.testany(REQUESTS, requests, indices, &flag, statuses)
                   : how == WAITSOME   ? api.waitsome(REQUESTS, requests, &count, indices, statuses)
                   : how == TESTSOME   ? api.testsome(REQUESTS, requests, &count, indices, statuses)
                   : how == WAITALL    ? api.waitall(REQUESTS, requests, statuses)
                                       : api.testall(REQUESTS, requests, &flag, statuses));
    for (int i = 0; flag && i < (how < WAITALL ? count : REQUESTS - 1); i++)
        completed(flight, how < WAITALL ? indices[i] : i, &statuses[i]);
}

static void take_off(struct flight *flight, MPI_Comm comm, enum form last_form, uint64_t key)
{
    uint64_t stream = random_stream(key);
    for (int i = 0; i < REDUCTIONS; i++) {
        struct variant variant = variant_random(comm, &stream, random_between(&stream, 0, 600));
        variant.form = (enum form)random_between(&stream, NONBLOCKING, (int)last_form);
        struct reduction *reduction = &flight->reductions[i];
        MPI_Request *requests = flight->requests + 3 * (size_t)i;
        *reduction = reduction_new(&flight->problems[i], variant);
        reduction_start(reduction);
        requests[0] = reduction->request;
        reduction->request = MPI_REQUEST_NULL;
        flight->sent[i] = i + world_rank;
        MPI_Irecv(&flight->received[i], 1, MPI_INT, MPI_ANY_SOURCE, i, comm, &requests[1]);
        MPI_Issend(&flight->sent[i], 1, MPI_INT, (world_rank + 1) % world_size, i, comm,
                   &requests[2]);
    }
    flight->requests[REQUESTS - 1] = MPI_REQUEST_NULL;
    memset(flight->done, 0, sizeof flight->done);
    flight->left = REQUESTS - 1;
}

static void touch_down(struct flight *flight)
{
    assert_success(api.waitall(REQUESTS, flight->requests, flight->statuses));
    for (size_t i = 0; i < REDUCTIONS; i++) {
        struct reduction *reduction = &flight->reductions[i];
        assert_true(flight->requests[3 * i] == MPI_REQUEST_NULL);
        reduction_check_untouched(reduction);
        reduction_free(reduction);
    }
}

TEST(calls_in_flight_complete_in_any_order_by_any_means)
{
    static struct flight flight;
    MPI_Comm comm = fresh_comm();
    flight.stream = random_stream((uint64_t)world_rank);
    for (size_t i = 0; i < REDUCTIONS; i++)
        flight.problems[i] = problem_of_doubles(comm, i);
    /* Each means alone, and then mixtures of them. */
    for (unsigned round = 0; round < 4 * COMPLETIONS; round++) {
        /* MPICH 4.0's MPI_Testall fails on any persistent collective. */
        bool without_persistent = UNDER_MPICH && round / 2 == TESTALL;
        take_off(&flight, comm, without_persistent ? NONBLOCKING : (enum form)(FORMS - 1), round);
        while (flight.left > 0)
            try_to_complete(&flight, round < 2 * COMPLETIONS ? round / 2
                                                             : (unsigned)random_between(
                                                                   &flight.stream, WAIT, TESTSOME));
        touch_down(&flight);
    }
    MPI_Comm_free(&comm);
}

/* MPI may give all of these one handle, as it may a send to MPI_PROC_NULL. */
static void check_shared_handles(MPI_Comm comm)
{
    struct problem problem = problem_of_doubles(comm, 0);
    struct variant variant = {0};
    do {
        if (variant.form != NONBLOCKING)
            continue;
        struct reduction reductions[4];
        for (size_t i = 0; i < LENGTH(reductions); i++) {
            variant.items = i % 2 ? PATTERN_LENGTH : 0;
            reductions[i] = reduction_new(&problem, variant);
            reduction_start(&reductions[i]);
        }
        MPI_Request nothing;
        MPI_Isend(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, comm, &nothing);
        assert_success(api.wait(&nothing, MPI_STATUS_IGNORE));
        for (size_t i = LENGTH(reductions); i > 0; i--)
            reduction_finish(&reductions[i - 1]);
    } while (variant_next(&variant, comm));
}

TEST(calls_on_one_rank_or_no_values_may_share_a_handle)
{
    on_every_layout(check_shared_handles);
}

TEST(the_datatype_may_be_freed_in_flight)
{
    struct problem problem = problem_of_doubles(MPI_COMM_WORLD, 0);
    struct variant variant = {.items = PATTERN_LENGTH};
    do {
        struct reduction reduction = reduction_new(&problem, variant);
        MPI_Type_dup(MPI_DOUBLE, &reduction.type);
        reduction_start(&reduction);
        MPI_Type_free(&reduction.type);
        reduction_finish(&reduction);
    } while (variant_next(&variant, MPI_COMM_WORLD));
}

TEST(the_communicator_may_be_freed_in_flight)
{
    struct problem problem = problem_of_doubles(MPI_COMM_WORLD, 0);
    for (enum collective collective = ALLREDUCE; collective < COLLECTIVES; collective++) {
        problem.comm = fresh_comm();
        warm_up(&problem);
        struct reduction reduction = reduction_new(
            &problem,
            (struct variant){.collective = collective, .form = NONBLOCKING, .items = 600});
        reduction_start_in_turn(&reduction);
        MPI_Comm_free(&problem.comm);
        reduction_finish(&reduction);
    }
}

/* Fortran bindings and profilers call these names. */
TEST(the_drop_in_also_replaces_the_profiling_names)
{
    struct problem problem = problem_of_doubles(MPI_COMM_WORLD, 0);
    struct reduction r = reduction_new(&problem, (struct variant){.items = PATTERN_LENGTH});
    assert_success(PMPI_Allreduce(r.send, r.recv, r.count, r.type, r.op, r.comm));
    reduction_check(&r);
    reduction_load(&r, &problem);
    assert_success(PMPI_Iallreduce(r.send, r.recv, r.count, r.type, r.op, r.comm, &r.request));
    assert_success(PMPI_Wait(&r.request, MPI_STATUS_IGNORE));
    reduction_finish(&r);
}

SUITE(requests, cmocka_unit_test(calls_in_flight_complete_in_any_order_by_any_means),
      cmocka_unit_test(calls_on_one_rank_or_no_values_may_share_a_handle),
      cmocka_unit_test(the_communicator_may_be_freed_in_flight),
      cmocka_unit_test(the_datatype_may_be_freed_in_flight))
SUITE(profiling_names, cmocka_unit_test(the_drop_in_also_replaces_the_profiling_names))
