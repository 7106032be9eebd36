/* Portable C: one lane. simd.h describes each operation. */
#include "simd.h"

#include <math.h>

#define SIMD_NAME "scalar"
/* A software fma is far slower than splitting the factors. */
#ifdef FP_FAST_FMA
#define SIMD_HAS_FMA 1
#else
#define SIMD_HAS_FMA 0
#endif
enum { LANES = 1 };

typedef double vec;
typedef int64_t bits;

INLINE vec vec_all(double value)
{
    return value;
}

INLINE vec vec_load_f64(const double *from, size_t count)
{
    (void)count;
    return *from;
}

INLINE vec vec_load_f32(const float *from, size_t count)
{
    (void)count;
    return *from;
}

INLINE void vec_store_f64(double *to, vec a, size_t count)
{
    (void)count;
    *to = a;
}

INLINE void vec_store_f32(float *to, vec a, size_t count)
{
    (void)count;
    *to = (float)a;
}

INLINE vec vec_round_f32(vec a)
{
    return (float)a;
}

INLINE vec vec_fma(vec a, vec b, vec c)
{
    return fma(a, b, c);
}

INLINE vec vec_swap(vec a, int distance)
{
    (void)distance;
    return a;
}

INLINE unsigned vec_unequal(vec a, vec b)
{
    return a != b;
}

INLINE bits bits_upper(bits a, bits b)
{
    return (uint64_t)a > (uint64_t)b ? a : b;
}

INLINE bits bits_lower(bits a, bits b)
{
    return (uint64_t)a < (uint64_t)b ? a : b;
}

INLINE bits bits_keep_if_less(bits a, bits b, bits kept)
{
    return a < b ? kept : 0;
}

INLINE bits bits_count_equal(bits count, bits a, bits b)
{
    return count + (a == b);
}

INLINE bits peak_of_pair(vec a, vec b)
{
    return PUN(vec, bits, fabs(a) > fabs(b) ? fabs(a) : fabs(b));
}

INLINE bits peak_unpack(bits peak)
{
    return peak;
}
