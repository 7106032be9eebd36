/* Sums of one real type, REAL, carried as WIDE from one direction to the next. */

/* Adds a row to the sums: that of `node`, or else `terms`. If extended, `low` takes what is lost.
 */
INLINE void NAME(add_row)(bool extended, size_t width, const REAL *node, const WIDE *terms,
                          WIDE *restrict sums, WIDE *restrict low)
{
#pragma omp simd
    for (size_t j = 0; j < width; j++) {
        WIDE term = terms ? terms[j] : node[j], high = sums[j];
        sums[j] = high + term;
        WIDE term_part = sums[j] - high;
        if (extended)
            low[j] += (high - (sums[j] - term_part)) + (term - term_part);
    }
}

/* Sums the block of ranks that starts at `cells` and spans directions 0 to `last`. Neighbours along
 * `last` lie `step` values apart. */
// NOLINTNEXTLINE(misc-no-recursion): once for each direction
static void NAME(sum_block)(const struct walk *walk, int last, const REAL *cells, size_t step,
                            WIDE *restrict sums)
{
    size_t extent = (size_t)walk->grid->extents[last], width = walk->width;
    size_t position = (size_t)walk->grid->origin[last];
    WIDE low[TILE], terms[TILE];
#pragma omp simd
    for (size_t j = 0; j < width; j++)
        sums[j] = low[j] = -(WIDE)0; /* adding -0 changes no bit, not even of a zero */
    for (size_t coordinate = 0; coordinate < extent; coordinate++) {
        const REAL *node = cells + position * step;
        position = position + 1 < extent ? position + 1 : 0;
        if (last > 0) {
            NAME(sum_block)(walk, last - 1, node, step * extent, terms);
            if (walk->extended)
                NAME(add_row)(true, width, node, terms, sums, low);
            else
                NAME(add_row)(false, width, node, terms, sums, low);
        } else if (walk->extended) {
            NAME(add_row)(true, width, node, NULL, sums, low);
        } else {
            NAME(add_row)(false, width, node, NULL, sums, low);
        }
    }
    bool rounds = walk->grid->rounds_each_direction;
#pragma omp simd
    for (size_t j = 0; j < width; j++)
        sums[j] = rounds ? (REAL)(sums[j] + low[j]) : sums[j] + low[j];
}

static void NAME(sum_grid)(struct walk walk, struct matrix matrix, void *results)
{
    for (size_t first = 0; first < matrix.columns; first += TILE) {
        const REAL *cells = (const REAL *)matrix.values + first;
        WIDE sums[TILE];
        walk.width = matrix.columns - first < TILE ? matrix.columns - first : TILE;
        NAME(sum_block)(&walk, walk.grid->directions - 1, cells, matrix.stride, sums);
        for (size_t j = 0; j < walk.width; j++) {
            REAL sum = (REAL)sums[j], *result = (REAL *)results + first + j;
            *result = sum != sum ? (REAL)NAN : sum;
            if (walk.extended && sum * 0 != 0)
                samesum_private_sum_columns(
                    walk.format, COLUMN_EXACT,
                    &(struct matrix){cells + j, matrix.rows, 1, matrix.stride}, result);
        }
    }
}

#undef REAL
#undef WIDE
#undef NAME
