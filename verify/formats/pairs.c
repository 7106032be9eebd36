#include "pairs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int compare_positions(const void *left, const void *right)
{
    uint64_t a = ((const struct entry *)left)->position;
    uint64_t b = ((const struct entry *)right)->position;
    return (a > b) - (a < b);
}

/* For errors that belong to the whole file and not to the line last read. */
static struct input *whole_file(struct pairs_side *side)
{
    side->reader.input.line_number = 0;
    return &side->reader.input;
}

static bool sort_entries(struct pairs_side *side)
{
    struct reader *reader = &side->reader;
    side->sorted = malloc(PAIRS_MAX_SCATTERED * sizeof *side->sorted);
    if (!side->sorted)
        return input_fail(&reader->input, "out of memory");
    for (struct entry entry; reader_next(reader, &entry);) {
        if (side->sorted_count == PAIRS_MAX_SCATTERED)
            return input_fail(&reader->input,
                              "over %d entries to sort by position: store it as a general array",
                              PAIRS_MAX_SCATTERED);
        side->sorted[side->sorted_count++] = entry;
    }
    qsort(side->sorted, side->sorted_count, sizeof *side->sorted, compare_positions);
    for (size_t i = 1; i < side->sorted_count; i++) {
        uint64_t position = side->sorted[i].position, rows = reader->shape.rows;
        if (position == side->sorted[i - 1].position)
            return input_fail(whole_file(side),
                              "row %" PRIu64 ", column %" PRIu64 " is given twice",
                              position % rows + 1, position / rows + 1);
    }
    return !input_failed(&reader->input);
}

static void advance(struct pairs_side *side)
{
    if (side->sorted) {
        side->has_head = side->taken < side->sorted_count;
        if (side->has_head)
            side->head = side->sorted[side->taken];
    } else {
        side->has_head = reader_next(&side->reader, &side->head);
    }
    side->taken += side->has_head;
}

static bool is_vector(const struct shape *shape)
{
    return !shape->declared || shape->rows == 1 || shape->columns == 1;
}

/* Vectors pair whichever way they lie, and their lengths are compared at the end. */
static bool check_shapes(struct pairs_side *side, const struct pairs_side *other)
{
    const struct shape *a = &side->reader.shape, *b = &other->reader.shape;
    if (is_vector(a) || (b->declared && a->rows == b->rows && a->columns == b->columns))
        return true;
    return input_fail(whole_file(side),
                      "a %" PRIu64 " x %" PRIu64 " matrix pairs only with one of the same shape, "
                      "which %s is not",
                      a->rows, a->columns, other->reader.input.name);
}

static uint64_t length(const struct pairs_side *side)
{
    const struct shape *shape = &side->reader.shape;
    return shape->declared ? shape->rows * shape->columns : side->taken;
}

bool pairs_open(struct pairs *pairs, const char *x_path, const char *y_path)
{
    struct pairs_side *x = &pairs->sides[0], *y = &pairs->sides[1];
    memset(pairs, 0, sizeof *pairs);
    if (!reader_open(&x->reader, x_path) || !reader_open(&y->reader, y_path) ||
        !check_shapes(x, y) || !check_shapes(y, x))
        return false;
    for (struct pairs_side *side = x; side <= y; side++) {
        if (side->reader.shape.scattered && !sort_entries(side))
            return false;
        advance(side);
    }
    return !pairs_error(pairs);
}

void pairs_close(struct pairs *pairs)
{
    for (size_t i = 0; i < 2; i++) {
        free(pairs->sides[i].sorted);
        reader_close(&pairs->sides[i].reader);
    }
}

static uint64_t head_position(const struct pairs_side *side)
{
    return side->has_head ? side->head.position : UINT64_MAX;
}

static double take(struct pairs_side *side, uint64_t position)
{
    if (head_position(side) != position)
        return 0;
    double value = side->head.value;
    advance(side);
    return value;
}

bool pairs_next(struct pairs *pairs, double *x, double *y)
{
    struct pairs_side *a = &pairs->sides[0], *b = &pairs->sides[1];
    if (pairs_error(pairs))
        return false;
    if (!a->has_head && !b->has_head)
        return length(a) != length(b) &&
               input_fail(whole_file(a), "length %" PRIu64 " differs from length %" PRIu64 " of %s",
                          length(a), length(b), b->reader.input.name);
    uint64_t position = head_position(head_position(a) < head_position(b) ? a : b);
    *x = take(a, position);
    *y = take(b, position);
    return true;
}

const char *pairs_error(const struct pairs *pairs)
{
    const char *error = reader_error(&pairs->sides[0].reader);
    return error ? error : reader_error(&pairs->sides[1].reader);
}
