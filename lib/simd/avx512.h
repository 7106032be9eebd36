/* AVX-512 F, DQ and VL: eight lanes. simd.h describes each operation. */
#include "simd.h"

#include <immintrin.h>

#define SIMD_NAME "avx512"
#define SIMD_HAS_FMA 1
enum { LANES = 8 };

typedef double vec __attribute__((vector_size(LANES * sizeof(double))));
typedef int64_t bits __attribute__((vector_size(sizeof(vec))));

INLINE vec vec_all(double value)
{
    return _mm512_set1_pd(value);
}

INLINE __mmask8 first_lanes(size_t count)
{
    return (__mmask8)((1U << count) - 1);
}

INLINE vec vec_load_f64(const double *from, size_t count)
{
    return _mm512_maskz_loadu_pd(first_lanes(count), from);
}

INLINE vec vec_load_f32(const float *from, size_t count)
{
    return _mm512_cvtps_pd(_mm256_maskz_loadu_ps(first_lanes(count), from));
}

INLINE void vec_store_f64(double *to, vec a, size_t count)
{
    _mm512_mask_storeu_pd(to, first_lanes(count), a);
}

INLINE void vec_store_f32(float *to, vec a, size_t count)
{
    _mm256_mask_storeu_ps(to, first_lanes(count), _mm512_cvtpd_ps(a));
}

INLINE vec vec_round_f32(vec a)
{
    return _mm512_cvtps_pd(_mm512_cvtpd_ps(a));
}

INLINE vec vec_fma(vec a, vec b, vec c)
{
    return _mm512_fmadd_pd(a, b, c);
}

INLINE vec vec_swap(vec a, int distance)
{
    return distance == 4   ? _mm512_shuffle_f64x2(a, a, _MM_SHUFFLE(1, 0, 3, 2))
           : distance == 2 ? _mm512_permutex_pd(a, _MM_SHUFFLE(1, 0, 3, 2))
                           : _mm512_permute_pd(a, 0x55);
}

INLINE unsigned vec_unequal(vec a, vec b)
{
    return _mm512_cmp_pd_mask(a, b, _CMP_NEQ_UQ);
}

INLINE bits bits_upper(bits a, bits b)
{
    return (bits)_mm512_max_epu32((__m512i)a, (__m512i)b);
}

INLINE bits bits_lower(bits a, bits b)
{
    return (bits)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

INLINE bits bits_keep_if_less(bits a, bits b, bits kept)
{
    return (bits)_mm512_maskz_mov_epi64(_mm512_cmplt_epi64_mask((__m512i)a, (__m512i)b),
                                        (__m512i)kept);
}

INLINE bits bits_count_equal(bits count, bits a, bits b)
{
    return (bits)_mm512_mask_mov_epi64(
        (__m512i)count, _mm512_cmpeq_epi64_mask((__m512i)a, (__m512i)b), (__m512i)(count + 1));
}

INLINE bits peak_of_pair(vec a, vec b)
{
    enum { LARGER_MAGNITUDE_WITHOUT_SIGN = 0xb };
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" /* in GCC's own macro, at -O0 */
    return (bits)_mm512_range_pd(a, b, LARGER_MAGNITUDE_WITHOUT_SIGN);
#pragma GCC diagnostic pop
}

INLINE bits peak_unpack(bits peak)
{
    return peak;
}
