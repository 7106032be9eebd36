/* Sets of structures that begin with a 64-bit key. */
#ifndef SAMESUM_TRACE_KEYED_H
#define SAMESUM_TRACE_KEYED_H

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct keyed_set {
    void *root;
    uint64_t count;
};

static inline int compare_keys(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static inline void *keyed_find(const struct keyed_set *set, uint64_t key)
{
    void *const *found = tfind(&key, &set->root, compare_keys);
    return found ? *found : NULL;
}

/* Returns the set's copy of the item, or NULL if memory runs out. */
static inline void *keyed_add(struct keyed_set *set, const void *item, size_t size)
{
    void *copy = malloc(size);
    if (!copy || !tsearch(memcpy(copy, item, size), &set->root, compare_keys)) {
        free(copy);
        return NULL;
    }
    set->count++;
    return copy;
}

#endif
