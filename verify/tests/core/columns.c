/* The column kernel, and its failover column by column. */
#include "core/dispatch.h"
#include "support.h"

enum { MOST_ROWS = 70, STRIDE = 45, UNTOUCHED = 12345 };

static double wide[MOST_ROWS * STRIDE];
static float narrow[MOST_ROWS * STRIDE];
static size_t redone;

static void count_redo(const struct matrix *matrix, size_t column, void *sums)
{
    (void)matrix, (void)column, (void)sums;
    redone++;
}

static size_t columns_redone(bool f32, size_t rows, size_t columns)
{
    static double wide_sums[STRIDE];
    static float narrow_sums[STRIDE];
    struct matrix matrix = {f32 ? (void *)narrow : wide, rows, columns, STRIDE};
    redone = 0;
    if (f32)
        ssum_kernels->columns_f32[COLUMN_EXACT](&matrix, narrow_sums, count_redo);
    else
        ssum_kernels->columns_f64[COLUMN_EXACT](&matrix, wide_sums, count_redo);
    return redone;
}

static void set_column(size_t column, const double *terms, size_t rows)
{
    for (size_t row = 0; row < rows; row++) {
        wide[row * STRIDE + column] = terms[row];
        narrow[row * STRIDE + column] = (float)terms[row];
    }
}

static void check_columns(size_t rows, size_t columns)
{
    double wide_sums[STRIDE + 1], wide_terms[MOST_ROWS];
    float narrow_sums[STRIDE + 1], narrow_terms[MOST_ROWS];
    wide_sums[columns] = narrow_sums[columns] = UNTOUCHED;
    samesum_sum_columns_f64(wide, rows, columns, STRIDE, wide_sums);
    samesum_sum_columns_f32(narrow, rows, columns, STRIDE, narrow_sums);
    assert_true(wide_sums[columns] == UNTOUCHED && narrow_sums[columns] == UNTOUCHED);
    for (size_t column = 0; column < columns; column++) {
        for (size_t row = 0; row < rows; row++) {
            wide_terms[row] = wide[row * STRIDE + column];
            narrow_terms[row] = narrow[row * STRIDE + column];
        }
        assert_same_bits(wide_sums[column], oracle_f64(ORACLE_SUM, wide_terms, NULL, rows));
        assert_same_bits(narrow_sums[column], oracle_f32(ORACLE_SUM, narrow_terms, NULL, rows));
    }
}

static void fill_hard_column(double *terms, size_t rows, bool f32)
{
    const double specials[] = {NAN,     INFINITY, -INFINITY, 0,
                               DBL_MAX, -DBL_MAX, FLT_MAX,   DBL_TRUE_MIN};
    int precision = f32 ? FLT_MANT_DIG : DBL_MANT_DIG, texture = random_between(0, 5);
    int top = f32 ? random_between(-149, 127) : random_between(-1074, 1023);
    int bottom = top - random_between(0, 3 * precision);
    for (size_t row = 0; row < rows; row++) {
        terms[row] = random_value(texture == 0 ? 1 : precision, bottom, top);
        if (texture == 1)
            terms[row] = random_bits() % 64 == 0 ? 0 : -0.0;
        if (texture == 2 && random_bits() % 4 == 0)
            terms[row] = specials[random_bits() % LENGTH(specials)];
        if (texture >= 3 && row % 2 == 0 && row > 3)
            terms[row] = -terms[row - 1];
    }
    if (texture >= 4 && rows >= 3) { /* a tie, broken by a much smaller term */
        terms[0] = random_value(precision, top, top);
        terms[1] = random_value(1, top - precision, top - precision);
        terms[2] = random_value(1, bottom - precision, bottom - precision);
    }
    shuffle(terms, NULL, rows);
}

static void hard_columns_match_on_both_paths(void **state)
{
    (void)state;
    size_t total = 0, failed[2] = {0, 0};
    for (int trial = 0; trial < 3000; trial++) {
        size_t rows = (size_t)random_between(0, trial % 8 < 2 ? MOST_ROWS : 8);
        size_t columns = (size_t)random_between(0, STRIDE);
        bool f32 = trial % 2;
        for (size_t column = 0; column < columns; column++) {
            double terms[MOST_ROWS];
            fill_hard_column(terms, rows, f32);
            set_column(column, terms, rows);
        }
        check_columns(rows, columns);
        failed[f32] += rows > 0 ? columns_redone(f32, rows, columns) : 0;
        total += columns;
    }
    assert_in_range(failed[0], total / 100, total / 4);
    assert_in_range(failed[1], total / 100, total / 4);
}

static void ties_and_zeros_need_no_redo(void **state)
{
    (void)state;
    for (size_t rows = 1; rows <= MOST_ROWS; rows++) {
        for (size_t column = 0; column < STRIDE; column++) {
            double terms[MOST_ROWS];
            for (size_t row = 0; row < rows; row++)
                terms[row] = random_value(53, -8, 0) * (double)(random_bits() % (column % 3 + 1));
            set_column(column, terms, rows);
        }
        check_columns(rows, STRIDE);
        assert_int_equal(columns_redone(false, rows, STRIDE), 0);
        assert_int_equal(columns_redone(true, rows, STRIDE), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(hard_columns_match_on_both_paths),
                                       cmocka_unit_test(ties_and_zeros_need_no_redo)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
