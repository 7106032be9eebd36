#include "columns.h"
#include "dispatch.h"
#include "exact.h"
#include "fpenv.h"

#include <limits.h>

INLINE struct number read_cell(struct format format, const struct matrix *matrix, size_t row,
                               size_t column)
{
    size_t index = row * matrix->stride + column;
    return format_read(format, (const char *)matrix->values + index * format.size);
}

/* Uses only the digits that this column reaches, which are usually few. */
INLINE void sum_column_exactly(struct format format, const struct matrix *matrix, size_t column,
                               void *sums)
{
    int lowest = INT_MAX, highest = INT_MIN;
    for (size_t row = 0; row < matrix->rows; row++) {
        struct number cell = read_cell(format, matrix, row, column);
        if (cell.kind == NUMBER_FINITE && cell.significand != 0) {
            lowest = cell.exponent < lowest ? cell.exponent : lowest;
            highest = cell.exponent > highest ? cell.exponent : highest;
        }
    }
    struct layout layout = {0, WORD_DIGITS};
    if (lowest <= highest)
        layout = (struct layout){lowest, EXACT_WORDS(lowest, highest + format.precision)};
    int64_t sum[EXACT_MAX_WORDS];
    memset(sum, 0, (size_t)layout.words * sizeof *sum);
    for (size_t row = 0; row < matrix->rows; row++)
        exact_add(sum, layout, read_cell(format, matrix, row, column), 1);
    samesum_private_format_write(format, samesum_private_exact_value(sum, layout),
                                 (char *)sums + column * format.size);
}

static void redo_f64(const struct matrix *matrix, size_t column, void *sums)
{
    sum_column_exactly(BINARY64, matrix, column, sums);
}

static void redo_f32(const struct matrix *matrix, size_t column, void *sums)
{
    sum_column_exactly(BINARY32, matrix, column, sums);
}

static void store_nan_f64(const struct matrix *matrix, size_t column, void *sums)
{
    (void)matrix;
    ((double *)sums)[column] = NAN;
}

static void store_nan_f32(const struct matrix *matrix, size_t column, void *sums)
{
    (void)matrix;
    ((float *)sums)[column] = NAN;
}

void samesum_private_sum_columns(struct format format, enum column_method method,
                                 const struct matrix *matrix, void *sums)
{
    if (format.size > sizeof(double)) {
        for (size_t column = 0; column < matrix->columns; column++)
            sum_column_exactly(format, matrix, column, sums);
        return;
    }
    /* One addition is correctly rounded as it is, even through double into float. */
    if (method == COLUMN_EXACT && matrix->rows <= 2)
        method = COLUMN_ORDERED;
    bool ordered = method == COLUMN_ORDERED;
    fpenv saved = fpenv_enter(matrix);
    if (format.size == sizeof(double))
        ssum_kernels->columns_f64[method](matrix, sums, ordered ? store_nan_f64 : redo_f64);
    else
        ssum_kernels->columns_f32[method](matrix, sums, ordered ? store_nan_f32 : redo_f32);
    fpenv_leave(saved, sums);
}

static void sum_any_rows(struct format format, struct matrix matrix, void *sums)
{
    if (matrix.rows > 0)
        samesum_private_sum_columns(format, COLUMN_EXACT, &matrix, sums);
    else if (matrix.columns > 0)
        memset(sums, 0, matrix.columns * format.size);
}

void samesum_sum_columns_f64(const double *x, size_t rows, size_t columns, size_t stride,
                             double *sums)
{
    sum_any_rows(BINARY64, (struct matrix){x, rows, columns, stride}, sums);
}

void samesum_sum_columns_f32(const float *x, size_t rows, size_t columns, size_t stride,
                             float *sums)
{
    sum_any_rows(BINARY32, (struct matrix){x, rows, columns, stride}, sums);
}
