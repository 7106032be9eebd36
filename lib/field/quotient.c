/* Long division, one bit at a time. */
#include "quotient.h"

/* A magnitude of `count` digits, least first, whose top bit is set; times 2^exponent. */
struct magnitude {
    int count, exponent;
    uint32_t digits[EXACT_MAX_WORDS];
};

/* For a finite sum that is not zero. */
static void take_magnitude(const int64_t *sum, struct layout layout, bool negative,
                           struct magnitude *magnitude)
{
    int64_t carried[EXACT_MAX_WORDS];
    int first = WORD_DIGITS, end = layout.words;
    while (sum[first] == 0)
        first++;
    while (sum[end - 1] == 0)
        end--;
    int64_t *digits = carried + WORD_DIGITS;
    int count = end - first + 1;
    for (int i = 0; i < count; i++)
        digits[i] = i == count - 1 ? 0 : negative ? -sum[first + i] : sum[first + i];
    samesum_private_exact_carry(carried, (struct layout){0, WORD_DIGITS + count});
    while (digits[count - 1] == 0)
        count--;
    int shift = __builtin_clz((uint32_t)digits[count - 1]);
    for (int i = 0; i < count; i++) {
        uint64_t pair = (uint64_t)digits[i] << DIGIT_BITS | (uint64_t)(i > 0 ? digits[i - 1] : 0);
        magnitude->digits[i] = (uint32_t)(pair << shift >> DIGIT_BITS);
    }
    magnitude->count = count;
    magnitude->exponent = layout.lowest + (first - WORD_DIGITS) * DIGIT_BITS - shift;
}

/* Appends zeros at the low end, and one spare digit at the top. */
static void pad(struct magnitude *magnitude, int count)
{
    int zeros = count - magnitude->count;
    memmove(magnitude->digits + zeros, magnitude->digits,
            (size_t)magnitude->count * sizeof(uint32_t));
    memset(magnitude->digits, 0, (size_t)zeros * sizeof(uint32_t));
    magnitude->digits[count] = 0;
    magnitude->count = count + 1;
    magnitude->exponent -= zeros * DIGIT_BITS;
}

/* Subtracts the divisor if it fits, doubles what is left, and returns whether it fitted. */
static bool divide_step(struct magnitude *rest, const struct magnitude *divisor)
{
    int top = rest->count - 1;
    while (top > 0 && rest->digits[top] == divisor->digits[top])
        top--;
    bool fits = rest->digits[top] >= divisor->digits[top];
    int64_t carry = 0;
    for (int i = 0; i < rest->count; i++) {
        carry += 2 * ((int64_t)rest->digits[i] - (int64_t)fits * divisor->digits[i]);
        rest->digits[i] = (uint32_t)carry;
        carry >>= DIGIT_BITS;
    }
    return fits;
}

struct number ssum_exact_quotient(const int64_t *dividend, const int64_t *divisor,
                                  struct layout layout, int precision)
{
    struct number a = samesum_private_exact_value(dividend, layout);
    struct number b = samesum_private_exact_value(divisor, layout);
    if (a.kind == NUMBER_NAN || b.kind == NUMBER_NAN ||
        (b.kind == NUMBER_FINITE ? b.significand == 0 : a.kind == NUMBER_INFINITE))
        return (struct number){.kind = NUMBER_NAN};
    struct number quotient = {.kind = a.kind, .negative = a.negative != b.negative};
    if (a.significand == 0 || b.kind == NUMBER_INFINITE)
        return quotient;

    struct magnitude rest, unit;
    take_magnitude(dividend, layout, a.negative, &rest);
    take_magnitude(divisor, layout, b.negative, &unit);
    int count = rest.count > unit.count ? rest.count : unit.count;
    pad(&rest, count);
    pad(&unit, count);
    /* The digits' ratio lies between 1/2 and 2. One bit past the precision decides the rounding,
     * along with whether anything is left. */
    int exponent = rest.exponent - unit.exponent + 1;
    for (; quotient.significand >> precision == 0; exponent--)
        quotient.significand = quotient.significand << 1 | divide_step(&rest, &unit);
    bool inexact = false;
    for (int i = 0; i < rest.count; i++)
        inexact |= rest.digits[i] != 0;
    int shift = 127 - precision;
    quotient.significand = quotient.significand << shift | inexact;
    quotient.exponent = exponent - shift;
    return quotient;
}
