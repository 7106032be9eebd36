#include "harness.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int world_rank, world_size;
samesum_mode default_mode;
long given_size;
bool sweeping;
static uint64_t seed;

void harness_begin(void)
{
    world_rank = rank_in(MPI_COMM_WORLD);
    world_size = size_of(MPI_COMM_WORLD);
    /* A rank that went on to the next test would leave the others waiting in this one. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    assert_in_range(world_size, 1, MOST_RANKS);
    if (world_rank > 0)
        assert_non_null(freopen("/dev/null", "w", stdout));
    const char *given = getenv("SAMESUM_TEST_SEED");
    seed = given ? strtoull(given, NULL, 0) : (uint64_t)time(NULL);
    MPI_Bcast(&seed, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    sweeping = getenv("SAMESUM_TEST_SWEEP") != NULL;
    MPI_Bcast(&sweeping, 1, MPI_C_BOOL, 0, MPI_COMM_WORLD);
    print_message("SAMESUM_TEST_SEED=%" PRIu64 " replays this run\n", seed);
}

/* SplitMix64. */
uint64_t random_next(uint64_t *stream)
{
    uint64_t bits = *stream += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

uint64_t random_stream(uint64_t key)
{
    return seed + random_next(&key);
}

int random_between(uint64_t *stream, int least, int most)
{
    return least + (int)(random_next(stream) % (uint64_t)(most - least + 1));
}

int rank_in(MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    return rank;
}

int size_of(MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    return size;
}

bool is_inter(MPI_Comm comm)
{
    int inter;
    MPI_Comm_test_inter(comm, &inter);
    return inter;
}

int senders_in(MPI_Comm comm)
{
    int size = size_of(comm);
    if (is_inter(comm))
        MPI_Comm_remote_size(comm, &size);
    return size;
}

MPI_Comm fresh_comm(void)
{
    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, 0, 0, &comm);
    return comm;
}

void await_turn(void)
{
    if (world_rank > 0)
        MPI_Recv(NULL, 0, MPI_INT, world_rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void pass_turn(void)
{
    if (world_rank + 1 < world_size)
        MPI_Send(NULL, 0, MPI_INT, world_rank + 1, 0, MPI_COMM_WORLD);
}

void on_every_layout(void (*check)(MPI_Comm comm))
{
    enum { SHUFFLE = 7, MOST_GROUPS = 5 };
    /* In a joined layout, each pair of groups makes an intercommunicator. */
    static const struct {
        int ranks, sizes[MOST_GROUPS];
        bool joined;
    } layouts[] = {{13, {13}, false},        {13, {8, 5}, false}, {13, {1, 2, 3, 3, 4}, false},
                   {13, {1, 2, 7, 3}, true}, {4, {4}, false},     {4, {1, 3}, false},
                   {4, {1, 3}, true},        {24, {24}, false},   {24, {17, 7}, false},
                   {24, {17, 7}, true}};
    assert_true(world_size == 13 || world_size == 4 || world_size == 24);
    MPI_Comm shuffled;
    MPI_Comm_split(MPI_COMM_WORLD, 0, (world_rank + 1) * SHUFFLE % world_size, &shuffled);
    for (size_t i = 0; i < LENGTH(layouts); i++) {
        if (layouts[i].ranks != world_size)
            continue;
        const int *sizes = layouts[i].sizes;
        int group = 0, leader = 0;
        while (rank_in(shuffled) >= leader + sizes[group])
            leader += sizes[group++];
        MPI_Comm local, comm;
        MPI_Comm_split(shuffled, group, 0, &local);
        if (layouts[i].joined)
            MPI_Intercomm_create(local, 0, shuffled,
                                 group % 2 ? leader - sizes[group - 1] : leader + sizes[group], 0,
                                 &comm);
        else
            MPI_Comm_dup(local, &comm);
        check(comm);
        MPI_Comm_free(&comm);
        MPI_Comm_free(&local);
    }
    MPI_Comm_free(&shuffled);
}

void *allocate(size_t bytes)
{
    void *memory = malloc(bytes + 1);
    if (!memory)
        abort();
    return memory;
}
