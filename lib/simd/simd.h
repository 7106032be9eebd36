/* What each instruction set's header provides.
 *
 * vec holds LANES doubles and bits holds LANES int64_t. C's operators work on both.
 *
 * vec_all(value)                 value in every lane
 * vec_load_f64, vec_load_f32     the first count lanes, 1 <= count <= LANES; the rest are +0
 * vec_store_f64, vec_store_f32   likewise; neither touches memory past count
 * vec_round_f32(a)               each lane rounded to binary32
 * vec_fma(a, b, c)               a b + c with one rounding; needed only if SIMD_HAS_FMA
 * vec_swap(a, distance)          lane i takes lane i ^ distance
 * vec_unequal(a, b)              bit i is set if lane i differs or is NaN
 * bits_upper(a, b)               unsigned, at least the larger; exact in the high 32 bits
 * bits_lower(a, b)               unsigned, at most the smaller; exact in the high 32 bits
 * bits_keep_if_less(a, b, kept)  signed, a < b ? kept : 0
 * bits_count_equal(count, a, b)  count + (a == b)
 * peak_of_pair(a, b)             a summary of magnitudes; bits_upper merges summaries
 * peak_unpack(peak)              magnitudes whose largest exponent is the largest summarised;
 *                                a NaN, and its partner in the pair, may be left out */
#ifndef SAMESUM_SIMD_H
#define SAMESUM_SIMD_H

#include <stddef.h>
#include <stdint.h>

/* Kernels take constant flags and are specialised by inlining. Under nvcc they are GPU code. */
#ifdef __CUDACC__
#define INLINE static __device__ __forceinline__
#else
#define INLINE static inline __attribute__((always_inline, unused))
#endif

/* The same bits as another type. */
#define PUN(from_type, to_type, value)                                                             \
    ((union {                                                                                      \
         from_type from;                                                                           \
         to_type to;                                                                               \
     }){.from = (value)}                                                                           \
         .to)

#endif
