/* Seeded random numbers. POSIX fixes the sequence of nrand48, so they are the same everywhere. */
#ifndef CLI_RANDOM_H
#define CLI_RANDOM_H

#include <stdint.h>
#include <stdlib.h>

struct random {
    unsigned short state[3];
};

/* Nearby states give related sequences, so the seed and the stream are scrambled first. */
static inline struct random random_start(uint32_t seed, uint64_t stream)
{
    uint64_t bits = seed;
    for (int round = 0; round < 3; round++)
        bits = ((bits ^ bits >> 29) + 1) * UINT64_C(0x9e3779b97f4a7c15) + stream;
    return (struct random){
        {(uint16_t)(bits >> 16), (uint16_t)(bits >> 32), (uint16_t)(bits >> 48)}};
}

static inline int random_below(struct random *random, int limit)
{
    return (int)((int64_t)nrand48(random->state) * limit >> 31);
}

#endif
