/* What this process holds. */
#ifndef USAGE_H
#define USAGE_H

#include <stdint.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

struct usage {
    int64_t heap;         /* bytes allocated and not freed */
    int64_t shared;       /* bytes in shared mappings */
    int64_t named_shared; /* those of them in files that would outlast the process */
    int64_t boards;       /* samesum's shared mappings */
    int64_t peak;         /* the most bytes ever resident */
    int64_t descriptors;
};

struct usage usage_now(void);

/* Prints the largest growth on any rank, which must not exceed the limit. Collective. */
void assert_growth(const char *what, int64_t before, int64_t after, int64_t limit);

#endif
