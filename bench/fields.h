/* Sections, masks, dimensions and extrema, from C and from Fortran. */
#ifndef BENCH_FIELDS_H
#define BENCH_FIELDS_H

#include "job.h"

#include <samesum.h>

struct field_job {
    int number; /* in field_jobs.inc */
    bool fortran;
    samesum_type type;
    samesum_op op;
    enum { ALL, INTERIOR, ODD } part;       /* a, a(2:n-1, 2:rows-1) or a(::2, :) */
    enum { BARE, MASKED, WEIGHTED } extras; /* weights come with a mask */
    int dim;
};

/* NULL for other jobs. */
const struct field_job *field_of(const struct job *job);

/* A land mask of rows x n, in stretches. Valid until a call with another size. */
const int32_t *sea_mask(const struct input *in);

size_t field_result_size(const struct job *job, const struct input *in);
void field_reference(const struct job *job, const struct input *in, void *result);

#endif
