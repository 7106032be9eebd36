/* Sets of structures that begin with a 64-bit key. */
#ifndef SAMESUM_TRACE_KEYED_H
#define SAMESUM_TRACE_KEYED_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Starts zeroed. */
struct keyed_set {
    void *root;
    uint64_t count;
};

static inline int compare_keys(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void *ssum_keyed_find(const struct keyed_set *set, uint64_t key);

/* Returns the set's copy of the item, or NULL if memory runs out. */
void *ssum_keyed_add(struct keyed_set *set, const void *item, size_t size);

void ssum_keyed_free(struct keyed_set *set, void (*free_item)(void *));

#endif
