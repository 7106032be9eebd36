/* Sums of one real type, REAL, carried as WIDE from one direction to the next. */

/* The terms are those of a rank, or else sums over the directions before. */
struct NAME(row) {
    const REAL *rank;
    const WIDE *block;
};

INLINE void NAME(add_row)(const struct walk *walk, bool first, struct NAME(row) row,
                          WIDE *restrict sums, WIDE *restrict low)
{
    size_t width = walk->width;
    if (first) {
        VECTORISED
        for (size_t j = 0; j < width; j++)
            sums[j] = row.block ? row.block[j] : row.rank[j];
    } else if (!walk->extended) {
        VECTORISED
        for (size_t j = 0; j < width; j++)
            sums[j] += row.block ? row.block[j] : row.rank[j];
    } else {
        VECTORISED
        for (size_t j = 0; j < width; j++) {
            WIDE term = row.block ? row.block[j] : row.rank[j], high = sums[j];
            sums[j] = high + term;
            WIDE term_part = sums[j] - high;
            low[j] += (high - (sums[j] - term_part)) + (term - term_part);
        }
    }
}

/* Sums the block of ranks that starts at `cells` and spans directions 0 to `last`. Neighbours along
 * `last` lie `step` values apart. */
// NOLINTNEXTLINE(misc-no-recursion): once for each direction
static void NAME(sum_block)(const struct walk *walk, int last, const REAL *cells, size_t step,
                            WIDE *restrict sums)
{
    size_t extent = (size_t)walk->grid->extents[last], width = walk->width;
    size_t position = (size_t)walk->grid->origin[last], coordinate = 0;
    WIDE low[TILE], block[TILE];
    if (walk->extended)
        memset(low, 0, width * sizeof *low);
    do {
        const REAL *node = cells + position * step;
        position = position + 1 < extent ? position + 1 : 0;
        if (last > 0) {
            NAME(sum_block)(walk, last - 1, node, step * extent, block);
            NAME(add_row)(walk, coordinate == 0, (struct NAME(row)){.block = block}, sums, low);
        } else {
            NAME(add_row)(walk, coordinate == 0, (struct NAME(row)){.rank = node}, sums, low);
        }
    } while (++coordinate < extent);
    for (size_t j = 0; walk->extended && j < width; j++)
        sums[j] += low[j];
    for (size_t j = 0; walk->grid->rounds_each_direction && j < width; j++)
        sums[j] = (REAL)sums[j];
}

static void NAME(sum_grid)(struct walk walk, struct matrix matrix, void *results)
{
    for (size_t first = 0; first < matrix.columns; first += TILE) {
        const REAL *cells = (const REAL *)matrix.values + first;
        REAL *rounded = (REAL *)results + first;
        WIDE sums[TILE];
        size_t width = walk.width = matrix.columns - first < TILE ? matrix.columns - first : TILE;
        NAME(sum_block)(&walk, walk.grid->directions - 1, cells, matrix.stride, sums);
        VECTORISED
        for (size_t j = 0; j < width; j++)
            rounded[j] = sums[j] != sums[j] ? (REAL)NAN : (REAL)sums[j];
        for (size_t j = 0; walk.extended && j < width; j++)
            if (rounded[j] * 0 != 0)
                samesum_private_sum_columns(
                    walk.format, COLUMN_EXACT,
                    &(struct matrix){cells + j, matrix.rows, 1, matrix.stride}, &rounded[j]);
    }
}

#undef REAL
#undef WIDE
#undef NAME
