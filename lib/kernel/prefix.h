/* Certified prefix sums of one block. See papers/proofs-prefix.md.
 *
 * Each term is split against two offsets. Both parts add up exactly in any order, so the lanes may
 * scan them in a tree; the only error is what lies below the second part. */
#include "vector.h"

/* a b + c, for a product that is exact. */
INLINE vec add_exact_product(vec a, vec b, vec c)
{
    return SIMD_HAS_FMA ? vec_fma(a, b, c) : a * b + c;
}

/* Returns *carry plus the sums of the lanes up to each, and adds all lanes to *carry. */
INLINE vec scan_lanes(vec values, vec *carry)
{
    static const double lane_has_bit[][8] = {
        {0, 1, 0, 1, 0, 1, 0, 1}, {0, 0, 1, 1, 0, 0, 1, 1}, {0, 0, 0, 0, 1, 1, 1, 1}};
    vec prefix = *carry + values;
    UNROLLED
    for (int level = 0, distance = 1; distance < LANES; level++, distance *= 2) {
        vec neighbours = vec_swap(values, distance);
        prefix = add_exact_product(neighbours, vec_load_f64(lane_has_bit[level], LANES), prefix);
        values += neighbours;
    }
    *carry = LANES == 1 ? prefix : *carry + values;
    return prefix;
}

/* The leading bits of *value, down to the last place of the offset. The rest stays in *value. */
INLINE vec take_leading(vec offset, vec *value)
{
    vec leading;
    *value = split_off(&offset, *value, &leading);
    return leading;
}

struct prefix_lanes {
    vec coarse_offset, fine_offset;
    vec high, low; /* the sums of all earlier coarse and fine parts, in every lane */
    vec reach;
};

/* centre + error rounded to odd, which binary32 can round again without harm. */
INLINE vec round_to_odd(vec centre, vec error)
{
    bits inexact = bits_keep_if_less((bits){0}, magnitude(error), (bits){0} + 1);
    bits inward = bits_keep_if_less(as_bits(centre) ^ as_bits(error), (bits){0}, inexact);
    return as_vec((as_bits(centre) - inward) | inexact);
}

/* Stores NaN for each sum that it cannot certify, and returns whether there was one. `exact`
 * promises that the reach is zero. */
INLINE bool prefix_vector(bool f32, bool exact, struct prefix_lanes *lanes, const void *x, size_t i,
                          size_t count, void *sums)
{
    vec rest = load_values(f32, x, i, count), above, below;
    vec high = scan_lanes(take_leading(lanes->coarse_offset, &rest), &lanes->high);
    vec low = scan_lanes(take_leading(lanes->fine_offset, &rest), &lanes->low);
    vec centre = high + low;
    if (exact) {
        above = below = f32 ? round_to_odd(centre, low - (centre - high)) : centre;
    } else if (f32) {
        vec reach = add_exact_product(as_vec(magnitude(centre)), vec_all(0x1p-51), lanes->reach);
        above = vec_round_f32(centre + reach);
        below = vec_round_f32(centre - reach);
    } else {
        above = high + (low + lanes->reach);
        below = high + subtract_aside(low, lanes->reach);
    }
    bool doubtful = !exact && vec_unequal(above, below) != 0;
    if (__builtin_expect(doubtful, 0))
        above = as_vec(as_bits(above) | bits_keep_if_less((bits){0}, magnitude(above - below),
                                                          as_bits(vec_all(NAN))));
    if (f32)
        vec_store_f32((float *)sums + i, above, count);
    else
        vec_store_f64((double *)sums + i, above, count);
    return doubtful;
}

INLINE bool prefix_vectors(bool f32, bool exact, struct prefix_lanes *lanes, const void *x,
                           size_t n, void *sums)
{
    size_t whole = n - n % LANES;
    bool doubtful = false;
    for (size_t i = 0; i < whole; i += LANES)
        doubtful |= prefix_vector(f32, exact, lanes, x, i, LANES, sums);
    if (whole < n)
        doubtful |= prefix_vector(f32, exact, lanes, x, whole, n - whole, sums);
    return doubtful;
}

/* The power of two at or below a value, or the least normal one. Infinite for NaN. */
INLINE double binade_of(int64_t value_bits)
{
    double binade = PUN(int64_t, double, value_bits &PUN(double, int64_t, INFINITY));
    return binade < DBL_MIN ? DBL_MIN : binade;
}

INLINE enum prefix_outcome prefix_block(bool f32, const void *x, size_t n,
                                        struct enclosure *running, void *sums)
{
    size_t whole = n - n % LANES;
    bits peak = {0}, least = no_least();
    for (size_t i = 0; i < n; i += LANES) {
        vec values = i < whole ? load_values(f32, x, i, LANES) : load_values(f32, x, i, n - i);
        peak = bits_upper(peak, magnitude(values));
        least = track_least(least, values);
    }
    double mass = fabs(running->high) + fabs(running->low) +
                  (double)(int64_t)(2 * n) * binade_of(fold_lanes(peak, bits_upper));
    double coarse = 8 * binade_of(PUN(double, int64_t, mass));
    if (!(coarse + running->radius < 0x1p1022))
        return PREFIX_NONE;
    double fine = binade_of(PUN(double, int64_t, coarse *(PREFIX_BLOCK * 0x1p-52)));
    struct prefix_lanes lanes = {vec_all(1.5 * coarse), vec_all(1.5 * fine), .high = vec_all(0)};

    double radius = running->radius, start[] = {running->high, running->low};
    for (int word = 0; word < 2; word++) {
        vec rest = vec_all(start[word]);
        lanes.high += take_leading(lanes.coarse_offset, &rest);
        lanes.low += take_leading(lanes.fine_offset, &rest);
        radius += fabs(first_lane(rest));
    }
    /* A term loses nothing if its last place is no finer than that of the fine offset. */
    double smallest = PUN(int64_t, double, fold_lanes(least, bits_lower));
    if (smallest * (f32 ? 1 << (DBL_MANT_DIG - FLT_MANT_DIG) : 1) < fine && fine > DBL_MIN)
        radius += fine * 0x1p-53 * (double)(int64_t)n;
    lanes.reach = vec_all(enclosure_reach(fine, radius));

    bool doubtful = radius == 0 ? prefix_vectors(f32, true, &lanes, x, n, sums)
                                : prefix_vectors(f32, false, &lanes, x, n, sums);
    *running = (struct enclosure){first_lane(lanes.high), first_lane(lanes.low), radius};
    return doubtful ? PREFIX_SOME : PREFIX_ALL;
}

static enum prefix_outcome prefix(bool f32, const void *x, size_t n, struct enclosure *running,
                                  void *sums)
{
    return f32 ? prefix_block(true, x, n, running, sums) : prefix_block(false, x, n, running, sums);
}
