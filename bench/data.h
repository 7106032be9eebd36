/* Seeded random operands. */
#ifndef BENCH_DATA_H
#define BENCH_DATA_H

#include "job.h"

#include <stdint.h>

/* Bits, so that a row can name several. */
enum data_kind {
    UNIFORM = 1 << 0,
    SPREAD_25 = 1 << 1,
    SPREAD_450 = 1 << 2,
    UNALIGNED = 1 << 3,
    ZEROS = 1 << 4,
    INTEGERS = 1 << 5,
    SPIKE = 1 << 6,
    CANCEL_0 = 1 << 7,
    CANCEL_25 = 1 << 8,
    CANCEL_450 = 1 << 9,
    TIE = 1 << 10
};

/* Different inputs of one shape: as many as stay in cache, or else one. */
struct pool {
    struct input first;
    size_t count, pitch;
    void *memory; /* for free */
};

const char *data_name(enum data_kind kind);
struct pool make_pool(const struct job *job, size_t rows, size_t n, enum data_kind kind,
                      uint64_t seed);

static inline struct input pool_input(const struct pool *pool, size_t index)
{
    struct input in = pool->first;
    in.x = (const char *)in.x + index * pool->pitch;
    in.y = (const char *)in.y + index * pool->pitch;
    return in;
}

/* Knuth's MMIX generator: cheap enough for a timed loop. Only its high half is random enough. */
static inline uint32_t random_word(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

static inline size_t random_below(uint64_t *state, size_t limit)
{
    return random_word(state) * limit >> 32;
}

#endif
