/* samesum's accumulator, timed from initialisation to rounding. */
#include "contestant.h"

#include <samesum.h>

typedef void filler(samesum_acc *acc, const struct input *in);

static void add_array(samesum_acc *acc, const struct input *in)
{
    samesum_acc_add_sum_f64(acc, in->x, in->n);
}

static void add_dot(samesum_acc *acc, const struct input *in)
{
    samesum_acc_add_dot_f64(acc, in->x, in->y, in->n);
}

static void add_each_term(samesum_acc *acc, const struct input *in)
{
    for (const double *x = in->x, *end = x + in->n; x < end; x++)
        samesum_acc_add_f64(acc, *x);
}

static void accumulate(const struct contestant *self, const struct input *in, void *result)
{
    samesum_acc acc;
    samesum_acc_init(&acc);
    ((filler *)self->function)(&acc, in);
    *(double *)result = samesum_acc_round_f64(&acc);
}

static void enter_filler(enum job_id job, filler *fill)
{
    enter(job,
          (struct contestant){"samesum", SUBJECT, accumulate, .function = (any_function *)fill});
}

void enter_accumulators(void)
{
    enter_filler(ACC_SUM, add_array);
    enter_filler(ACC_DOT, add_dot);
    enter_filler(ACC_TERM, add_each_term);
}
