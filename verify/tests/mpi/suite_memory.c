/* What the library holds for each communicator, and during a blocking call. */
#include "api.h"
#include "suites.h"
#include "usage.h"

#include <stdlib.h>
#include <string.h>

/* The problem stays right on any communicator with the ranks in the same order. */
static void use_and_free_comms(struct problem *problem, int count)
{
    for (int i = 0; i < count; i++) {
        MPI_Comm parent = fresh_comm();
        problem->comm = parent;
        reduce_and_check(problem, (struct variant){.items = 3});
        if (i % 50 == 0)
            warm_up(problem);
        MPI_Comm_dup(parent, &problem->comm);
        MPI_Comm_free(&parent);
        reduce_and_check(problem,
                         (struct variant){.form = (enum form)(i % LEAK_FREE_FORMS), .items = 3});
        api_check_global_sum(problem, i % PATTERN_LENGTH);
        MPI_Comm_free(&problem->comm);
    }
}

TEST(ten_thousand_communicators_leave_nothing_behind)
{
    struct problem problem = problem_of_doubles(MPI_COMM_WORLD, 0);
    use_and_free_comms(&problem, 200);
    /* A leak shows in every stretch, while the MPI library's pools grow in a few. */
    enum { STRETCHES = 5, PAIRS = 10000 / 2 / STRETCHES };
    struct usage before = usage_now(), after = before;
    int64_t least = INT64_MAX;
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        int64_t start = after.heap;
        use_and_free_comms(&problem, PAIRS);
        after = usage_now();
        least = after.heap - start < least ? after.heap - start : least;
    }
    /* The least that malloc gives, lost for every third pair, would be 10 KiB. */
    assert_growth("the heap in its best stretch", 0, least, 8 * (int64_t)KIB);
    assert_growth("the heap", before.heap, after.heap, MIB);
    assert_growth("shared memory", before.shared, after.shared, 0);
    assert_growth("open descriptors", before.descriptors, after.descriptors, 0);
}

/* MPICH has 2,046 in all. */
TEST(two_thousand_communicators_may_be_alive_at_once)
{
    static MPI_Comm comms[2000];
    struct problem problem = problem_of_doubles(MPI_COMM_WORLD, 0);
    for (size_t i = 0; i < LENGTH(comms); i++) {
        problem.comm = comms[i] = fresh_comm();
        reduce_and_check(&problem, (struct variant){.items = 3});
        if (i % 40 == 0)
            warm_up(&problem);
    }
    for (size_t i = 0; i < LENGTH(comms); i++) {
        problem.comm = comms[i];
        reduce_and_check(&problem, (struct variant){.items = 3});
        MPI_Comm_free(&comms[i]);
    }
}

SUITE(communicators, cmocka_unit_test(ten_thousand_communicators_leave_nothing_behind),
      cmocka_unit_test(two_thousand_communicators_may_be_alive_at_once))

/* The peak covers the whole process, so this runs first, and makes its two buffers once. */
TEST(a_blocking_call_needs_at_most_16_mib)
{
    int block = (int)(size_or(2500000) / world_size), count = block * world_size;
    size_t bytes = (size_t)count * sizeof(double);
    double *send = allocate(bytes), *recv = memset(allocate(bytes), 1, bytes);
    /* Sums of small integers are known without the oracle, and quick. */
    for (int i = 0; i < count; i++)
        send[i] = i % PATTERN_LENGTH;
    struct reduction r = {.recv = recv, .type = MPI_DOUBLE, .op = MPI_SUM, .comm = MPI_COMM_WORLD};
    for (int rank = 0; rank < world_size; rank++)
        r.counts[rank] = rank == 0 ? count : 0;
    r.root = world_size - 1;
    struct usage before = usage_now();
    do {
        enum collective collective = r.variant.collective;
        if (r.variant.form != BLOCKING || r.variant.large_count)
            continue;
        bool receives = collective == REDUCE           ? world_rank == r.root
                        : collective == REDUCE_SCATTER ? world_rank == 0
                                                       : collective != EXSCAN || world_rank > 0;
        int rows = collective >= SCAN ? world_rank + (collective == SCAN) : world_size;
        int first = collective == REDUCE_SCATTER_BLOCK ? block * world_rank : 0;
        r.count = collective == REDUCE_SCATTER_BLOCK ? block : count;
        r.send = r.variant.in_place && (receives || collective != REDUCE) ? MPI_IN_PLACE : send;
        memcpy(recv, send, bytes);
        assert_success(api_call(&r));
        for (int i = 0; receives && i < r.count; i++)
            if (recv[i] != rows * send[first + i])
                fail_msg("collective %d gave %a at %d", collective, recv[i], i);
    } while (variant_next(&r.variant, r.comm));
    assert_growth("peak resident memory", before.peak, usage_now().peak, 16 * (int64_t)MIB);
    free(send);
    free(recv);
}

TEST(all_communicators_together_keep_at_most_16_mib)
{
    MPI_Comm comms[60];
    struct problem problem = problem_of_doubles(MPI_COMM_WORLD, 0);
    for (size_t i = 0; i < LENGTH(comms); i++)
        comms[i] = fresh_comm();
    struct usage before = usage_now();
    for (size_t i = 0; i < LENGTH(comms); i++) {
        problem.comm = comms[i];
        reduce_and_check(&problem, (struct variant){.items = 40000});
    }
    assert_growth("the heap", before.heap, usage_now().heap, 17 * (int64_t)MIB);
    for (size_t i = 0; i < LENGTH(comms); i++)
        MPI_Comm_free(&comms[i]);
    assert_growth("the heap", before.heap, usage_now().heap, MIB);
}

SUITE(scratch, cmocka_unit_test(a_blocking_call_needs_at_most_16_mib),
      cmocka_unit_test(all_communicators_together_keep_at_most_16_mib))
