/* A compact sum that merges in any order to the same bits: the top few digits of a fixed-point sum,
 * with no carries between them, and a bound on the rest. See papers/proofs.md, section 7. */
#ifndef SAMESUM_WINDOW_H
#define SAMESUM_WINDOW_H

#include "format.h"
#include "kernel/kernel.h"

enum { WINDOW_DIGITS = 4, WINDOW_DIGIT_BITS = 40, WINDOW_MOST_PARTS = 1 << 21 };
_Static_assert(2 * (int64_t)WINDOW_MOST_PARTS + 1 <= INT64_MAX >> WINDOW_DIGIT_BITS,
               "two digits from every part, and a carry, must not overflow");

/* Position p has the unit 2^(40 p - 1074). There is no padding. */
struct window {
    int64_t digits[WINDOW_DIGITS]; /* at positions top, top - 1, ... */
    int16_t top, bottom;           /* the highest and the lowest position that any part touched */
    int16_t radius_field;          /* of a power of two above every radius; 0 if all were 0 */
    uint16_t flags;
};

/* A part is one enclosure or one row. */
SAMESUM_API void samesum_private_window_from_parts(const struct enclosure *parts, size_t count,
                                                   struct window *windows);
SAMESUM_API void samesum_private_window_from_columns(struct format format,
                                                     const struct matrix *matrix,
                                                     struct window *windows);

/* Associative and commutative. */
SAMESUM_API void samesum_private_window_merge(const struct window *restrict from,
                                              struct window *restrict into, size_t count);

/* For windows that each hold at most `parts` parts. */
SAMESUM_API void samesum_private_window_enclose(const struct window *windows, size_t count,
                                                size_t parts, struct enclosure *totals);

/* Rounds windows of columns to binary32 or binary64 until one cannot be certified. Returns how many
 * were stored. */
SAMESUM_API size_t samesum_private_window_round(struct format format, const struct window *windows,
                                                size_t count, size_t parts, void *sums);

#endif
