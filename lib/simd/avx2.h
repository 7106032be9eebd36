/* AVX2 with FMA: four lanes. simd.h describes each operation. */
#include "simd.h"

#include <immintrin.h>

#define SIMD_NAME "avx2"
#define SIMD_HAS_FMA 1
enum { LANES = 4 };

typedef double vec __attribute__((vector_size(LANES * sizeof(double))));
typedef int64_t bits __attribute__((vector_size(sizeof(vec))));

INLINE vec vec_all(double value)
{
    return _mm256_set1_pd(value);
}

INLINE __m128i first_lanes(size_t count)
{
    return _mm_cmpgt_epi32(_mm_set1_epi32((int)count), _mm_setr_epi32(0, 1, 2, 3));
}

INLINE vec vec_load_f64(const double *from, size_t count)
{
    return count == LANES ? _mm256_loadu_pd(from)
                          : _mm256_maskload_pd(from, _mm256_cvtepi32_epi64(first_lanes(count)));
}

INLINE vec vec_load_f32(const float *from, size_t count)
{
    return _mm256_cvtps_pd(count == LANES ? _mm_loadu_ps(from)
                                          : _mm_maskload_ps(from, first_lanes(count)));
}

INLINE void vec_store_f64(double *to, vec a, size_t count)
{
    if (count == LANES)
        _mm256_storeu_pd(to, a);
    else
        _mm256_maskstore_pd(to, _mm256_cvtepi32_epi64(first_lanes(count)), a);
}

INLINE void vec_store_f32(float *to, vec a, size_t count)
{
    if (count == LANES)
        _mm_storeu_ps(to, _mm256_cvtpd_ps(a));
    else
        _mm_maskstore_ps(to, first_lanes(count), _mm256_cvtpd_ps(a));
}

INLINE vec vec_round_f32(vec a)
{
    return _mm256_cvtps_pd(_mm256_cvtpd_ps(a));
}

INLINE vec vec_fma(vec a, vec b, vec c)
{
    return _mm256_fmadd_pd(a, b, c);
}

INLINE vec vec_swap(vec a, int distance)
{
    return distance == 2 ? _mm256_permute2f128_pd(a, a, 1) : _mm256_permute_pd(a, 5);
}

INLINE unsigned vec_unequal(vec a, vec b)
{
    return (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_NEQ_UQ));
}

INLINE bits bits_upper(bits a, bits b)
{
    return (bits)_mm256_max_epu32((__m256i)a, (__m256i)b);
}

INLINE bits bits_lower(bits a, bits b)
{
    return (bits)_mm256_min_epu32((__m256i)a, (__m256i)b);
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
    __m256 high_words = _mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(3, 1, 3, 1));
    return (bits)_mm256_and_si256((__m256i)high_words, _mm256_set1_epi32(INT32_MAX));
}

INLINE bits peak_unpack(bits peak)
{
    return bits_upper(peak, (bits)_mm256_slli_epi64((__m256i)peak, 32));
}
