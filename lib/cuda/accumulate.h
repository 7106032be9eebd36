/* The exact pass. Each thread holds its sum as a few doubles that it never rounds. What does not
 * fit goes to the block's accumulator, in shared memory, and that to the grid's. */
#include "walk.h"

#define EXACT_SUM_IS_SHARED

/* Integer addition commutes, so the order in which threads arrive changes nothing. */
INLINE void exact_bump(int64_t *word, int64_t amount)
{
    if (amount != 0)
        atomicAdd((unsigned long long *)word, (unsigned long long)amount);
}

/* The host keeps a launch too short to need a carry. */
#define exact_raise_load(sum, layout, load) ((void)0)

#include "core/acc.h"

/* Between these, the error of a product is a double, and no sum of a launch's terms overflows. */
#define SMALLEST_PRODUCT 0x1p-900
#define LARGEST_TERM 0x1p900

struct expansion {
    double levels[EXPANSION_LEVELS];
    int64_t negative_zeros;
};

struct thread_sum {
    struct expansion own;
    int64_t *block_words;
};

/* These two are rare and long, so they stay out of the unrolled loop. */
static __device__ __attribute__((noinline)) void spill(int64_t *words, double value)
{
    exact_add_value(words, ACC_LAYOUT, format_read(BINARY64, &value));
}

static __device__ __attribute__((noinline)) void add_extreme(int64_t *words, double x, double y)
{
    exact_add(words, ACC_LAYOUT,
              number_product(format_read(BINARY64, &x), format_read(BINARY64, &y)), 1);
}

INLINE void absorb(struct thread_sum *sum, double value, int first_level)
{
    for (int level = first_level; level < EXPANSION_LEVELS; level++) {
        sum->own.levels[level] = two_sum(sum->own.levels[level], value, &value);
        if (value == 0)
            return;
    }
    spill(sum->block_words, value);
}

INLINE void add_exactly(enum job job, void *state, double x, double y)
{
    struct thread_sum *sum = (struct thread_sum *)state;
    y = job_has_products(job) ? y : 1;
    double term = x * y;
    if (term == 0 && (x == 0 || y == 0)) {
        sum->own.negative_zeros += signbit(term) != 0;
    } else if (fabs(term) <= LARGEST_TERM &&
               (!job_has_wide_terms(job) || fabs(term) >= SMALLEST_PRODUCT)) {
        absorb(sum, term, 0);
        if (job_has_wide_terms(job))
            absorb(sum, fma(x, y, -term), 1);
    } else {
        add_extreme(sum->block_words, x, y);
    }
}

/* Threads' sums all fall on the same few digits, where atomic additions would queue. */
INLINE void merge_threads(struct thread_sum *sum)
{
    __shared__ struct expansion handed[MOST_THREADS];
    for (unsigned live = blockDim.x; live > 1; live = lower_half(live)) {
        if (hands_over(live))
            handed[threadIdx.x] = sum->own;
        __syncthreads();
        if (threadIdx.x + lower_half(live) < live) {
            const struct expansion *other = &handed[threadIdx.x + lower_half(live)];
            for (int level = 0; level < EXPANSION_LEVELS; level++)
                absorb(sum, other->levels[level], 0);
            sum->own.negative_zeros += other->negative_zeros;
        }
    }
}

INLINE void accumulate_block(enum job job, struct launch launch)
{
    __shared__ int64_t words[ACC_WORDS];
    for (unsigned i = threadIdx.x; i < ACC_WORDS; i += blockDim.x)
        words[i] = 0;
    __syncthreads();
    struct thread_sum sum = {{{0}, 0}, words};
    walk_terms(job, launch, add_exactly, &sum);
    merge_threads(&sum);
    if (threadIdx.x == 0) {
        for (int level = 0; level < EXPANSION_LEVELS; level++)
            spill(words, sum.own.levels[level]);
        exact_bump(&words[WORD_NEGATIVE_ZEROS], sum.own.negative_zeros);
    }
    __syncthreads();
    for (unsigned i = threadIdx.x; i < ACC_WORDS; i += blockDim.x)
        exact_bump((int64_t *)launch.output + i, words[i]);
}
