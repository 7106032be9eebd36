/* The certified fast path: one pass that encloses a job's total. See papers/proofs.md, section 2.
 *
 * Each lane splits its terms against an offset. The leading parts add up exactly in `high`; the
 * small residuals add up in `low` with a bounded error. Terms that come from binary32 have bits to
 * spare in a double, so they go to `low` whole. */
#include "vector.h"

enum { CHAINS = 4, STEP = CHAINS * LANES, BLOCK = 2048 };

/* Later blocks may hold terms this much larger than any so far without being redone. */
#define GROWTH_ALLOWED 4
/* Keeps every radius far above what underflow can lose. */
#define SMALLEST_LIMIT 0x1p-900

struct span {
    const void *x, *y;
    size_t first, end;
};

struct block_sum {
    double high, low;
    double limit; /* a power of two above every leading part; known only if tracked */
};

/* A total whose radius leaves out the rounding errors made within blocks. */
struct estimate {
    struct enclosure total;
    double block_errors;
    double mass; /* no partial sum of residuals in any block is larger */
};

INLINE bits track_peak(bits peak, const vec values[CHAINS])
{
    return bits_upper(
        peak, bits_upper(peak_of_pair(values[0], values[1]), peak_of_pair(values[2], values[3])));
}

INLINE double power_of_two_above(bits peak)
{
    bits exponents = bits_upper(peak_unpack(peak), as_bits(vec_all(SMALLEST_LIMIT / 2)));
    return 2 * PUN(int64_t, double, fold_lanes(exponents & no_least(), bits_upper));
}

/* A power of two that no term exceeds. */
INLINE double find_limit(enum job job, struct span span)
{
    bits peak = {0};
    size_t i = span.first;
    for (; i + STEP <= span.end; i += STEP) {
        vec values[CHAINS];
        UNROLLED
        for (size_t k = 0; k < CHAINS; k++)
            values[k] = load_terms(job, span.x, span.y, i + k * LANES, LANES).rounded;
        peak = track_peak(peak, values);
    }
    for (; i < span.end; i += LANES) {
        vec values = load_terms(job, span.x, span.y, i, lanes_at(i, span.end)).rounded;
        peak = bits_upper(peak, peak_of_pair(values, values));
    }
    return power_of_two_above(peak);
}

/* Returns the leading parts. A wide term's residual is rounded once; others are exact. */
INLINE vec add_terms(enum job job, struct terms terms, vec *high, vec *low)
{
    vec leading = terms.rounded;
    if (job_is_f32(job)) {
        *low += leading;
    } else if (!job_has_products(job)) {
        *low += split_off(high, terms.x, &leading);
    } else if (SIMD_HAS_FMA) {
        vec sum = vec_fma(terms.x, terms.y, *high);
        leading = sum - *high;
        *high = sum;
        *low += vec_fma(terms.x, terms.y, -leading);
    } else {
        *low += split_off(high, terms.rounded, &leading) +
                product_error(terms.x, terms.y, terms.rounded);
    }
    return leading;
}

/* binade is 2^K, with no term above 2^(K-1) / n. */
INLINE struct block_sum sum_block(enum job job, struct span span, double binade, bool tracked)
{
    vec offset = vec_all(1.5 * binade);
    vec high[CHAINS] = {offset, offset, offset, offset};
    vec low[CHAINS] = {0};
    bits peak = {0};
    size_t i = span.first;
    if (i + STEP <= span.end) {
        for (; i + STEP <= span.end; i += STEP) {
            vec leading[CHAINS];
            UNROLLED
            for (size_t k = 0; k < CHAINS; k++) {
                struct terms terms = load_terms(job, span.x, span.y, i + k * LANES, LANES);
                leading[k] = add_terms(job, terms, &high[k], &low[k]);
            }
            peak = track_peak(peak, leading);
        }
        high[0] = (high[0] + (high[1] - offset)) + ((high[2] - offset) + (high[3] - offset));
        low[0] = (low[0] + low[1]) + (low[2] + low[3]);
    }
    for (; i < span.end; i += LANES) {
        struct terms terms = load_terms(job, span.x, span.y, i, lanes_at(i, span.end));
        vec leading = add_terms(job, terms, &high[0], &low[0]);
        peak = bits_upper(peak, peak_of_pair(leading, leading));
    }
    return (struct block_sum){job_is_f32(job) ? 0 : sum_lanes(high[0] - offset), sum_lanes(low[0]),
                              tracked ? power_of_two_above(peak) : 0};
}

/* The power of two from 2n up to 4n - 2 that separates a block's limit from its binade. */
INLINE double headroom(size_t n)
{
    return (double)(INT64_C(1) << (64 - __builtin_clzll(2 * n - 1)));
}

/* Sums one block. *limit is a guess at a bound on its terms, or 0, and is raised if too small. */
INLINE struct estimate estimate_block(enum job job, struct span span, double *limit)
{
    size_t n = span.end - span.first;
    struct block_sum sum = {0};
    double largest_residual;
    if (job_is_f32(job)) {
        sum = sum_block(job, span, 0, true);
        largest_residual = sum.limit;
    } else {
        double room = headroom(n), used = *limit;
        if (used != 0)
            sum = sum_block(job, span, used * room, true);
        if (used == 0 || sum.limit > used) {
            used = find_limit(job, span);
            sum = sum_block(job, span, used * room, false);
            *limit = used * GROWTH_ALLOWED;
        }
        largest_residual = used * room * 0x1p-53;
    }
    double mass = (double)(int64_t)n * largest_residual;
    /* A residual meets at most this many roundings, each of relative size 2^-53. The bound is
     * doubled to cover their second-order terms and underflow. */
    size_t roundings = n / STEP + CHAINS + LANES + 3;
    return (struct estimate){
        {sum.high, sum.low, 0}, (double)(int64_t)roundings * 0x1p-52 * mass, mass};
}

INLINE struct span block_at(const void *x, const void *y, size_t first, size_t n)
{
    return (struct span){x, y, first, n - first < BLOCK ? n : first + BLOCK};
}

INLINE struct estimate estimate_total(enum job job, const void *x, const void *y, size_t n)
{
    double limit = 0;
    struct estimate all = estimate_block(job, block_at(x, y, 0, n), &limit);
    for (size_t first = BLOCK; first < n && !isnan(all.total.low); first += BLOCK) {
        struct estimate next = estimate_block(job, block_at(x, y, first, n), &limit);
        all.total = enclosure_add(all.total, next.total);
        all.block_errors += next.block_errors;
        all.mass = next.mass > all.mass ? next.mass : all.mass;
    }
    return all;
}

/* Whether no block rounded anything, and some term is nonzero. Sums of multiples of one unit are
 * exact below 2^53 units, and the smallest term is below 2^precision units. Ties and exact
 * cancellation, which no radius can settle, are common in short sums. */
INLINE bool blocks_were_exact(enum job job, const void *x, size_t n, double mass)
{
    if (job_has_products(job))
        return false;
    double needed = job_is_f32(job) ? mass / (1 << (DBL_MANT_DIG - FLT_MANT_DIG)) : mass;
    bits least = no_least();
    double smallest = INFINITY;
    for (size_t first = 0; first < n && needed <= smallest; first += BLOCK) {
        size_t i = first, end = block_at(x, x, first, n).end;
        for (; i + 2 * (size_t)LANES <= end; i += 2 * (size_t)LANES) {
            bits pair = track_least(no_least(), load_values(job_is_f32(job), x, i, LANES));
            pair = track_least(pair, load_values(job_is_f32(job), x, i + LANES, LANES));
            least = bits_lower(least, pair);
        }
        for (; i < end; i += LANES)
            least = track_least(least, load_values(job_is_f32(job), x, i, lanes_at(i, end)));
        smallest = PUN(int64_t, double, fold_lanes(least, bits_lower));
    }
    return needed <= smallest && smallest <= DBL_MAX;
}

INLINE struct enclosure with_block_errors(struct estimate estimate)
{
    estimate.total.radius += estimate.block_errors;
    return estimate.total;
}

/* Others' terms decide whether this part must be exact, so check only where that is cheap. */
INLINE void enclose(enum job job, const void *x, const void *y, size_t n, struct enclosure *total)
{
    struct estimate estimate = estimate_total(job, x, y, n);
    bool exact = n <= BLOCK && blocks_were_exact(job, x, n, estimate.mass);
    *total = exact ? estimate.total : with_block_errors(estimate);
}

INLINE bool reduce(enum job job, const void *x, const void *y, size_t n, void *result)
{
    struct estimate estimate = estimate_total(job, x, y, n);
    if (certify(with_block_errors(estimate), job_is_norm(job), job_is_f32(job), result))
        return true;
    return !job_has_products(job) && certify(estimate.total, false, job_is_f32(job), result) &&
           blocks_were_exact(job, x, n, estimate.mass);
}
