#include "bits.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t ulps_between(double a, double b)
{
    uint64_t i = bits_of(fabs(a)), j = bits_of(fabs(b));
    if ((a < 0) != (b < 0))
        return i + j;
    return i > j ? i - j : j - i;
}

struct decimal decimal_of(double value)
{
    struct decimal decimal;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(decimal.text, sizeof decimal.text, "%.*g", digits, value);
        if (strtod(decimal.text, NULL) == value)
            break;
    }
    return decimal;
}
