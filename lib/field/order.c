/* The order of elements of every type, and merging extremes by it. */
#include "extrema.h"

__extension__ typedef __int128 int128;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

INLINE int64_t read_integer(const void *value, size_t size)
{
    union {
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
    } word;
    memcpy(&word, value, size);
    return size == 1 ? word.i8 : size == 2 ? word.i16 : size == 4 ? word.i32 : word.i64;
}

INLINE int sign_position(struct format format)
{
    return format_fraction_bits(format) + format.exponent_bits;
}

INLINE uint128 infinity_bits(struct format format)
{
    uint128 leading_bit = (uint128)format.stores_leading_bit << (format.precision - 1);
    return (uint128)format_special_field(format) << format_fraction_bits(format) | leading_bit;
}

/* A key in the manner of the kernels. */
INLINE int128 real_key(samesum_op op, struct format format, const void *value)
{
    uint128 word = format_load(format, value), sign = (uint128)1 << sign_position(format);
    int128 size = (int128)(word & (sign - 1));
    if (size > (int128)infinity_bits(format))
        return (int128)(sign - 1);
    if (((word & sign) != 0) == seeks_greatest(op))
        return size;
    return is_location(op) ? -size : ~size;
}

INLINE int compare_reals(samesum_op op, struct format format, const void *a, const void *b)
{
    int128 a_key = real_key(op, format, a), b_key = real_key(op, format, b);
    return COMPARE(a_key, b_key);
}

static int compare_strings(size_t unit, size_t size, const char *a, const char *b)
{
    if (unit == 1)
        return size > 0 ? memcmp(a, b, size) : 0;
    for (size_t i = 0; i < size; i += unit) {
        uint32_t a_code = (uint32_t)read_integer(a + i, unit);
        uint32_t b_code = (uint32_t)read_integer(b + i, unit);
        if (a_code != b_code)
            return COMPARE(a_code, b_code);
    }
    return 0;
}

int ssum_compare_elements(samesum_op op, const struct type_facts *type, size_t size, const void *a,
                          const void *b)
{
    if (type->family == FAMILY_REAL) /* constant formats are much quicker */
        return type->format.stores_leading_bit
                   ? compare_reals(op, (struct format){X87_FIELDS}, a, b)
               : is_wider_than_double(type)
                   ? compare_reals(op, (struct format){BINARY128_FIELDS}, a, b)
                   : compare_reals(op, type->format, a, b);
    const void *first = seeks_greatest(op) ? b : a, *second = seeks_greatest(op) ? a : b;
    if (type->family == FAMILY_STRING)
        return compare_strings(type->unit, size, first, second);
    return COMPARE(read_integer(first, size), read_integer(second, size));
}

static void store_real(const struct outcome *outcome, const void *value, void *result)
{
    struct format format = outcome->type->format;
    struct number number = {.significand = ~(uint128)0 << (128 - format.precision),
                            .exponent = (1 << (format.exponent_bits - 1)) - 128,
                            .negative = seeks_greatest(outcome->op)};
    if (value) {
        number = format_read(format, value);
        uint64_t high = (uint64_t)(number.significand >> 64), low = (uint64_t)number.significand;
        int shift = high ? __builtin_clzll(high) : low ? 64 + __builtin_clzll(low) : 0;
        number.significand <<= shift;
        number.exponent -= shift;
    }
    samesum_private_format_write(format, number, result);
}

void ssum_store_extreme_value(const struct outcome *outcome, const void *value, void *result)
{
    size_t size = outcome->element_size;
    bool greatest = seeks_greatest(outcome->op);
    if (outcome->type->family == FAMILY_REAL) {
        store_real(outcome, value, result);
    } else if (size > 0 && value) {
        memcpy(result, value, size);
    } else if (size > 0) {
        memset(result, greatest ? 0 : UINT8_MAX, size);
        size_t top = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? size - 1 : 0;
        if (outcome->type->family == FAMILY_INTEGER)
            ((uint8_t *)result)[top] ^= 0x80;
    }
}

void samesum_private_extreme_merge(struct extreme *extreme, const struct extreme *other)
{
    size_t subscripts = extreme->subscripts;
    int order = COMPARE(extreme->found, other->found);
    if (extreme->found && other->found)
        order = ssum_compare_elements(extreme->op, samesum_private_type_facts(extreme->type),
                                      extreme->element_size, other->tail + subscripts,
                                      extreme->tail + subscripts);
    for (size_t i = 0; order == 0 && i < subscripts; i++)
        order = COMPARE(other->tail[i], extreme->tail[i]);
    if (order < 0) {
        extreme->found = other->found;
        memcpy(extreme->tail, other->tail, subscripts * sizeof(int64_t) + extreme->element_size);
    }
}

void samesum_private_extreme_store(const struct outcome *outcome, size_t result,
                                   const struct extreme *extreme)
{
    /* The tail starts with the location, or with the value if there is none. */
    if (outcome->size > 0)
        memcpy(outcome->results + result * outcome->size, extreme->tail, outcome->size);
}
