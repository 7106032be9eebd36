/* Walks over a task's elements a tile at a time, in one of three ways. A line is the elements of
 * one result, and fills whole tiles. Or each row, or each column, of a tile is another result's. */
#ifndef SAMESUM_WALK_H
#define SAMESUM_WALK_H

#include "core/dispatch.h"
#include "task.h"

#include <stdalign.h>
#include <stdlib.h>

/* In bytes, from each operand's first element. */
struct place {
    int64_t offsets[OPERANDS];
};

/* A tile of every operand. */
struct patch {
    size_t width, rows;
    struct place place;
    const struct axis *across, *down;
};

/* Moves on by `index` elements of the box. */
INLINE struct place advance(struct place place, const struct box *box, size_t index)
{
    for (const struct axis *axis = box->axes; index > 0; axis++) {
        size_t extent = (size_t)axis->extent, rest = index < extent ? 0 : index / extent;
        for (int operand = 0; operand < OPERANDS; operand++)
            place.offsets[operand] += (int64_t)(index - rest * extent) * axis->strides[operand];
        index = rest;
    }
    return place;
}

INLINE struct place place_of_result(const struct task *task, size_t result)
{
    return advance((struct place){{0}}, &task->kept, result);
}

/* Elements from index to the end of its row. */
INLINE size_t left_on_axis(const struct axis *axis, size_t index)
{
    size_t extent = (size_t)axis->extent;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): an axis that is walked is not empty
    return extent - (index < extent ? index : index % extent);
}

/* The elements of a line from `first` on, in order: at most `most`, and none from `end` on. */
INLINE struct patch line_patch(const struct task *task, struct place line, size_t first, size_t end,
                               size_t most)
{
    const struct axis *axes = task->reduced.axes;
    most = smaller(most, end - first);
    struct patch patch = {smaller(left_on_axis(&axes[0], first), most), 1,
                          advance(line, &task->reduced, first), &axes[0], &axes[1]};
    if (patch.width == (size_t)axes[0].extent && 2 * patch.width <= most)
        patch.rows = smaller(most / patch.width, left_on_axis(&axes[1], first / patch.width));
    return patch;
}

/* How many results from `first` on make one set of columns. */
INLINE size_t columns_at(const struct task *task, size_t first, size_t end)
{
    return smaller(smaller(left_on_axis(task->kept.axes, first), end - first), TILE_COLUMNS);
}

INLINE struct patch column_patch(const struct task *task, struct place columns, size_t width,
                                 size_t row)
{
    const struct axis *down = task->reduced.axes;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there is at least one column
    return (struct patch){width, smaller(left_on_axis(down, row), TILE_ELEMENTS / width),
                          advance(columns, &task->reduced, row), task->kept.axes, down};
}

static inline bool lines_are_rows(const struct task *task)
{
    return task->reduced.rank == 1 && task->reduced.count > 0 &&
           task->reduced.count <= TILE_ELEMENTS;
}

/* The lines of results from `first` on, if lines are rows. */
INLINE struct patch rows_patch(const struct task *task, size_t first, size_t end)
{
    size_t width = task->reduced.count;
    return (struct patch){width, smaller(columns_at(task, first, end), TILE_ELEMENTS / width),
                          place_of_result(task, first), task->reduced.axes, task->kept.axes};
}

/* Columns follow memory if neighbouring results lie closer than neighbouring terms. They also
 * share the set-up that lines shorter than `short_line` could not repay. */
static inline bool prefers_columns(const struct task *task, size_t short_line)
{
    enum { FEWEST_COLUMNS = 4 };
    const struct axis *across = task->kept.axes, *down = task->reduced.axes;
    return across->extent >= FEWEST_COLUMNS &&
           (labs(across->strides[OPERAND_X]) < labs(down->strides[OPERAND_X]) ||
            task->reduced.count < short_line);
}

INLINE struct strip strip_of(const struct task *task, const struct patch *patch,
                             enum operand operand)
{
    return (struct strip){task->data[operand] + patch->place.offsets[operand],
                          patch->across->strides[operand], patch->down->strides[operand]};
}

struct mask_copy {
    alignas(64) int32_t truths[TILE_ELEMENTS];
};

/* The tile of x, with the mask in the form that kernels take. */
INLINE struct tile tile_of(const struct task *task, const struct patch *patch,
                           struct mask_copy *copy)
{
    struct tile tile = {patch->width, patch->rows, strip_of(task, patch, OPERAND_X), {NULL, 0, 0}};
    const struct type_facts *type = task->types[OPERAND_MASK];
    if (!type)
        return tile;
    tile.mask = strip_of(task, patch, OPERAND_MASK);
    if (type->unit != sizeof(int32_t) || tile.mask.step != sizeof(int32_t)) {
        ssum_kernels->tiles->load_mask(
            &(struct tile){.width = tile.width, .rows = tile.rows, .values = tile.mask}, type->unit,
            copy->truths);
        tile.mask = (struct strip){(const char *)copy->truths, sizeof(int32_t),
                                   (ptrdiff_t)(tile.width * sizeof(int32_t))};
    }
    return tile;
}

INLINE struct tile tile_row(const struct tile *tile, size_t index)
{
    struct tile row = *tile;
    row.rows = 1;
    row.values.data += (ptrdiff_t)index * tile->values.row_step;
    if (row.mask.data)
        row.mask.data += (ptrdiff_t)index * tile->mask.row_step;
    return row;
}

/* For the types and terms that no kernel takes. */
INLINE bool is_selected(const struct task *task, struct place place)
{
    const struct type_facts *type = task->types[OPERAND_MASK];
    if (!type)
        return true;
    const char *truth = task->data[OPERAND_MASK] + place.offsets[OPERAND_MASK];
    char any = 0;
    for (size_t byte = 0; byte < type->unit; byte++)
        any = (char)(any | truth[byte]);
    return any != 0;
}

#endif
