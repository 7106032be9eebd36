/* Doubles compared and printed without losing a bit. */
#ifndef CLI_BITS_H
#define CLI_BITS_H

#include <stdint.h>
#include <string.h>

static inline uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_of(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The number of steps from one finite double to another. The two zeros are the same point. */
uint64_t ulps_between(double a, double b);

struct decimal {
    char text[sizeof "-1.2345678901234567e-308"];
};

/* The fewest of 15, 16 or 17 significant digits that read back as the same double. */
struct decimal decimal_of(double value);

#endif
