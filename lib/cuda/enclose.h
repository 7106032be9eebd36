/* The certified pass: each block encloses the total of its terms. */
#include "walk.h"

/* Above what underflow can lose: 2^-1075 for each of under 2^64 products and radii. */
#define UNDERFLOW_ALLOWANCE 0x1p-1000

/* high takes the terms, and low takes what that and the products lose. */
struct running_sum {
    double high, low;
    double drift; /* the sum of |low| after each term */
};

INLINE void add_running(enum job job, void *state, double x, double y)
{
    struct running_sum *sum = (struct running_sum *)state;
    double term = job_has_products(job) ? x * y : x, lost;
    sum->high = two_sum(sum->high, term, &lost);
    if (job_has_wide_terms(job))
        lost += fma(x, y, -term);
    /* With u = 2^-53, this errs by at most u |low|. The line above errs by at most u |lost|, where
     * |lost| <= |low before| + (1 + u) |low|. In all that is under 4u drift. */
    sum->low += lost;
    sum->drift += fabs(sum->low);
}

INLINE void enclose_block(enum job job, struct launch launch)
{
    __shared__ struct enclosure handed[MOST_THREADS];
    struct running_sum sum = {0, 0, 0};
    walk_terms(job, launch, add_running, &sum);
    struct enclosure own = {sum.high, sum.low,
                            sum.drift == 0 ? 0 : sum.drift * 0x1p-51 + UNDERFLOW_ALLOWANCE};
    for (unsigned live = blockDim.x; live > 1; live = lower_half(live)) {
        if (hands_over(live))
            handed[threadIdx.x] = own;
        __syncthreads();
        if (threadIdx.x + lower_half(live) < live)
            own = enclosure_add(own, handed[threadIdx.x + lower_half(live)]);
    }
    /* Elsewhere a radius of zero stays, and settles ties. Terms that may all be -0 must lose it. */
    if (job_has_wide_terms(job) || own.high == 0)
        own.radius += UNDERFLOW_ALLOWANCE;
    if (threadIdx.x == 0)
        ((struct enclosure *)launch.output)[blockIdx.x] = own;
}
