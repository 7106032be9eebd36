/* Contestants in the field jobs. Those in Fortran are in intrinsics.F90. */
#include "fields.h"
#include "contestant.h"

void fortran_job(int job, bool intrinsic, int n, int rows, const double *a, const float *a32,
                 const int32_t *integers, const double *b, const int32_t *mask, double *r,
                 float *r32, int32_t *least, int64_t *at);
void fortran_prefix_sum(int n, const double *terms, double *sums);

static void describe(samesum_array *array, const struct field_job *field, samesum_type type,
                     const void *data, const struct input *in)
{
    int64_t n = (int64_t)in->n;
    *array = samesum_array_of(type, data, 2, (int64_t[]){(int64_t)in->rows, n});
    if (field->part == INTERIOR)
        *array = samesum_array_interior(*array, (int64_t[]){1, 1});
    else if (field->part == ODD)
        *array = samesum_array_slice(*array, 1, 0, (n + 1) / 2, 2);
}

static void call_c(const struct contestant *self, const struct input *in, void *result)
{
    const struct field_job *field = self->context;
    samesum_array x, y, mask;
    describe(&x, field, field->type, in->x, in);
    if (field->op == SAMESUM_OP_DOT || field->extras == WEIGHTED)
        describe(&y, field, field->type, in->y, in);
    if (field->extras != BARE) {
        describe(&mask, field, SAMESUM_I32, sea_mask(in), in);
        x.mask = &mask;
    }
    x.weights = field->extras == WEIGHTED ? &y : NULL;
    samesum_array_reduce(field->op, &x, field->op == SAMESUM_OP_DOT ? &y : NULL,
                         field->dim ? SAMESUM_ALONG(2 - field->dim) : SAMESUM_WHOLE, result);
}

static void call_fortran(const struct contestant *self, const struct input *in, void *result)
{
    const struct field_job *field = self->context;
    fortran_job(field->number, self->role == PLAIN, (int)in->n, (int)in->rows, in->x, in->x, in->x,
                in->y, sea_mask(in), result, result, result, result);
}

static void call_prefix(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    fortran_prefix_sum((int)in->n, in->x, result);
}

void enter_fields(void)
{
    enter(PREFIX_F64, (struct contestant){"Fortran", SUBJECT, .call = call_prefix});
    for (enum job_id job = 0; job < JOB_COUNT; job++) {
        const struct field_job *field = field_of(&jobs[job]);
        if (!field)
            continue;
        enter(job, (struct contestant){"samesum", SUBJECT, field->fortran ? call_fortran : call_c,
                                       .context = field});
        enter(job, (struct contestant){"gfortran", PLAIN, call_fortran, .context = field});
    }
}
