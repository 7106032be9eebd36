/* The operands and the correct results of the field jobs. */
#include "data.h"
#include "fields.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct field_job *field_of(const struct job *job)
{
    enum {
#define FIELD_JOB(name, ...) NUMBER_##name,
#include "field_jobs.inc"
#undef FIELD_JOB
    };
    static const struct field_job fields[JOB_COUNT] = {
#define FIELD_JOB(name, type, op, ...)                                                             \
    [C_##name] = {NUMBER_##name, false, SAMESUM_##type, SAMESUM_OP_##op, __VA_ARGS__},             \
    [FORTRAN_##name] = {NUMBER_##name, true, SAMESUM_##type, SAMESUM_OP_##op, __VA_ARGS__},
#include "field_jobs.inc"
    };
    return fields[job - jobs].op ? &fields[job - jobs] : NULL;
}

const int32_t *sea_mask(const struct input *in)
{
    enum { LONGEST_SEA = 140, LONGEST_LAND = 60 };
    static int32_t *mask;
    static size_t size;
    if (size == in->rows * in->n)
        return mask;
    free(mask);
    size = in->rows * in->n;
    mask = allocate(size * sizeof *mask);
    uint64_t state = 1;
    for (size_t i = 0, left = 0, sea = 0; i < size; i++, left--) {
        if (left == 0) {
            sea = !sea;
            left = 1 + random_below(&state, sea ? LONGEST_SEA : LONGEST_LAND);
        }
        mask[i] = (int32_t)sea;
    }
    return mask;
}

static bool locates(const struct field_job *field)
{
    return field->op == SAMESUM_OP_MINLOC || field->op == SAMESUM_OP_MAXLOC;
}

static size_t result_count(const struct field_job *field, const struct input *in)
{
    return field->dim == 0 ? 1 : field->dim == 1 ? in->rows : in->n;
}

static size_t size_of_one(const struct job *job)
{
    return !locates(field_of(job)) ? job->element_size
                                   : sizeof(int64_t) << (field_of(job)->dim == 0);
}

size_t field_result_size(const struct job *job, const struct input *in)
{
    return result_count(field_of(job), in) * size_of_one(job);
}

/* The elements that go to one result, and where the first extreme one is. */
struct selection {
    double *x, *y, extreme;
    size_t count;
    int64_t row, column;
};

static double element(samesum_type type, const void *array, size_t i)
{
    return type == SAMESUM_F64   ? ((const double *)array)[i]
           : type == SAMESUM_F32 ? (double)((const float *)array)[i]
                                 : ((const int32_t *)array)[i];
}

static void select_elements(const struct field_job *field, const struct input *in, size_t result,
                            struct selection *s)
{
    const int32_t *mask = sea_mask(in);
    size_t halo = field->part == INTERIOR, step = field->part == ODD ? 2 : 1;
    size_t top = field->dim == 1 ? result : halo, left = field->dim == 2 ? result : halo;
    size_t bottom = field->dim == 1 ? top + 1 : in->rows - halo;
    size_t right = field->dim == 2 ? left + 1 : in->n - halo;
    double sign = field->op == SAMESUM_OP_MINVAL || field->op == SAMESUM_OP_MINLOC ? 1 : -1;
    *s = (struct selection){s->x, s->y, sign * INFINITY, 0, -1, -1};
    for (size_t row = top; row < bottom; row++) {
        for (size_t column = left; column < right; column += step) {
            size_t i = row * in->n + column;
            if (field->extras != BARE && !mask[i])
                continue;
            double value = s->x[s->count] = element(field->type, in->x, i);
            s->y[s->count++] = element(field->type, in->y, i);
            if (sign * value < sign * s->extreme)
                *s = (struct selection){
                    s->x, s->y, value, s->count, (int64_t)(row - halo), (int64_t)(column - halo)};
        }
    }
}

static void store(const struct job *job, const struct selection *s, void *result)
{
    const struct field_job *field = field_of(job);
    bool sums = field->op < SAMESUM_OP_MINVAL;
    int64_t c_order[] = {s->row, s->column}, fortran_order[] = {s->column + 1, s->row + 1};
    if (locates(field))
        memcpy(result,
               field->fortran ? fortran_order + (field->dim == 2) : c_order + (field->dim == 1),
               size_of_one(job));
    else if (field->type == SAMESUM_F64)
        *(double *)result = sums ? oracle_f64(job->arithmetic, s->x, s->y, s->count) : s->extreme;
    else if (field->type == SAMESUM_F32)
        *(float *)result =
            sums ? oracle_f64_to_f32(job->arithmetic, s->x, s->y, s->count) : (float)s->extreme;
    else
        *(int32_t *)result = (int32_t)s->extreme;
}

void field_reference(const struct job *job, const struct input *in, void *result)
{
    size_t count = result_count(field_of(job), in), most = in->rows * in->n / count;
    double *values = allocate(2 * most * sizeof *values);
    struct selection selection = {.x = values, .y = values + most};
    for (size_t i = 0; i < count; i++) {
        select_elements(field_of(job), in, i, &selection);
        store(job, &selection, (char *)result + i * size_of_one(job));
    }
    free(values);
}
