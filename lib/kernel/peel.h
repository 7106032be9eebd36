/* The vector half of the exact path: terms become doubles, and a block of doubles becomes a few
 * exact sums. See papers/proofs.md, section 6. */
#include "vector.h"

/* From here up, the last bit of a product of two doubles is at least 2^-1074. */
#define SMALLEST_WHOLE_PRODUCT 0x1p-968

INLINE bits bits_add(bits a, bits b)
{
    return a + b;
}

/* Returns magnitudes that are infinite or NaN where a wide term does not fit. */
INLINE bits stage_lanes(enum job job, struct terms terms, double *rounded, double *errors)
{
    vec_store_f64(rounded, terms.rounded, LANES);
    if (!job_has_wide_terms(job))
        return (bits){0};
    vec error = product_error(terms.x, terms.y, terms.rounded);
    vec_store_f64(errors, error, LANES);
    bits underflow = bits_keep_if_less(magnitude(terms.rounded),
                                       as_bits(vec_all(SMALLEST_WHOLE_PRODUCT)), no_least());
    underflow = bits_keep_if_less((bits){0}, magnitude(terms.x), underflow);
    underflow = bits_keep_if_less((bits){0}, magnitude(terms.y), underflow);
    return magnitude(error) | underflow;
}

INLINE bool stage(enum job job, const void *x, const void *y, size_t first, size_t n, double *terms,
                  double *errors)
{
    bits worst = {0};
    size_t i = 0;
    for (; i + LANES <= n; i += LANES) {
        struct terms loaded = load_terms(job, x, y, first + i, LANES);
        worst = bits_upper(worst, stage_lanes(job, loaded, terms + i, errors + i));
    }
    if (i < n) {
        struct terms loaded = load_terms(job, x, y, first + i, n - i);
        worst = bits_upper(worst, stage_lanes(job, loaded, terms + i, errors + i));
    }
    return isfinite(PUN(int64_t, double, fold_lanes(worst, bits_upper)));
}

struct survey_lanes {
    bits peak, least, negative_zeros;
};

INLINE void survey_values(struct survey_lanes *lanes, vec values)
{
    lanes->peak = bits_upper(lanes->peak, magnitude(values));
    lanes->least = track_least(lanes->least, values);
    lanes->negative_zeros =
        bits_count_equal(lanes->negative_zeros, as_bits(values), as_bits(vec_all(-0.0)));
}

static struct survey survey(const double *x, size_t n)
{
    struct survey_lanes even = {.least = no_least()}, odd = even;
    size_t i = 0;
    for (; i + 2 * (size_t)LANES <= n; i += 2 * (size_t)LANES) {
        survey_values(&even, vec_load_f64(x + i, LANES));
        survey_values(&odd, vec_load_f64(x + i + LANES, LANES));
    }
    for (; i < n; i += LANES)
        survey_values(&even, vec_load_f64(x + i, lanes_at(i, n)));
    return (struct survey){
        (int)(fold_lanes(bits_upper(even.peak, odd.peak), bits_upper) >> FRACTION_BITS),
        (int)(fold_lanes(bits_lower(even.least, odd.least), bits_lower) >> FRACTION_BITS),
        fold_lanes(even.negative_zeros + odd.negative_zeros, bits_add)};
}

INLINE void peel_lanes(vec high[PEEL_LEVELS], const double *x, size_t i, size_t count, double *rest)
{
    vec values = vec_load_f64(x + i, count), leading;
    UNROLLED
    for (int level = 0; level < PEEL_LEVELS; level++)
        values = split_off(&high[level], values, &leading);
    if (rest)
        vec_store_f64(rest + i, values, LANES);
}

INLINE void peel_block(const double *x, size_t n, int exponent, double sums[PEEL_LEVELS],
                       double *rest)
{
    vec offset[PEEL_LEVELS], even[PEEL_LEVELS], odd[PEEL_LEVELS];
    UNROLLED
    for (int level = 0; level < PEEL_LEVELS; level++) {
        /* The lowest normal binade already resolves every bit of a double. */
        int64_t field = exponent + PEEL_HEADROOM - level * PEEL_LEVEL_BITS + EXPONENT_BIAS;
        double binade = PUN(int64_t, double, (field < 1 ? 1 : field) << FRACTION_BITS);
        offset[level] = even[level] = odd[level] = vec_all(1.5 * binade);
    }
    size_t i = 0;
    for (; i + 2 * (size_t)LANES <= n; i += 2 * (size_t)LANES) {
        prefetch_next_block(x + i);
        if (LANES * sizeof *x >= CACHE_LINE)
            prefetch_next_block(x + i + LANES);
        peel_lanes(even, x, i, LANES, rest);
        peel_lanes(odd, x, i + LANES, LANES, rest);
    }
    for (; i < n; i += LANES)
        peel_lanes(even, x, i, lanes_at(i, n), rest);
    UNROLLED
    for (int level = 0; level < PEEL_LEVELS; level++)
        sums[level] = sum_lanes((even[level] - offset[level]) + (odd[level] - offset[level]));
}

static void peel(const double *x, size_t n, int exponent, double sums[PEEL_LEVELS], double *rest)
{
    if (rest)
        peel_block(x, n, exponent, sums, rest);
    else /* a copy of the loop in which the last level is one addition */
        peel_block(x, n, exponent, sums, NULL);
}
