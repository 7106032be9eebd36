/* Column sums, one column to a lane. See papers/proofs.md, section 5. */
#include "vector.h"

/* Vectors of columns in flight. Two hide the latency of a row and fit in sixteen registers. */
enum { TILE_VECTORS = 2, TILE = TILE_VECTORS * LANES };

/* The sum so far is high - excess. Keeping the error negated leaves -0 - (+0) = -0. */
struct column_lanes {
    vec high, excess;
    bits peak;  /* of the word that rounds: excess for binary64, high for binary32 */
    bits least; /* of the nonzero terms */
};

INLINE void add_row(enum column_method method, bool f32, struct column_lanes *lanes, vec values)
{
    vec sum = lanes->high + values;
    if (method == COLUMN_EXTENDED || (method != COLUMN_ORDERED && !f32)) {
        vec values_part = subtract_aside(sum, lanes->high);
        vec high_error = lanes->high - subtract_aside(sum, values_part);
        lanes->excess -= high_error + subtract_aside(values, values_part);
    }
    lanes->high = sum;
    lanes->peak = bits_upper(lanes->peak, magnitude(f32 ? sum : lanes->excess));
    lanes->least = track_least(lanes->least, values);
}

/* Nothing was rounded while the word stayed below 2^53 units of the smallest term. Otherwise each
 * row lost at most 2^-53 peak; the reach is doubled to survive its own rounding. */
INLINE vec column_reach(bool f32, const struct column_lanes *lanes, size_t rows)
{
    int64_t spare_bits = f32 ? DBL_MANT_DIG - FLT_MANT_DIG : 0;
    bits rounded_peak =
        bits_keep_if_less(lanes->least, lanes->peak - (spare_bits << FRACTION_BITS), lanes->peak);
    return as_vec(rounded_peak) * ((double)(int64_t)(rows + 4) * 0x1p-52);
}

INLINE void store_enclosures(bool f32, const struct column_lanes *lanes, struct matrix matrix,
                             size_t count, double *highs)
{
    vec_store_f64(highs, lanes->high, count);
    vec_store_f64(highs + matrix.columns, -lanes->excess, count);
    vec_store_f64(highs + 2 * matrix.columns, column_reach(f32, lanes, matrix.rows), count);
}

/* Stores the sums and returns a bit for each lane that needs redoing. */
INLINE unsigned settle(enum column_method method, bool f32, const struct column_lanes *lanes,
                       size_t rows, vec *sums)
{
    if (method == COLUMN_ORDERED) {
        *sums = lanes->high;
        return vec_unequal(*sums, *sums);
    }
    if (method == COLUMN_EXTENDED) {
        *sums = lanes->high + (0 - lanes->excess);
        vec rounded = f32 ? vec_round_f32(*sums) : *sums;
        return vec_unequal(rounded * 0, vec_all(0));
    }
    vec reach = column_reach(f32, lanes, rows);
    if (f32) {
        *sums = lanes->high - (0 - reach);
        return vec_unequal(vec_round_f32(*sums), vec_round_f32(lanes->high - reach));
    }
    *sums = lanes->high - (lanes->excess - reach);
    return vec_unequal(*sums, lanes->high - (lanes->excess + reach));
}

/* Sums `vectors` vectors of `count` columns each. Returns a bit for each column to redo. */
INLINE unsigned sum_tile(enum column_method method, bool f32, struct matrix matrix, size_t column,
                         size_t vectors, size_t count, void *sums)
{
    struct column_lanes lanes[TILE_VECTORS];
    UNROLLED
    for (size_t k = 0; k < vectors; k++) {
        vec values = load_values(f32, matrix.values, column + k * LANES, count);
        lanes[k] = (struct column_lanes){.high = values, .least = track_least(no_least(), values)};
    }
    for (size_t row = 1; row < matrix.rows; row++) {
        size_t start = row * matrix.stride + column;
        UNROLLED
        for (size_t k = 0; k < vectors; k++)
            add_row(method, f32, &lanes[k],
                    load_values(f32, matrix.values, start + k * LANES, count));
    }
    unsigned unsettled = 0;
    UNROLLED
    for (size_t k = 0; k < vectors; k++) {
        if (method == COLUMN_ENCLOSED) {
            store_enclosures(f32, &lanes[k], matrix, count, (double *)sums + column + k * LANES);
            continue;
        }
        vec settled;
        unsettled |= settle(method, f32, &lanes[k], matrix.rows, &settled) << (k * LANES);
        if (f32)
            vec_store_f32((float *)sums + column + k * LANES, settled, count);
        else
            vec_store_f64((double *)sums + column + k * LANES, settled, count);
    }
    return unsettled;
}

INLINE void sum_columns(enum column_method method, bool f32, const struct matrix *matrix,
                        void *sums, column_redo *redo)
{
    struct matrix copy = *matrix; /* stays in registers across the stores */
    for (size_t column = 0, width; column < copy.columns; column += width) {
        width = copy.columns - column >= TILE ? TILE : lanes_at(column, copy.columns);
        unsigned unsettled = width == TILE
                                 ? sum_tile(method, f32, copy, column, TILE_VECTORS, LANES, sums)
                                 : sum_tile(method, f32, copy, column, 1, width, sums);
        for (; __builtin_expect(unsettled != 0, 0); unsettled &= unsettled - 1)
            redo(matrix, column + (size_t)__builtin_ctz(unsettled), sums);
    }
}
