/* A long random mixture of collectives, with messages pending and ranks that dawdle. Every result
 * is checked against one worked out beforehand. */
#include "api.h"
#include "suites.h"
#include "usage.h"

#include <unistd.h>

enum { COMMS = 3, PROBLEMS = 8, IN_FLIGHT = 4, ROUNDS_PER_MESSAGE = 7, MOST_ITEMS = 80000 };

struct soak {
    struct problem problems[COMMS][PROBLEMS];
    struct reduction in_flight[IN_FLIGHT]; /* unused where there is no problem */
    MPI_Request messages[2];
    long sent, received;
    uint64_t common, own; /* streams: the same on all ranks, and not */
};

/* Successive calls mostly have different values, so a stale row gives a wrong result. */
static void make_problems(struct problem *problems, MPI_Comm comm)
{
    const struct {
        MPI_Datatype type;
        enum operation operation;
    } kinds[PROBLEMS] = {{MPI_DOUBLE, SUM},        {MPI_DOUBLE, SUM}, {MPI_DOUBLE, SUM},
                         {MPI_FLOAT, SUM},         {MPI_DOUBLE, MAX}, {MPI_C_DOUBLE_COMPLEX, SUM},
                         {MPI_DOUBLE_INT, MINLOC}, {MPI_INT, SUM}};
    for (size_t i = 0; i < PROBLEMS; i++)
        problems[i] =
            problem_make(comm, datatype_of(kinds[i].type), kinds[i].operation, default_mode, i);
    /* The communicator keeps the scratch of its longest call. */
    reduce_and_check(problems, (struct variant){.items = 2 * MOST_ITEMS});
}

static void dawdle(struct soak *soak)
{
    if (random_between(&soak->own, 0, 99) == 0)
        usleep((useconds_t)random_between(&soak->own, 1, 300));
}

static void finish_slot(struct reduction *slot)
{
    if (slot->problem)
        reduction_finish(slot);
    slot->problem = NULL;
}

/* The send is synchronous, so it needs progress from a neighbour that may be in a reduction. */
static void pass_message(struct soak *soak)
{
    assert_success(api.wait(&soak->messages[0], MPI_STATUS_IGNORE));
    assert_success(api.wait(&soak->messages[1], MPI_STATUS_IGNORE));
    assert_int_equal(soak->received, soak->sent++);
    MPI_Irecv(&soak->received, 1, MPI_LONG, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD,
              &soak->messages[0]);
    MPI_Issend(&soak->sent, 1, MPI_LONG, (world_rank + 1) % world_size, 0, MPI_COMM_WORLD,
               &soak->messages[1]);
}

static void one_collective(struct soak *soak)
{
    uint64_t *stream = &soak->common;
    const struct problem *problems = soak->problems[random_between(stream, 0, COMMS - 1)];
    int die = random_between(stream, 0, 999);
    if (die >= 900 && !api.is_drop_in) {
        api_check_global_sum(&problems[die % 3], die % PATTERN_LENGTH);
        return;
    }
    int items = random_between(stream, 0,
                               die == 0    ? MOST_ITEMS
                               : die < 30  ? 2000
                               : die < 500 ? 80
                                           : 4);
    struct variant variant = variant_random(problems->comm, stream, items);
    if (die % 2 == 0 || (int)variant.form >= LEAK_FREE_FORMS)
        variant.form = BLOCKING;
    const struct problem *problem = &problems[random_between(stream, 0, PROBLEMS - 1)];
    if (variant.form == BLOCKING) {
        reduce_and_check(problem, variant);
        return;
    }
    struct reduction *slot = &soak->in_flight[random_between(&soak->own, 0, IN_FLIGHT - 1)];
    finish_slot(slot);
    *slot = reduction_new(problem, variant);
    reduction_start(slot);
}

static struct usage usage_after(struct soak *soak, long rounds)
{
    for (long round = 0; round < rounds; round++) {
        if (round % ROUNDS_PER_MESSAGE == 0)
            pass_message(soak);
        dawdle(soak);
        one_collective(soak);
    }
    for (size_t i = 0; i < IN_FLIGHT; i++)
        finish_slot(&soak->in_flight[i]);
    return usage_now();
}

TEST(mixed_collectives_stay_right_and_memory_stays_flat)
{
    static struct soak soak;
    MPI_Comm comms[COMMS] = {MPI_COMM_WORLD};
    MPI_Comm_split(MPI_COMM_WORLD, 0, -world_rank, &comms[1]);
    MPI_Comm_split(MPI_COMM_WORLD, world_rank % 3 == 0, 0, &comms[2]);
    for (size_t i = 0; i < COMMS; i++)
        make_problems(soak.problems[i], comms[i]);
    soak.messages[0] = soak.messages[1] = MPI_REQUEST_NULL;
    soak.common = random_stream(MOST_RANKS);
    soak.own = random_stream((uint64_t)world_rank);

    long rounds = size_or(4000);
    struct usage before = usage_after(&soak, rounds / 4);
    struct usage after = usage_after(&soak, rounds - rounds / 4);
    print_message("%ld collectives on %d ranks\n", rounds, world_size);
    /* The MPI library's pools grow a little, whenever a rank runs further ahead than before. */
    assert_growth("the heap", before.heap, after.heap, MIB);
    assert_growth("open descriptors", before.descriptors, after.descriptors, 0);

    MPI_Wait(&soak.messages[0], MPI_STATUS_IGNORE);
    MPI_Wait(&soak.messages[1], MPI_STATUS_IGNORE);
    for (size_t i = 1; i < COMMS; i++)
        MPI_Comm_free(&comms[i]);
}

SUITE(soak, cmocka_unit_test(mixed_collectives_stay_right_and_memory_stays_flat))
