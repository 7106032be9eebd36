/* Every array lies against a page that cannot be touched, and no input can be written. */
#include "support.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ROWS = 5 };

static struct region {
    char *start;
    size_t bytes;
} input, output;

static bool f32, at_end;

static struct region map_between_guards(void)
{
    size_t page = (size_t)getpagesize(), bytes = (LONGEST * sizeof(double) / page + 1) * page;
    char *pages = mmap(NULL, bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED);
    assert_int_equal(mprotect(pages + page, bytes, PROT_READ | PROT_WRITE), 0);
    return (struct region){pages + page, bytes};
}

static size_t element_size(void)
{
    return f32 ? sizeof(float) : sizeof(double);
}

static void *place(struct region region, size_t n, bool end)
{
    return region.start + (end ? region.bytes - n * element_size() : 0);
}

static double element(const void *array, size_t i)
{
    return f32 ? ((const float *)array)[i] : ((const double *)array)[i];
}

static double expected(enum oracle_job job, const void *x, const void *y, size_t n)
{
    return f32 ? oracle_f32(job, x, y, n) : oracle_f64(job, x, y, n);
}

static void check_jobs(size_t n)
{
    const void *x = place(input, n, at_end), *y = place(input, n, !at_end);
    for (enum oracle_job job = ORACLE_SUM; job <= ORACLE_NORM2; job++)
        if (f32)
            check_floats(job, x, y, n);
        else
            check_f64(job, x, y, n);
}

static void check_prefix(size_t n, samesum_prefix kind)
{
    const void *x = place(input, n, at_end);
    void *sums = place(output, n, at_end);
    if (f32)
        samesum_prefix_sum_f32(x, n, sums, kind);
    else
        samesum_prefix_sum_f64(x, n, sums, kind);
    assert_same_bits(element(sums, n - 1),
                     expected(ORACLE_SUM, x, NULL, n - (kind == SAMESUM_EXCLUSIVE)));
}

static void check_columns(size_t rows, size_t columns)
{
    const char *x = place(input, rows * columns, at_end);
    void *sums = place(output, columns, at_end);
    if (f32)
        samesum_sum_columns_f32((const void *)x, rows, columns, columns, sums);
    else
        samesum_sum_columns_f64((const void *)x, rows, columns, columns, sums);
    double last[ROWS];
    for (size_t row = 0; row < rows; row++)
        last[row] = element(x, (row + 1) * columns - 1);
    assert_same_bits(element(sums, columns - 1),
                     f32 ? oracle_f64_to_f32(ORACLE_SUM, last, NULL, rows)
                         : oracle_f64(ORACLE_SUM, last, NULL, rows));
}

/* A narrow spread makes ties, which send the fast path over its input again. */
static void fill_input(int precision, int spread)
{
    assert_int_equal(mprotect(input.start, input.bytes, PROT_READ | PROT_WRITE), 0);
    for (size_t i = 0; i < input.bytes / element_size(); i++) {
        double value = random_value(precision, -spread, spread);
        memcpy(input.start + i * element_size(), f32 ? (void *)&(float){(float)value} : &value,
               element_size());
    }
    assert_int_equal(mprotect(input.start, input.bytes, PROT_READ), 0);
}

static void nothing_outside_the_arrays_is_touched(void **state)
{
    (void)state;
    static const size_t long_lengths[] = {255, 257, 513, 1025, 2047, 2050, 4611};
    for (int choice = 0; choice < 8; choice++) {
        f32 = choice & 1;
        at_end = choice & 2;
        fill_input(f32 ? 24 : 53, choice & 4 ? 1 : f32 ? 60 : 450);
        for (size_t i = 0; i < 70 + LENGTH(long_lengths); i++) {
            size_t n = i < 70 ? i + 1 : long_lengths[i - 70];
            check_jobs(n);
            check_prefix(n, SAMESUM_INCLUSIVE);
            check_prefix(n, SAMESUM_EXCLUSIVE);
            for (size_t rows = 1; rows <= ROWS && rows * n <= LONGEST; rows++)
                check_columns(rows, n);
        }
    }
}

int main(void)
{
    input = map_between_guards();
    output = map_between_guards();
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_outside_the_arrays_is_touched)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
