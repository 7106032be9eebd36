#include "format.h"

#include "number.h"

bool format_real(struct input *input, const char *field, double *value)
{
    const char *refusal = number_parse_real(field, value);
    return !refusal || input_fail_field(input, field, refusal);
}

bool format_count(struct input *input, const char *field, uint64_t *value)
{
    const char *refusal = number_parse_count(field, value);
    return !refusal || input_fail_field(input, field, refusal);
}

bool format_add_extent(struct reader *reader, uint64_t extent)
{
    struct shape *shape = &reader->shape;
    if (shape->rank == SHAPE_MAX_RANK)
        return input_fail(&reader->input, "more than %d dimensions", SHAPE_MAX_RANK);
    shape->declared = true;
    shape->extents[shape->rank++] = extent;
    shape->rows = shape->extents[0];
    uint64_t cells;
    if (shape->rank > 1 && (__builtin_mul_overflow(shape->columns, extent, &shape->columns) ||
                            __builtin_mul_overflow(shape->rows, shape->columns, &cells)))
        return input_fail(&reader->input, "an array of 2^64 cells or more is too large");
    return true;
}
