/* Deals a launch's terms out to its threads. */
#ifndef SAMESUM_CUDA_WALK_H
#define SAMESUM_CUDA_WALK_H

#include "kernels.h"

/* y is x unless the job is a dot. */
typedef void term_adder(enum job job, void *state, double x, double y);

/* Floats stay narrow until they are added, which saves registers. */
struct factors {
    union either_float x, y;
};

INLINE struct factors load_factors(enum job job, struct launch launch, size_t i)
{
    struct factors loaded;
    if (job_is_f32(job)) {
        loaded.x.f32 = ((const float *)launch.x)[i];
        loaded.y.f32 = job_reads_y(job) ? ((const float *)launch.y)[i] : loaded.x.f32;
    } else {
        loaded.x.f64 = ((const double *)launch.x)[i];
        loaded.y.f64 = job_reads_y(job) ? ((const double *)launch.y)[i] : loaded.x.f64;
    }
    return loaded;
}

INLINE void add_factors(enum job job, struct factors term, term_adder *add, void *state)
{
    if (job_is_f32(job))
        add(job, state, term.x.f32, term.y.f32);
    else
        add(job, state, term.x.f64, term.y.f64);
}

/* Blocks take whole tiles in turn, and all threads share what is left. Neighbouring threads load
 * neighbouring elements, so loads coalesce however the arrays are aligned. */
INLINE void walk_terms(enum job job, struct launch launch, term_adder *add, void *state)
{
    enum { DEEPEST = BYTES_IN_FLIGHT / sizeof(float) };
    const size_t depth = BYTES_IN_FLIGHT / job_element_size(job) / (job_reads_y(job) ? 2 : 1);
    size_t width = blockDim.x, tile = depth * width, first = blockIdx.x * tile;
    for (; first + tile <= launch.n; first += gridDim.x * tile) {
        struct factors terms[DEEPEST];
        for (size_t k = 0; k < depth; k++)
            terms[k] = load_factors(job, launch, first + k * width + threadIdx.x);
        for (size_t k = 0; k < depth; k++)
            add_factors(job, terms[k], add, state);
    }
    size_t i = launch.n - launch.n % tile + blockIdx.x * width + threadIdx.x;
    for (; i < launch.n; i += gridDim.x * width)
        add_factors(job, load_factors(job, launch, i), add, state);
}

/* Blocks merge in rounds: of `live` threads, the upper half hands its sums to the lower half. Each
 * thread hands over once, so a round needs one barrier. */
INLINE unsigned lower_half(unsigned live)
{
    return (live + 1) / 2;
}

INLINE bool hands_over(unsigned live)
{
    return lower_half(live) <= threadIdx.x && threadIdx.x < live;
}

#endif
