/* Terms that are dealt out to ranks: prefix sums, and accumulators as MPI data. */
#include "ranks.h"

#include <math.h>
#include <stdlib.h>

enum { TERMS = 700 };

static double x[TERMS];
static float narrow[TERMS];

/* Uneven shares, many of them empty. */
static size_t first_term(int rank, int ranks, uint64_t deal)
{
    uint64_t stream = random_stream(deal);
    size_t first = 0;
    for (int i = 0; i < rank; i++)
        first += random_next(&stream) % 3 ? random_next(&stream) % (TERMS - first + 1) / 3 : 0;
    return rank == ranks ? TERMS : first;
}

static void fill_terms(uint64_t deal)
{
    for (size_t i = 0; i < TERMS; i++) {
        x[i] = deal == 0 && i < TERMS - 9 ? -0.0 : term_at(deal, i);
        x[i] = deal == 1 && i == 99 ? INFINITY : x[i];
        narrow[i] = (float)x[i];
    }
}

TEST(prefix_sums_ignore_the_deal)
{
    for (uint64_t deal = 0; deal < 8; deal++) {
        fill_terms(deal);
        size_t first = first_term(world_rank, world_size, deal);
        size_t n = first_term(world_rank + 1, world_size, deal) - first;
        samesum_prefix kind = deal % 4 < 2 ? SAMESUM_INCLUSIVE : SAMESUM_EXCLUSIVE;
        double sums[TERMS];
        assert_success(
            samesum_global_prefix_sum_f64(n ? x + first : NULL, n, sums, kind, MPI_COMM_WORLD));
        assert_success(
            samesum_global_prefix_sum_f32(narrow + first, n, narrow + first, kind, MPI_COMM_WORLD));
        for (size_t i = 0; i < n; i += i < 3 ? 1 : 7) {
            size_t terms = first + i + (kind == SAMESUM_INCLUSIVE);
            double expected = oracle_f64(ORACLE_SUM, x, NULL, terms);
            float narrow_expected = oracle_f64_to_f32(ORACLE_SUM, x, NULL, terms);
            assert_memory_equal(&sums[i], &expected, sizeof expected);
            assert_memory_equal(&narrow[first + i], &narrow_expected, sizeof narrow_expected);
        }
    }
}

TEST(bad_prefix_sums_are_refused)
{
    MPI_Comm comm = fresh_comm();
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    double untouched = 7;
    assert_error_class(samesum_global_prefix_sum_f64(NULL, 1, &untouched, SAMESUM_INCLUSIVE, comm),
                       MPI_ERR_BUFFER);
    assert_error_class(
        samesum_global_prefix_sum_f64(x, SIZE_MAX, &untouched, SAMESUM_INCLUSIVE, comm),
        MPI_ERR_COUNT);
    assert_error_class(samesum_global_prefix_sum_f64(x, 1, &untouched, (samesum_prefix)2, comm),
                       MPI_ERR_ARG);
    assert_true(untouched == 7);
    MPI_Comm_free(&comm);
}

TEST(accumulators_travel_in_plain_collectives)
{
    MPI_Datatype type, pair_type;
    MPI_Op op;
    assert_success(samesum_acc_type_create(&type));
    assert_success(samesum_acc_op_create(&op));
    MPI_Type_contiguous(2, type, &pair_type);
    MPI_Type_commit(&pair_type);
    fill_terms(2);
    size_t first = first_term(world_rank, world_size, 2);
    size_t end = first_term(world_rank + 1, world_size, 2);
    samesum_acc own[2], totals[2];
    samesum_acc_init(&own[0]);
    own[1] = own[0];
    samesum_acc_add_sum_f64(&own[0], x + first, end - first);
    samesum_acc_add_dot_f64(&own[1], x + first, x + first, end - first);

    MPI_Scan(own, totals, 2, type, op, MPI_COMM_WORLD);
    assert_true(samesum_acc_round_f64(&totals[0]) == oracle_f64(ORACLE_SUM, x, NULL, end));
    assert_true(samesum_acc_round_f64(&totals[1]) == oracle_f64(ORACLE_DOT, x, x, end));
    MPI_Allreduce(own, totals, 1, pair_type, op, MPI_COMM_WORLD);
    assert_true(samesum_acc_round_f64(&totals[0]) == oracle_f64(ORACLE_SUM, x, NULL, TERMS));
    assert_true(samesum_acc_sqrt_f64(&totals[1]) == oracle_f64(ORACLE_NORM2, x, NULL, TERMS));
    MPI_Type_free(&pair_type);
    MPI_Type_free(&type);
    MPI_Op_free(&op);
}

/* Rank 0's terms are long enough for threads; the sum needs the exact path, and the dot not. */
TEST(global_calls_use_threads_alike)
{
    enum { LONG = 1 << 19 };
    size_t n = world_rank == 0 ? LONG : 1;
    double *terms = calloc(LONG, sizeof *terms), sum, dot;
    assert_non_null(terms);
    terms[n - 1] = world_rank == 0 ? -0x1p200 : 1;
    terms[0] = world_rank == 0 ? 0x1p200 : 1;
    samesum_set_threads(2);
    assert_success(samesum_global_sum_f64(terms, n, &sum, MPI_COMM_WORLD));
    assert_success(samesum_global_dot_f64(terms, terms, n, &dot, MPI_COMM_WORLD));
    samesum_set_threads(0);
    assert_true(sum == world_size - 1 && dot == 0x1p401);
    free(terms);
}

int run_terms(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(prefix_sums_ignore_the_deal),
                                       cmocka_unit_test(bad_prefix_sums_are_refused),
                                       cmocka_unit_test(accumulators_travel_in_plain_collectives),
                                       cmocka_unit_test(global_calls_use_threads_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Sixteen prefix sums, whose traces must not depend on the number of ranks. */
int run_traced_prefixes(void)
{
    prefix_sums_ignore_the_deal(NULL);
    return 0;
}
