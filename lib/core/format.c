#include "format.h"

enum { WIDE_BITS = 128 };

static void format_store(struct format format, uint128 word, void *value)
{
    if (format.size == sizeof(uint32_t))
        memcpy(value, &(uint32_t){(uint32_t)word}, sizeof(uint32_t));
    else if (format.size == sizeof(uint64_t))
        memcpy(value, &(uint64_t){(uint64_t)word}, sizeof(uint64_t));
    else
        memcpy(value, &word, sizeof word);
}

/* significand / 2^dropped, rounded to nearest with ties to even; dropped >= 2. */
static uint128 shift_rounded(uint128 significand, int dropped)
{
    if (dropped > WIDE_BITS)
        return 0;
    uint128 with_half = significand >> (dropped - 1);
    bool above_half = with_half << (dropped - 1) != significand;
    uint128 kept = with_half >> 1;
    return kept + ((with_half & 1) && (above_half || (kept & 1)));
}

void samesum_private_format_write(struct format format, struct number number, void *value)
{
    uint128 leading_bit = (uint128)1 << (format.precision - 1);
    uint128 significand = 0;
    int field = 0;
    if (number.kind == NUMBER_FINITE && number.significand != 0) {
        int unit = number.exponent + WIDE_BITS - format.precision;
        if (unit < format_lowest_exponent(format))
            unit = format_lowest_exponent(format);
        significand = shift_rounded(number.significand, unit - number.exponent);
        if (significand == 2 * leading_bit) {
            significand = leading_bit;
            unit++;
        }
        if (significand >= leading_bit)
            field = unit - format_lowest_exponent(format) + 1;
    }
    if (number.kind != NUMBER_FINITE || field >= format_special_field(format)) {
        field = format_special_field(format);
        significand = number.kind == NUMBER_NAN ? leading_bit | leading_bit >> 1 : leading_bit;
    }
    if (!format.stores_leading_bit)
        significand &= leading_bit - 1;
    bool negative = number.negative && number.kind != NUMBER_NAN;
    uint128 head = (uint128)negative << format.exponent_bits | (unsigned)field;
    format_store(format, head << format_fraction_bits(format) | significand, value);
}
