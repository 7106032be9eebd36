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

static uint64_t column_major_position(const struct shape *shape, uint64_t position)
{
    if (!shape->row_major)
        return position;
    uint64_t transposed = 0;
    for (size_t axis = shape->rank; axis-- > 0; position /= shape->extents[axis])
        transposed = transposed * shape->extents[axis] + position % shape->extents[axis];
    return transposed;
}

static bool sort_entries(struct pairs_side *side)
{
    struct reader *reader = &side->reader;
    side->is_sorted = true;
    size_t capacity = 0;
    for (struct entry entry; reader_next(reader, &entry);) {
        if (side->sorted_count == capacity) {
            capacity = 2 * capacity + 1024;
            struct entry *grown = reallocarray(side->sorted, capacity, sizeof entry);
            if (!grown)
                return input_fail(&reader->input, "out of memory to sort entries by position");
            side->sorted = grown;
        }
        entry.position = column_major_position(&reader->shape, entry.position);
        side->sorted[side->sorted_count++] = entry;
    }
    if (!side->sorted)
        return !input_failed(&reader->input);
    qsort(side->sorted, side->sorted_count, sizeof *side->sorted, compare_positions);
    for (size_t i = 1; i < side->sorted_count; i++) {
        const struct entry *entry = &side->sorted[i];
        if (entry->position == entry[-1].position)
            return input_fail_file(
                &reader->input, "row %" PRIu64 ", column %" PRIu64 " is given twice",
                entry_row(&reader->shape, entry) + 1, entry_column(&reader->shape, entry) + 1);
    }
    return !input_failed(&reader->input);
}

static void advance(struct pairs_side *side)
{
    if (!side->is_sorted) {
        side->has_head = reader_next(&side->reader, &side->head);
        return;
    }
    side->has_head = side->taken < side->sorted_count;
    if (side->has_head)
        side->head = side->sorted[side->taken++];
}

struct outline {
    char text[SHAPE_MAX_RANK * sizeof " x 18446744073709551615"];
};

/* "2 x 3", without the extents that are 1. Empty for a vector, whichever way it lies. */
static struct outline outline_of(const struct shape *shape)
{
    struct outline outline = {""};
    char *end = outline.text;
    for (size_t axis = 0; axis < shape->rank; axis++)
        if (shape->extents[axis] != 1)
            end += sprintf(end, "%s%" PRIu64, *outline.text ? " x " : "", shape->extents[axis]);
    if (!strchr(outline.text, 'x'))
        *outline.text = '\0';
    return outline;
}

/* The lengths of vectors are compared at the end. */
static bool prepare(struct pairs_side *side, const struct reader *other)
{
    const struct shape *shape = &side->reader.shape;
    struct outline outline = outline_of(shape);
    if (*outline.text && strcmp(outline.text, outline_of(&other->shape).text) != 0)
        return input_fail_file(&side->reader.input,
                               "a %s array pairs only with one of the same shape, which %s is not",
                               outline.text, other->input.name);
    bool transposed = *outline.text && shape->row_major && !other->shape.row_major;
    if ((shape->scattered || transposed) && !sort_entries(side))
        return false;
    advance(side);
    return true;
}

bool pairs_open(struct pairs *pairs, char *const paths[2], const struct reader_options options[2])
{
    struct pairs_side *x = &pairs->sides[0], *y = &pairs->sides[1];
    memset(pairs, 0, sizeof *pairs);
    return reader_open_with(&x->reader, paths[0], &options[0]) &&
           reader_open_with(&y->reader, paths[1], &options[1]) && prepare(x, &y->reader) &&
           prepare(y, &x->reader) && !pairs_error(pairs);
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

/* False if the value there is missing, which is not the same as the zero of a sparse matrix. */
static bool take(struct pairs_side *side, uint64_t position, struct entry *entry)
{
    if (head_position(side) != position) {
        *entry = (struct entry){.position = position};
        return side->reader.shape.scattered;
    }
    *entry = side->head;
    advance(side);
    return true;
}

static uint64_t length(const struct pairs_side *side)
{
    return side->reader.shape.rows * side->reader.shape.columns;
}

bool pairs_next(struct pairs *pairs, struct entry *x, struct entry *y)
{
    struct pairs_side *a = &pairs->sides[0], *b = &pairs->sides[1];
    while (!pairs_error(pairs) && (a->has_head || b->has_head)) {
        uint64_t position = head_position(head_position(a) < head_position(b) ? a : b);
        bool has_x = take(a, position, x), has_y = take(b, position, y);
        if (has_x && has_y)
            return true;
    }
    return !pairs_error(pairs) && length(a) != length(b) &&
           input_fail_file(&a->reader.input,
                           "length %" PRIu64 " differs from length %" PRIu64 " of %s", length(a),
                           length(b), b->reader.input.name);
}

const char *pairs_error(const struct pairs *pairs)
{
    const char *error = reader_error(&pairs->sides[0].reader);
    return error ? error : reader_error(&pairs->sides[1].reader);
}
