#include "model.h"

static void fold(const struct scalar *scalar, mpfr_operation *operation, const mpfr_ptr *values,
                 int count, mpfr_ptr result)
{
    mpfr_set(result, values[0], MPFR_RNDN);
    for (int i = 1; i < count; i++)
        scalar_apply(scalar, operation, result, result, values[i]);
}

static void compensated_sum(const struct scalar *scalar, const mpfr_ptr *values, int count,
                            mpfr_ptr high)
{
    mpfr_t low, sum, from_high, from_term;
    mpfr_inits2(WIDEST_PRECISION, low, sum, from_high, from_term, (mpfr_ptr)NULL);
    mpfr_set(high, values[0], MPFR_RNDN);
    mpfr_set_zero(low, 1);
    for (int i = 1; i < count; i++) {
        scalar_apply(scalar, mpfr_add, sum, high, values[i]);
        scalar_apply(scalar, mpfr_sub, from_term, sum, high);
        scalar_apply(scalar, mpfr_sub, from_high, sum, from_term);
        scalar_apply(scalar, mpfr_sub, from_high, high, from_high);
        scalar_apply(scalar, mpfr_sub, from_term, values[i], from_term);
        scalar_apply(scalar, mpfr_add, from_high, from_high, from_term);
        scalar_apply(scalar, mpfr_add, low, low, from_high);
        mpfr_set(high, sum, MPFR_RNDN);
    }
    scalar_apply(scalar, mpfr_add, high, high, low);
    mpfr_clears(low, sum, from_high, from_term, (mpfr_ptr)NULL);
}

static void sum(const struct scalar *scalar, samesum_mode mode, const mpfr_ptr *values, int count,
                mpfr_ptr result)
{
    const struct scalar *working = scalar == &scalar_float ? &scalar_double : scalar;
    if (mode == SAMESUM_MODE_ORDERED)
        fold(working, mpfr_add, values, count, result);
    else if (mode == SAMESUM_MODE_EXTENDED)
        compensated_sum(working, values, count, result);
    if (mode == SAMESUM_MODE_ORDERED || (mode == SAMESUM_MODE_EXTENDED && mpfr_number_p(result)))
        scalar_round(scalar, result);
    else
        scalar_sum(scalar, result, values, count);
}

static void complex_product(const struct scalar *scalar, mpfr_ptr *const column[2], int rows,
                            const mpfr_ptr result[2])
{
    mpfr_t products[2][2];
    mpfr_inits2(WIDEST_PRECISION, products[0][0], products[0][1], products[1][0], products[1][1],
                (mpfr_ptr)NULL);
    mpfr_set(result[0], column[0][0], MPFR_RNDN);
    mpfr_set(result[1], column[1][0], MPFR_RNDN);
    for (int row = 1; row < rows; row++) {
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++)
                scalar_apply(scalar, mpfr_mul, products[i][j], result[i], column[j][row]);
        scalar_apply(scalar, mpfr_sub, result[0], products[0][0], products[1][1]);
        scalar_apply(scalar, mpfr_add, result[1], products[0][1], products[1][0]);
    }
    mpfr_clears(products[0][0], products[0][1], products[1][0], products[1][1], (mpfr_ptr)NULL);
}

/* MPFR already puts -0 below +0, but skips NaNs. */
static void extreme(const struct scalar *scalar, bool maximum, const mpfr_ptr *values, int count,
                    mpfr_ptr result)
{
    fold(scalar, maximum ? mpfr_max : mpfr_min, values, count, result);
    for (int i = 0; i < count; i++)
        if (mpfr_nan_p(values[i]))
            mpfr_set_nan(result);
}

/* Keeps the rows whose given member equals the best, taking all NaNs as equal. */
static int keep_equal(mpfr_ptr kept[2][MOST_RANKS], int count, int member, mpfr_srcptr best)
{
    int left = 0;
    for (int i = 0; i < count; i++)
        if (mpfr_nan_p(kept[member][i]) || mpfr_equal_p(kept[member][i], best)) {
            kept[0][left] = kept[0][i];
            kept[1][left++] = kept[1][i];
        }
    return left;
}

static void located_extreme(const struct datatype *type, bool maximum, mpfr_ptr *const column[2],
                            int rows, const mpfr_ptr result[2])
{
    mpfr_ptr kept[2][MOST_RANKS] = {0};
    for (int i = 0; i < rows; i++) {
        kept[0][i] = column[0][i];
        kept[1][i] = column[1][i];
    }
    extreme(type->members[0], maximum, kept[0], rows, result[0]);
    rows = keep_equal(kept, rows, 0, result[0]);
    extreme(type->members[1], false, kept[1], rows, result[1]);
    rows = keep_equal(kept, rows, 1, result[1]);
    extreme(type->members[0], maximum, kept[0], rows, result[0]);
}

void model_reduce(const struct datatype *type, enum operation operation, samesum_mode mode,
                  mpfr_ptr *const column[2], int rows, const mpfr_ptr result[2])
{
    const struct scalar *scalar = type->members[0];
    if (operation == SUM)
        for (int member = 0; member < member_count(type); member++)
            sum(scalar, mode, column[member], rows, result[member]);
    else if (operation == PROD && type->shape == COMPLEX)
        complex_product(scalar, column, rows, result);
    else if (operation == PROD)
        fold(scalar, mpfr_mul, column[0], rows, result[0]);
    else if (type->shape == REAL)
        extreme(scalar, operation == MAX, column[0], rows, result[0]);
    else
        located_extreme(type, operation == MAXLOC, column, rows, result);
}
