#include "exact.h"

/* Leaves every digit but the last in [0, 2^32); the last takes the sign. */
static void carry_digits(int64_t *digits, int count)
{
    int64_t carry = 0;
    for (int i = 0; i < count - 1; i++) {
        carry += digits[i];
        digits[i] = (uint32_t)carry;
        carry >>= DIGIT_BITS;
    }
    digits[count - 1] += carry;
}

void samesum_private_exact_carry(int64_t *sum, struct layout layout)
{
    carry_digits(sum + WORD_DIGITS, layout.words - WORD_DIGITS);
    sum[WORD_LOAD] = 1;
}

/* The top 128 bits of carried digits that are not negative, or zero. */
static struct number leading_bits(const int64_t *digits, int count, int lowest)
{
    int next = count - 1;
    uint128 bits = 0;
    for (; next >= 0 && bits >> (128 - DIGIT_BITS) == 0; next--)
        bits = bits << DIGIT_BITS | (uint32_t)digits[next];
    if (bits == 0)
        return (struct number){0};
    int shift =
        bits >> 64 ? __builtin_clzll((uint64_t)(bits >> 64)) : 64 + __builtin_clzll((uint64_t)bits);
    struct number value = {.significand = bits << shift,
                           .exponent = lowest + (next + 1) * DIGIT_BITS - shift};
    if (next >= 0) { /* then shift < 32 */
        uint64_t straddling = (uint64_t)digits[next] << shift;
        bool cut = (uint32_t)straddling != 0;
        while (next-- > 0)
            cut |= digits[next] != 0;
        value.significand |= straddling >> DIGIT_BITS | cut;
    }
    return value;
}

static struct number finite_value(const int64_t *digits, int count, int lowest)
{
    /* Most digits are zero, so skip them four at a time. */
    while (count >= 4 && !(digits[0] | digits[1] | digits[2] | digits[3])) {
        digits += 4;
        count -= 4;
        lowest += 4 * DIGIT_BITS;
    }
    while (count >= 4 &&
           !(digits[count - 1] | digits[count - 2] | digits[count - 3] | digits[count - 4]))
        count -= 4;
    int64_t carried[EXACT_MAX_WORDS];
    memcpy(carried, digits, (size_t)count * sizeof *digits);
    carried[count++] = 0;
    carry_digits(carried, count);
    bool negative = carried[count - 1] < 0;
    if (negative) {
        for (int i = 0; i < count; i++)
            carried[i] = -carried[i];
        carry_digits(carried, count);
    }
    struct number value = leading_bits(carried, count, lowest);
    value.negative = negative;
    return value;
}

struct number samesum_private_exact_value(const int64_t *sum, struct layout layout)
{
    /* Removing an infinity that was never added subtracts it. */
    bool up = sum[WORD_POSITIVE_INFINITIES] > 0 || sum[WORD_NEGATIVE_INFINITIES] < 0;
    bool down = sum[WORD_NEGATIVE_INFINITIES] > 0 || sum[WORD_POSITIVE_INFINITIES] < 0;
    if (sum[WORD_NANS] != 0 || (up && down))
        return (struct number){.kind = NUMBER_NAN};
    if (up || down)
        return (struct number){.kind = NUMBER_INFINITE, .negative = down};
    struct number value =
        finite_value(sum + WORD_DIGITS, layout.words - WORD_DIGITS, layout.lowest);
    if (value.significand == 0)
        value.negative = sum[WORD_TERMS] > 0 && sum[WORD_TERMS] == sum[WORD_NEGATIVE_ZEROS];
    return value;
}
