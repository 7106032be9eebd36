/* AArch64 NEON: two lanes. simd.h describes each operation. */
#include "simd.h"

#include <arm_neon.h>

#define SIMD_NAME "neon"
#define SIMD_HAS_FMA 1
enum { LANES = 2 };

typedef double vec __attribute__((vector_size(LANES * sizeof(double))));
typedef int64_t bits __attribute__((vector_size(sizeof(vec))));

INLINE vec vec_all(double value)
{
    return vdupq_n_f64(value);
}

INLINE vec vec_load_f64(const double *from, size_t count)
{
    return count == LANES ? (vec)vld1q_f64(from) : (vec){*from, 0};
}

INLINE vec vec_load_f32(const float *from, size_t count)
{
    return count == LANES ? (vec)vcvt_f64_f32(vld1_f32(from)) : (vec){*from, 0};
}

INLINE void vec_store_f64(double *to, vec a, size_t count)
{
    if (count == LANES)
        vst1q_f64(to, a);
    else
        *to = a[0];
}

INLINE void vec_store_f32(float *to, vec a, size_t count)
{
    if (count == LANES)
        vst1_f32(to, vcvt_f32_f64(a));
    else
        *to = (float)a[0];
}

INLINE vec vec_round_f32(vec a)
{
    return vcvt_f64_f32(vcvt_f32_f64(a));
}

INLINE vec vec_fma(vec a, vec b, vec c)
{
    return vfmaq_f64(c, a, b);
}

INLINE vec vec_swap(vec a, int distance)
{
    (void)distance;
    return vextq_f64(a, a, 1);
}

INLINE unsigned vec_unequal(vec a, vec b)
{
    return (unsigned)vaddvq_s64((bits)(a != b) & (bits){1, 2});
}

INLINE bits bits_upper(bits a, bits b)
{
    return (bits)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE bits bits_lower(bits a, bits b)
{
    return (bits)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE bits bits_keep_if_less(bits a, bits b, bits kept)
{
    return kept & (a < b);
}

INLINE bits bits_count_equal(bits count, bits a, bits b)
{
    return count - (a == b);
}

/* The high words of both vectors share one register. */
INLINE bits peak_of_pair(vec a, vec b)
{
    return (bits)(vuzp2q_u32((uint32x4_t)a, (uint32x4_t)b) & INT32_MAX);
}

INLINE bits peak_unpack(bits peak)
{
    return bits_upper(peak, (bits)vshlq_n_u64((uint64x2_t)peak, 32));
}
