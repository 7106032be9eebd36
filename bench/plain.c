#include "plain.h"

#include <stdint.h>
#include <tgmath.h>

#if defined __AVX512F__
#define VECTOR_BYTES 64
#elif defined __AVX__
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#define INLINE static inline __attribute__((always_inline))

enum {
    ACCUMULATORS = 8,
    WORTH_ALIGNING = 512 /* elements; below this, split loads cost less than a scalar prologue */
};

enum term { VALUE, MAGNITUDE, PRODUCT };

const int plain_vector_bits = 8 * VECTOR_BYTES;

#define REAL double
#define TYPED(name) name##_f64
#include "plain_body.h"

#define REAL float
#define TYPED(name) name##_f32
#include "plain_body.h"

void split_products(const double *x, const double *y, size_t n, double *restrict halves)
{
    for (size_t i = 0; i < n; i++) {
        halves[i] = x[i] * y[i];
        halves[n + i] = fma(x[i], y[i], -halves[i]);
    }
}
