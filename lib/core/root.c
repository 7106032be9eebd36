#include "format.h"

/* A root that lies on a rounding boundary is even and so is its square, so an odd stand-in for a
 * longer square falls on the same side of every boundary. */
struct number ssum_number_root(struct number square)
{
    bool zero = square.kind == NUMBER_FINITE && square.significand == 0;
    if (square.negative && !zero)
        square.kind = NUMBER_NAN;
    if (square.kind != NUMBER_FINITE || zero)
        return square;
    if (square.exponent % 2 != 0) {
        square.significand = square.significand >> 1 | (square.significand & 1);
        square.exponent++;
    }
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 63; bit != 0; bit >>= 1)
        root |= (uint128)(root | bit) * (root | bit) <= square.significand ? bit : 0;
    bool inexact = (uint128)root * root != square.significand;
    return (struct number){.significand = (uint128)root << 64 | inexact,
                           .exponent = square.exponent / 2 - 64};
}
