/* MPI's reductions under the drop-in, on buffers that the host cannot touch. Each rank puts a
 * different choice of its buffers there. With an argument, the copies fail. */
#include "device_memory.h"
#include "driver.h"
#include "tests/core/support.h"

#include <float.h>
#include <samesum_mpi.h>
#include <stdlib.h>
#include <string.h>

#if MPI_VERSION < 4 && SAMESUM_HAS_PERSISTENT
#define MPI_Allreduce_init MPIX_Allreduce_init
#endif

enum { RANKS = 4, LONG_ROW = 3000 * RANKS };
enum collective { ALLREDUCE, REDUCE, SCATTER, SCAN, EXSCAN, IALLREDUCE, COLLECTIVES };

static int rank;
static double rows[RANKS][LONG_ROW];

static void *place(const void *contents, size_t bytes, bool on_device)
{
    void *buffer = on_device ? device_allocate(bytes) : malloc(bytes);
    device_copy(buffer, contents, bytes);
    return buffer;
}

static void release(void *buffer)
{
    (device_holds(buffer) ? device_free : free)(buffer);
}

static void draw_rows(size_t n)
{
    for (size_t i = 0; i < RANKS * n; i++)
        rows[i % RANKS][i / RANKS] = random_value(DBL_MANT_DIG, -30, 30);
}

/* The sums of `count` columns from `first` on, over so many leading rows. */
static void assert_sums(const double *recv, size_t first, size_t count, int row_count)
{
    static double results[LONG_ROW];
    device_copy(results, recv, count * sizeof *recv);
    for (size_t i = 0; i < count; i += 1 + count / 50) {
        size_t at = count - 1 - i;
        double column[RANKS];
        for (int row = 0; row < RANKS; row++)
            column[row] = rows[row][first + at];
        assert_same_bits(results[at], oracle_f64(ORACLE_SUM, column, NULL, (size_t)row_count));
    }
}

static int call(enum collective collective, const void *send, void *recv, int n)
{
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Request request;
    switch (collective) {
    case ALLREDUCE:
        return MPI_Allreduce(send, recv, n, MPI_DOUBLE, MPI_SUM, world);
    case REDUCE:
        return MPI_Reduce(send, recv, n, MPI_DOUBLE, MPI_SUM, 1, world);
    case SCATTER:
        return MPI_Reduce_scatter_block(send, recv, n / RANKS, MPI_DOUBLE, MPI_SUM, world);
    case SCAN:
        return MPI_Scan(send, recv, n, MPI_DOUBLE, MPI_SUM, world);
    case EXSCAN:
        return MPI_Exscan(send, recv, n, MPI_DOUBLE, MPI_SUM, world);
    default:
        assert_int_equal(MPI_Iallreduce(send, recv, n, MPI_DOUBLE, MPI_SUM, world, &request), 0);
        return MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

static void check(enum collective collective, size_t n, bool in_place, int choice)
{
    draw_rows(n);
    bool receives = collective == REDUCE ? rank == 1 : collective != EXSCAN || rank > 0;
    size_t count = collective == SCATTER ? n / RANKS : n;
    in_place &= collective != REDUCE || receives;
    double *send = place(rows[rank], n * sizeof *send, choice & 1);
    double *recv = place(rows[rank], (in_place ? n : count) * sizeof *recv, choice & 2);
    assert_int_equal(call(collective, in_place ? MPI_IN_PLACE : send, recv, (int)n), MPI_SUCCESS);
    int row_count = collective == SCAN ? rank + 1 : collective == EXSCAN ? rank : RANKS;
    if (receives)
        assert_sums(recv, collective == SCATTER ? (size_t)rank * count : 0, count, row_count);
    release(send);
    release(recv);
}

static void every_collective(void **state)
{
    (void)state;
    for (enum collective collective = ALLREDUCE; collective < COLLECTIVES; collective++)
        for (int i = 0; i < 8; i++) {
            stand_in_driver.pooled = i & 4;
            check(collective, i & 4 ? LONG_ROW : RANKS, i & 1, rank + (i & 2));
        }
    assert_int_equal(stand_in_driver.pushed, 0);
    assert_int_equal(stand_in_driver.retained, 0);
}

static void each_start_reads_the_buffer_afresh(void **state)
{
    (void)state;
#if SAMESUM_HAS_PERSISTENT
    enum { N = 5 };
    double *send = place(rows, N * sizeof *send, rank & 1),
           *recv = place(rows, N * sizeof *recv, true);
    MPI_Request request;
    MPI_Allreduce_init(send, recv, N, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
    for (int start = 0; start < 3; start++) {
        draw_rows(N);
        device_copy(send, rows[rank], N * sizeof *send);
        MPI_Start(&request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        assert_sums(recv, 0, N, RANKS);
    }
    MPI_Request_free(&request);
    release(send);
    release(recv);
#else
    skip();
#endif
}

static void padding_is_left_alone(void **state)
{
    (void)state;
    struct located {
        double value;
        int location, other;
    } own[] = {{rank, rank, -1}, {-rank, rank, -1}}, found[] = {{0, 0, 7}, {0, 0, 8}};
    const struct located expected[] = {{RANKS - 1, RANKS - 1, 7}, {0, 0, 8}};
    void *send = place(own, sizeof own, true), *recv = place(found, sizeof found, true);
    MPI_Allreduce(send, recv, 2, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
    device_copy(found, recv, sizeof found);
    assert_memory_equal(found, expected, sizeof found);
    release(send);
    release(recv);
}

int main(int argc, char **argv)
{
    device_free(device_allocate(1)); /* loads the driver, as a GPU-aware MPI would */
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    stand_in_driver.broken = argc > 1;
    seed_random_bits();
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_collective),
                                       cmocka_unit_test(each_start_reads_the_buffer_afresh),
                                       cmocka_unit_test(padding_is_left_alone)};
    if (cmocka_run_group_tests(tests, NULL, NULL) != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    return MPI_Finalize();
}
