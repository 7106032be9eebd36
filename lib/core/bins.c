#include "bins.h"

enum { FRACTION_BITS = DBL_MANT_DIG - 1 };
#define LEADING_BIT (UINT64_C(1) << FRACTION_BITS)

static void clear_fields(struct bins *bins, int first, int end)
{
    if (first >= end)
        return;
    size_t bytes = (size_t)(end - first) * sizeof *bins->significands;
    memset(bins->significands + first, 0, bytes);
    memset(bins->significands + BIN_FIELDS + first, 0, bytes);
}

static void cover_fields(struct bins *bins, int first, int end)
{
    if (bins->first == bins->end) {
        bins->first = bins->end = first;
        clear_fields(bins, 0, 1);
    }
    clear_fields(bins, first, bins->first);
    clear_fields(bins, bins->end, end);
    bins->first = first < bins->first ? first : bins->first;
    bins->end = end > bins->end ? end : bins->end;
}

static __attribute__((noinline, cold)) void spill(samesum_acc *acc, uint64_t bin)
{
    int field = (int)(bin % BIN_FIELDS);
    if (field != 0)
        exact_add_scaled(acc->private_words, ACC_LAYOUT, bin < BIN_FIELDS ? 1 : -1,
                         format_unit_exponent(BINARY64, field) + 64);
}

/* Giving every value a leading bit keeps the loop short. That is wrong only for zeros and
 * subnormals, so their bins are never read, and subnormals are added apart. */
void ssum_bins_add(struct bins *bins, samesum_acc *acc, const double *x, size_t n,
                   struct survey survey)
{
    cover_fields(bins, survey.bottom == 0 ? 1 : survey.bottom, survey.top + 1);
#pragma GCC unroll 4
    for (size_t i = 0; i < n; i++) {
        uint64_t word = (uint64_t)format_load(BINARY64, x + i);
        uint64_t bin = word >> FRACTION_BITS;
        uint64_t significand = (word & (LEADING_BIT - 1)) | LEADING_BIT;
        if (__builtin_add_overflow(bins->significands[bin], significand, &bins->significands[bin]))
            spill(acc, bin);
    }
    for (size_t i = 0; survey.bottom == 0 && i < n; i++) {
        struct number value = format_read(BINARY64, x + i);
        if (value.significand < LEADING_BIT)
            exact_add_value(acc->private_words, ACC_LAYOUT, value);
    }
}

void ssum_bins_drain(const struct bins *bins, samesum_acc *acc)
{
    /* Each group of fields is totalled in registers; the total stays below 2^(64 + GROUP). */
    enum { GROUP = 32 };
    __extension__ typedef __int128 int128;
    for (int first = bins->first; first < bins->end; first += GROUP) {
        int128 total = 0;
        for (int field = bins->end - first < GROUP ? bins->end : first + GROUP; field-- > first;)
            total = 2 * total + bins->significands[field] - bins->significands[BIN_FIELDS + field];
        struct number value = {.significand = (uint128)(total < 0 ? -total : total),
                               .exponent = format_unit_exponent(BINARY64, first),
                               .negative = total < 0};
        exact_add_value(acc->private_words, ACC_LAYOUT, value);
    }
}
