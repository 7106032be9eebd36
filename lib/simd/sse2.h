/* SSE2, which every x86-64 has: two lanes and no FMA. simd.h describes each operation. */
#include "simd.h"

#include <emmintrin.h>

#define SIMD_NAME "sse2"
#define SIMD_HAS_FMA 0
enum { LANES = 2 };

typedef double vec __attribute__((vector_size(LANES * sizeof(double))));
typedef int64_t bits __attribute__((vector_size(sizeof(vec))));

INLINE vec vec_all(double value)
{
    return _mm_set1_pd(value);
}

INLINE vec vec_load_f64(const double *from, size_t count)
{
    return count == LANES ? _mm_loadu_pd(from) : _mm_load_sd(from);
}

INLINE vec vec_load_f32(const float *from, size_t count)
{
    return _mm_cvtps_pd(count == LANES ? (__m128)_mm_loadu_si64(from) : _mm_load_ss(from));
}

INLINE void vec_store_f64(double *to, vec a, size_t count)
{
    if (count == LANES)
        _mm_storeu_pd(to, a);
    else
        _mm_store_sd(to, a);
}

INLINE void vec_store_f32(float *to, vec a, size_t count)
{
    if (count == LANES)
        _mm_storeu_si64(to, (__m128i)_mm_cvtpd_ps(a));
    else
        _mm_store_ss(to, _mm_cvtpd_ps(a));
}

INLINE vec vec_round_f32(vec a)
{
    return _mm_cvtps_pd(_mm_cvtpd_ps(a));
}

INLINE vec vec_fma(vec a, vec b, vec c)
{
    return (vec){__builtin_fma(a[0], b[0], c[0]), __builtin_fma(a[1], b[1], c[1])};
}

INLINE vec vec_swap(vec a, int distance)
{
    (void)distance;
    return _mm_shuffle_pd(a, a, 1);
}

INLINE unsigned vec_unequal(vec a, vec b)
{
    return (unsigned)_mm_movemask_pd(_mm_cmpneq_pd(a, b));
}

/* The bits in which a differs from b, in the 32-bit words where a is above b. */
INLINE bits difference_where_above(bits a, bits b)
{
    bits signs = (bits)_mm_set1_epi32(INT32_MIN);
    return (a ^ b) & (bits)_mm_cmpgt_epi32((__m128i)(a ^ signs), (__m128i)(b ^ signs));
}

INLINE bits bits_upper(bits a, bits b)
{
    return b ^ difference_where_above(a, b);
}

INLINE bits bits_lower(bits a, bits b)
{
    return a ^ difference_where_above(a, b);
}

/* Where the signs agree the difference cannot overflow, and elsewhere the sign of a decides. */
INLINE bits bits_keep_if_less(bits a, bits b, bits kept)
{
    bits less = (~(a ^ b) & (bits)_mm_sub_epi64((__m128i)a, (__m128i)b)) | (a & ~b);
    return kept &
           (bits)_mm_srai_epi32(_mm_shuffle_epi32((__m128i)less, _MM_SHUFFLE(3, 3, 1, 1)), 31);
}

INLINE bits bits_count_equal(bits count, bits a, bits b)
{
    __m128i halves = _mm_cmpeq_epi32((__m128i)a, (__m128i)b);
    return count - (bits)(halves & _mm_shuffle_epi32(halves, _MM_SHUFFLE(2, 3, 0, 1)));
}

INLINE bits peak_of_pair(vec a, vec b)
{
    return (bits)_mm_max_pd((vec)((bits)a & INT64_MAX), (vec)((bits)b & INT64_MAX));
}

INLINE bits peak_unpack(bits peak)
{
    return peak;
}
