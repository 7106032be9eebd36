/* The digits times a truncated power of ten, accepted only if the truncation cannot matter. */
#include "decimal.h"

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

enum {
    MAX_DIGITS = 19, /* 10^19 < 2^64 */
    /* These keep every result finite and normal. */
    MIN_POWER = DBL_MIN_10_EXP,
    MAX_POWER = DBL_MAX_10_EXP - MAX_DIGITS,
    FRACTION_BITS = DBL_MANT_DIG - 1
};

/* 10^k is in [significand, significand + 2) x 2^exponent, and the significand's top bit is set. */
static struct power {
    uint64_t significand;
    int exponent;
} powers[MAX_POWER - MIN_POWER + 1];

/* Each step rounds down by a relative 2^-123 at most, so that all steps together lose far less than
 * the one unit that is lost in cutting to 64 bits. */
static void fill_powers(int step, int last)
{
    uint128 significand = (uint128)1 << 127;
    int exponent = -127;
    for (int k = 0; k != last + step; k += step) {
        powers[k - MIN_POWER] = (struct power){(uint64_t)(significand >> 64), exponent + 64};
        significand = step > 0 ? (significand >> 3) * 5 : significand / 5;
        exponent += step > 0 ? 4 : -1;
        for (; !(significand >> 127); exponent--)
            significand <<= 1;
    }
}

__attribute__((constructor)) static void prepare(void)
{
    fill_powers(+1, MAX_POWER);
    fill_powers(-1, MIN_POWER);
}

/* The bits of the double nearest to digits x 10^k, for digits > 0. */
static bool scale(uint64_t digits, long k, uint64_t *bits)
{
    if (k < MIN_POWER || k > MAX_POWER)
        return false;
    const struct power *power = &powers[k - MIN_POWER];
    int shift = __builtin_clzll(digits);
    /* The exact product is in [high, high + 3): under 2 from the power, under 1 from the cut. */
    uint64_t high = (uint64_t)((uint128)(digits << shift) * power->significand >> 64);
    int dropped = 63 - DBL_MANT_DIG + (int)(high >> 63);
    uint64_t half = UINT64_C(1) << (dropped - 1), rest = high & (2 * half - 1);
    if (half - rest < 3) /* a midpoint may be in that interval */
        return false;
    int exponent = power->exponent + 64 - shift + dropped + FRACTION_BITS;
    /* The significand's leading bit adds 1 to the exponent field, as does a carry out of it. */
    *bits = ((uint64_t)(exponent + DBL_MAX_EXP - 2) << FRACTION_BITS) + (high >> dropped) +
            (rest > half);
    return true;
}

static const char *append_digits(const char *text, uint64_t *number)
{
    uint64_t total = *number;
    for (unsigned digit; (digit = (unsigned)(*text - '0')) < 10; text++)
        total = 10 * total + digit;
    *number = total;
    return text;
}

const char *decimal_convert(const char *text, double *value)
{
    uint64_t sign = *text == '-', digits = 0, bits = 0;
    const char *start = text + (sign | (*text == '+'));
    const char *end = append_digits(start, &digits);
    long count = end - start, power = 0;
    if (*end == '.') {
        const char *fraction = end + 1;
        end = append_digits(fraction, &digits);
        power = fraction - end;
        count -= power;
    }
    if (count == 0)
        return NULL;
    for (; count > MAX_DIGITS; start++) { /* only leading zeros may be over the limit */
        if (*start != '0' && *start != '.')
            return NULL;
        count -= *start == '0';
    }
    if ((*end | 0x20) == 'e' || (*end | 0x20) == 'd') {
        bool negative = end[1] == '-';
        const char *first = end + 1 + (negative | (end[1] == '+'));
        uint64_t exponent = 0;
        end = append_digits(first, &exponent);
        if (end == first || end - first > 4)
            return NULL;
        power += negative ? -(long)exponent : (long)exponent;
    }
    if (digits > 0 && !scale(digits, power, &bits))
        return NULL;
    bits |= sign << 63;
    memcpy(value, &bits, sizeof bits);
    return end;
}
