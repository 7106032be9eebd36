#include "window.h"

struct reduction **window_slot(struct window *window, uint64_t number)
{
    size_t capacity = window->capacity > 0 ? window->capacity : 2;
    while (number - window->first >= capacity)
        capacity *= 2;
    if (capacity > window->capacity) {
        struct reduction **slots = resize(NULL, capacity, sizeof(struct reduction *));
        for (uint64_t i = 0, each = window->first; i < capacity; i++, each++)
            slots[each & (capacity - 1)] =
                i < window->capacity ? window->slots[each & (window->capacity - 1)] : NULL;
        free(window->slots);
        window->slots = slots;
        window->capacity = capacity;
    }
    return &window->slots[number & (capacity - 1)];
}

struct reduction *window_pop(struct window *window)
{
    struct reduction **slot = window_slot(window, window->first), *front = *slot;
    *slot = NULL;
    window->first++;
    return front;
}

void window_clear(struct window *window)
{
    for (size_t i = 0; i < window->capacity; i++)
        reduction_free(window->slots[i]);
    free(window->slots);
    window->slots = NULL;
    window->capacity = 0;
}

void window_free(void *window)
{
    window_clear(window);
    free(window);
}
