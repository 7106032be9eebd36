#include "keyed.h"

#include <search.h>

void *ssum_keyed_find(const struct keyed_set *set, uint64_t key)
{
    void *const *found = tfind(&key, &set->root, compare_keys);
    return found ? *found : NULL;
}

void *ssum_keyed_add(struct keyed_set *set, const void *item, size_t size)
{
    void *copy = malloc(size);
    if (!copy || !tsearch(memcpy(copy, item, size), &set->root, compare_keys)) {
        free(copy);
        return NULL;
    }
    set->count++;
    return copy;
}

void ssum_keyed_free(struct keyed_set *set, void (*free_item)(void *))
{
    tdestroy(set->root, free_item);
}
