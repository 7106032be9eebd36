/* IEEE arithmetic in formats of a few bits, for C++. A double holds every sum and product of two
 * such values exactly, and quotients and roots closely enough to round them again. */
#ifndef TESTS_TINY_REAL_H
#define TESTS_TINY_REAL_H

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

struct tiny_format {
    int precision, exponent_bits;
    double least_normal, least, largest;

    tiny_format(int digits = 2, int range = 2)
        : precision(digits), exponent_bits(range),
          least_normal(std::ldexp(1, 2 - (1 << (range - 1)))),
          least(std::ldexp(least_normal, 1 - digits)),
          largest(std::ldexp(2 - std::ldexp(1, 1 - digits), (1 << (range - 1)) - 1))
    {
    }

    /* To nearest with ties to even, by way of an offset whose last place is the result's. */
    double round(double exact) const
    {
        if (!std::isfinite(exact))
            return exact;
        double offset = std::max(std::fabs(exact), least_normal);
        uint64_t bits;
        std::memcpy(&bits, &offset, sizeof bits);
        bits = ((bits >> (DBL_MANT_DIG - 1)) + DBL_MANT_DIG - precision) << (DBL_MANT_DIG - 1);
        std::memcpy(&offset, &bits, sizeof bits);
        double size = std::fabs(exact) + offset - offset;
        return std::copysign(size > largest ? INFINITY : size, exact);
    }

    /* Every value, or every one with no sign. */
    std::vector<double> values(bool signs) const
    {
        std::vector<double> all = {NAN, INFINITY};
        for (double value = 0; value <= largest;
             value += std::max(least, std::ldexp(std::exp2(std::logb(value)), 1 - precision)))
            all.push_back(value);
        for (size_t i = all.size(); signs && i-- > 1;)
            all.push_back(-all[i]);
        return all;
    }
};

/* These stand for binary64 and binary32. */
static tiny_format wide, narrow;

struct wide_real {
    double value;

    wide_real() = default;

    /* The library's constants are made for 53 bits. Those near its unit roundoff, near the square
     * of that, and near underflow move to the same places in the tiny format. */
    wide_real(double constant) : value(constant)
    {
        double ratio = double(INT64_C(1) << (DBL_MANT_DIG - wide.precision));
        if (constant > 0 && constant < 0x1p-40)
            value = constant > 0x1p-80    ? constant * ratio
                    : constant > 0x1p-160 ? constant * ratio * ratio
                                          : wide.least * (1 << 3 * wide.precision);
    }

    static wide_real from(double exact)
    {
        wide_real rounded;
        rounded.value = wide.round(exact);
        return rounded;
    }
};

#define DEFINE_ARITHMETIC(symbol)                                                                  \
    static wide_real operator symbol(wide_real a, wide_real b)                                     \
    {                                                                                              \
        return wide_real::from(a.value symbol b.value);                                            \
    }
DEFINE_ARITHMETIC(+)
DEFINE_ARITHMETIC(-)
DEFINE_ARITHMETIC(*)
DEFINE_ARITHMETIC(/)

#define DEFINE_COMPARISON(symbol)                                                                  \
    inline bool operator symbol(wide_real a, wide_real b)                                          \
    {                                                                                              \
        return a.value symbol b.value;                                                             \
    }
DEFINE_COMPARISON(==)
DEFINE_COMPARISON(!=)
DEFINE_COMPARISON(<)
DEFINE_COMPARISON(<=)
DEFINE_COMPARISON(>)
DEFINE_COMPARISON(>=)

static wide_real operator-(wide_real a)
{
    return wide_real::from(-a.value);
}

static wide_real fabs(wide_real a)
{
    return wide_real::from(std::fabs(a.value));
}

static wide_real sqrt(wide_real a)
{
    return wide_real::from(std::sqrt(a.value));
}

static wide_real fma(wide_real a, wide_real b, wide_real c)
{
    return wide_real::from(a.value * b.value + c.value);
}

struct narrow_real : wide_real {
    narrow_real() = default;

    explicit narrow_real(wide_real a) : wide_real(from(narrow.round(a.value)))
    {
    }
};

#endif
