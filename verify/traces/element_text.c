/* A trace may hold types that this machine lacks, so no C floating-point type is used. */
#include "element_text.h"

#include "support.h"
#include "trace/values.h"

#include <inttypes.h>
#include <mpfr.h>

/* For a finite number. Subnormals are normalised. */
static char *hexadecimal(struct number number)
{
    const char *sign = number.negative ? "-" : "";
    if (number.significand == 0)
        return text_printf("%s0x0p+0", sign);
    int exponent = number.exponent + 127;
    for (; !(number.significand >> 127); number.significand <<= 1)
        exponent--;
    char digits[34] = ".", *end = digits + 1;
    for (uint128 rest = number.significand << 1; rest; rest <<= 4)
        *end++ = "0123456789abcdef"[rest >> 124];
    return text_printf("%s0x1%sp%+d", sign, digits[1] ? digits : "", exponent);
}

static char *decimal(const char *hex, int precision)
{
    char text[64];
    mpfr_t value;
    mpfr_init2(value, precision);
    mpfr_set_str(value, hex, 0, MPFR_RNDN);
    int digits = 2 + precision * 30103 / 100000; /* enough to read back: log10(2) is 0.30103 */
    mpfr_snprintf(text, sizeof text, "%.*Rg", digits, value);
    mpfr_clear(value);
    return copy_text(text);
}

static char *real_text(enum trace_real real, const unsigned char *stored, enum notation notation)
{
    struct format format = trace_real_format(real);
    uint128 word = trace_load(stored, trace_real_bytes(real));
    struct number number = format_read(format, real == TRACE_F32   ? &(uint32_t){(uint32_t)word}
                                               : real == TRACE_F64 ? &(uint64_t){(uint64_t)word}
                                                                   : (void *)&word);
    const char *sign = number.negative ? "-" : "";
    if (number.kind == NUMBER_NAN && notation == HEXADECIMAL) /* with the payload's low bits */
        return text_printf("%snan(%#" PRIx64 ")", sign,
                           (uint64_t)(word % ((uint128)1 << (format.precision - 1))));
    if (number.kind != NUMBER_FINITE)
        return text_printf("%s%s", sign, number.kind == NUMBER_NAN ? "nan" : "inf");
    char *hex = hexadecimal(number);
    if (notation == HEXADECIMAL)
        return hex;
    char *text = decimal(hex, format.precision);
    free(hex);
    return text;
}

char *element_text(struct trace_type type, const unsigned char *stored, enum notation notation)
{
    char *first = real_text(type.real, stored, notation);
    if (type.shape == TRACE_REAL)
        return first;
    stored += trace_real_bytes(type.real);
    char *second = type.shape == TRACE_INT_LOCATED
                       ? text_printf("%" PRId32, (int32_t)trace_load(stored, 4))
                       : real_text(type.real, stored, notation);
    char *text = text_printf(type.shape == TRACE_COMPLEX ? "(%s, %s)" : "%s at %s", first, second);
    free(first);
    free(second);
    return text;
}
