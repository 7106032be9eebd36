/* From totals to results. */
#include "core/fpenv.h"
#include "quotient.h"
#include "sums.h"

/* The number of terms is not known here, but there are none or their sum is +0. */
INLINE bool is_exactly_zero(struct enclosure total)
{
    return total.high == 0 && total.low == 0 && total.radius == 0;
}

/* Stores garbage if it returns false. */
INLINE bool certify_part(samesum_op op, bool f32, struct enclosure total,
                         const struct enclosure *divisor, void *result)
{
    if (op == SAMESUM_OP_NORM2)
        return certify(total, !is_exactly_zero(total), f32, result);
    if (op != SAMESUM_OP_MEAN)
        return certify(total, false, f32, result);
    if (is_exactly_zero(*divisor)) {
        if (f32)
            *(float *)result = NAN;
        else
            *(double *)result = NAN;
        return true;
    }
    /* +0 over a positive divisor is +0. */
    bool zero = is_exactly_zero(total) &&
                divisor->high > 4 * (fabs(divisor->low) + divisor->radius) &&
                divisor->high <= DBL_MAX;
    return certify(zero ? total : enclosure_quotient(total, *divisor), false, f32, result);
}

INLINE size_t certify_all(const struct outcome *outcome, samesum_op op, bool f32, size_t first,
                          size_t count, const struct enclosure *totals, size_t *open)
{
    size_t opened = 0, parts = outcome->parts, pitch = outcome->totals;
    size_t unit = f32 ? sizeof(float) : sizeof(double);
    char *stored = outcome->results + first * outcome->size;
    for (size_t i = first; i < first + count; i++, totals += pitch) {
        bool settled = true;
        for (size_t part = 0; part < parts; part++, stored += unit)
            settled &= certify_part(op, f32, totals[part], &totals[parts], stored);
        if (!settled)
            open[opened++] = i;
    }
    return opened;
}

size_t samesum_private_outcome_certify(const struct outcome *outcome, size_t first, size_t count,
                                       const struct enclosure *totals, size_t *open)
{
    if (is_wider_than_double(outcome->type)) {
        for (size_t i = 0; i < count; i++)
            open[i] = first + i;
        return count;
    }
    samesum_op op = outcome->op;
    bool f32 = outcome->type->unit == sizeof(float);
    fpenv saved = fpenv_enter(totals);
    size_t opened = op == SAMESUM_OP_MEAN || op == SAMESUM_OP_NORM2 || f32
                        ? certify_all(outcome, op, f32, first, count, totals, open)
                        : certify_all(outcome, SAMESUM_OP_SUM, false, first, count, totals, open);
    fpenv_leave(saved, &opened);
    return opened;
}

void samesum_private_outcome_store(const struct outcome *outcome, size_t result,
                                   const int64_t *totals)
{
    struct layout layout = outcome->layout;
    struct format format = outcome->type->format;
    const int64_t *divisor = totals + outcome->parts * (size_t)layout.words;
    char *stored = outcome->results + result * outcome->size;
    for (size_t part = 0; part < outcome->parts; part++, totals += layout.words) {
        struct number value = outcome->op == SAMESUM_OP_MEAN
                                  ? ssum_exact_quotient(totals, divisor, layout, format.precision)
                                  : samesum_private_exact_value(totals, layout);
        if (outcome->op == SAMESUM_OP_NORM2)
            value = ssum_number_root(value);
        samesum_private_format_write(format, value, stored + part * format.size);
    }
}
