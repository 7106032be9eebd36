/* A run of consecutive reductions, some of which may be absent, taken from the front. */
#ifndef TRACES_WINDOW_H
#define TRACES_WINDOW_H

#include "reduction.h"

/* Starts zeroed, but for the key. */
struct window {
    uint64_t key;
    uint64_t first;  /* the number of the front */
    size_t capacity; /* 0, or a power of two */
    struct reduction **slots;
};

/* The slot of a number that is not below the front. The window grows to hold it. */
struct reduction **window_slot(struct window *window, uint64_t number);

static inline struct reduction *window_front(const struct window *window)
{
    return window->capacity > 0 ? window->slots[window->first & (window->capacity - 1)] : NULL;
}

struct reduction *window_pop(struct window *window);

/* Frees the reductions and the slots. */
void window_clear(struct window *window);

/* Clears a window that is on the heap, and frees it. */
void window_free(void *window);

#endif
