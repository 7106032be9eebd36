/* The key kernels of one type. Integer arithmetic only, so floating-point settings do not matter.
 *
 * Define WORD, a signed integer of the type's size; WORD_MAX; INFINITE, the bits of +inf or 0 for
 * an integer type; and NAME(stem). */
#include "tile_load.h"

typedef WORD __attribute__((may_alias)) NAME(element);

INLINE WORD NAME(lesser)(WORD a, WORD b)
{
    return a < b ? a : b;
}

/* A row of a tile, and how to read it. `pitch` and `masked` are constants where that pays. */
struct NAME(row) {
    const NAME(element) * values;
    const int32_t *mask;
    ptrdiff_t pitch;
    bool masked;
    WORD reversed, equal_zeros;
};

INLINE struct NAME(row)
    NAME(row_of)(struct tile tile, size_t row, bool adjacent, bool masked, struct key_rule rule)
{
    return (struct NAME(row)){(const void *)strip_row(tile.values, row),
                              mask_row(tile, masked, row),
                              adjacent ? 1 : tile.values.step / (ptrdiff_t)sizeof(WORD),
                              masked,
                              (WORD)rule.reversed,
                              (WORD)rule.equal_zeros};
}

INLINE WORD NAME(key)(struct NAME(row) row, size_t j)
{
    WORD word = row.values[(ptrdiff_t)j * row.pitch], key = word ^ row.reversed;
    if (INFINITE) {
        WORD size = word & WORD_MAX, negative = key < 0 ? -1 : 0;
        key = (WORD)((size ^ negative) - (negative & row.equal_zeros));
        key = size > INFINITE ? WORD_MAX - 1 : key;
    }
    return row.masked && row.mask[j] == 0 ? WORD_MAX : key;
}

/* The two halves of a row make two streams, which halves the chain of dependent steps. */
INLINE int64_t NAME(least_as)(struct tile tile, bool adjacent, bool masked, struct key_rule rule)
{
    WORD least = WORD_MAX;
    size_t half = tile.width / (2 * TILE_KEY_GROUP) * TILE_KEY_GROUP;
    for (size_t i = 0; i < tile.rows; i++) {
        struct NAME(row) row = NAME(row_of)(tile, i, adjacent, masked, rule);
#pragma omp simd reduction(min : least)
        for (size_t j = 0; j < half; j++)
            least = NAME(lesser)(least, NAME(lesser)(NAME(key)(row, j), NAME(key)(row, half + j)));
#pragma omp simd reduction(min : least)
        for (size_t j = 2 * half; j < tile.width; j++)
            least = NAME(lesser)(least, NAME(key)(row, j));
    }
    return least;
}

static int64_t NAME(least)(const struct tile *tile, struct key_rule rule)
{
    bool adjacent = tile->values.step == sizeof(WORD);
    if (tile->mask.data)
        return adjacent ? NAME(least_as)(*tile, true, true, rule)
                        : NAME(least_as)(*tile, false, true, rule);
    return adjacent ? NAME(least_as)(*tile, true, false, rule)
                    : NAME(least_as)(*tile, false, false, rule);
}

/* Looks at single elements only within the stretch that holds the key. */
static size_t NAME(find)(const struct tile *tile, struct key_rule rule, int64_t key)
{
    bool masked = tile->mask.data != NULL;
    for (size_t i = 0;; i++) {
        struct NAME(row) row = NAME(row_of)(*tile, i, false, masked, rule);
        size_t j = 0;
        for (; j + TILE_KEY_STRETCH < tile->width; j += TILE_KEY_STRETCH) {
            struct tile stretch = {TILE_KEY_STRETCH, 1, tile->values, tile->mask};
            stretch.values.data = (const void *)(row.values + (ptrdiff_t)j * row.pitch);
            stretch.mask.data = masked ? (const void *)(row.mask + j) : NULL;
            if (NAME(least)(&stretch, rule) == key)
                break;
        }
        for (; j < tile->width; j++)
            if (NAME(key)(row, j) == key)
                return i * tile->width + j;
    }
}

INLINE void NAME(lower_as)(struct tile tile, bool adjacent, bool masked, struct key_rule rule,
                           int64_t *least, int64_t *rows, int64_t first_row)
{
    for (size_t i = 0; i < tile.rows; i++) {
        struct NAME(row) row = NAME(row_of)(tile, i, adjacent, masked, rule);
#pragma omp simd
        for (size_t j = 0; j < tile.width; j++) {
            int64_t key = NAME(key)(row, j), lower = -(int64_t)(key < least[j]);
            least[j] ^= (least[j] ^ key) & lower;
            rows[j] ^= (rows[j] ^ (first_row + (int64_t)i)) & lower;
        }
    }
}

static void NAME(lower_columns)(const struct tile *tile, struct key_rule rule, int64_t *least,
                                int64_t *rows, int64_t first_row)
{
    UNROLLED
    for (int variant = 0; variant < 4; variant++) {
        bool adjacent = variant & 1, masked = variant & 2;
        if (adjacent == (tile->values.step == sizeof(WORD)) && masked == (tile->mask.data != NULL))
            NAME(lower_as)(*tile, adjacent, masked, rule, least, rows, first_row);
    }
}

#undef WORD
#undef WORD_MAX
#undef INFINITE
#undef NAME
