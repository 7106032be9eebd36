/* Quotients of totals, for means. */
#ifndef SAMESUM_QUOTIENT_H
#define SAMESUM_QUOTIENT_H

#include "core/exact.h"
#include "kernel/enclosure.h"

/* The exact quotient, fit for samesum_private_format_write at this precision. NaN if the divisor is
 * zero; otherwise special values divide as in IEEE 754. */
struct number ssum_exact_quotient(const int64_t *dividend, const int64_t *divisor,
                                  struct layout layout, int precision);

/* Needs the default floating-point settings. With a = a1 + a2 and b = b1 + b2 normalised, and
 * q = a1 / b1 rounded, a1 - q b1 is exact and a / b = q + (a1 - q b1 + a2 - q b2) / b. The second
 * term is below 2^-51 q, and its five roundings and b1 in place of b move it by under 2^-101 q.
 * True values within 2 ra of a and 2 rb <= |b| / 8 of b move the quotient by under
 * 2.3 (ra + |q| rb) / |b|. Sizes from 2^-400 to 2^400 keep underflow far below those. */
INLINE struct enclosure enclosure_quotient(struct enclosure a, struct enclosure b)
{
    double a_low, b_low, lost;
    double a_high = two_sum(a.high, a.low, &a_low), b_high = two_sum(b.high, b.low, &b_low);
    double a_size = fabs(a_high), b_size = fabs(b_high);
    if (!(a_size >= 0x1p-400 && a_size <= 0x1p400 && b_size >= 0x1p-400 && b_size <= 0x1p400 &&
          16 * b.radius <= b_size))
        return (struct enclosure){0, 0, INFINITY};
    double high = a_high / b_high;
    double rest = two_sum(fma(-high, b_high, a_high), a_low, &lost) - high * b_low;
    double low = rest / b_high;
    /* Means of a few terms often lie on a tie, which only a radius of zero can settle. */
    bool exact = a.radius == 0 && b.radius == 0 && b_low == 0 && lost == 0 &&
                 (rest == 0 || (fabs(rest) >= 0x1p-500 && fma(-low, b_high, rest) == 0));
    double radius = 2 * (a.radius + fabs(high) * b.radius) / b_size + fabs(high) * 0x1p-100;
    return (struct enclosure){high, low, exact ? 0 : radius};
}

#endif
