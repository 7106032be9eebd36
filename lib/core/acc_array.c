/* Arrays into an accumulator. Each block goes the cheapest of three exact ways: peeled by the
 * vector kernel, sorted into bins, or one term at a time. */
#include "bins.h"
#include "dispatch.h"
#include "fpenv.h"
#include "shared_job.h"

#include <stdalign.h>

/* Below this length the vector set-up costs more than it saves. */
enum { SHORTEST_VECTOR_JOB = 16 };

/* Rough costs in cycles. They choose the way, and cannot change the result. */
enum {
    CYCLES_PER_SINGLE_TERM = 6,
    CYCLES_PER_BINNED_TERM = 2,
    CYCLES_PER_BIN = 3,
    CYCLES_PER_PEELED_VECTOR = 3,
    CYCLES_PER_PEEL = 40
};

struct workspace {
    samesum_acc *acc;
    size_t length; /* doubles in the whole job, over which the cost of bins is spread */
    alignas(64) double terms[EXACT_BLOCK];
    double errors[EXACT_BLOCK];
    struct bins bins;
};

static void add_uncounted(samesum_acc *acc, const double *x, size_t n)
{
    for (size_t i = 0; i < n; i++)
        exact_add_value(acc->private_words, ACC_LAYOUT, format_read(BINARY64, x + i));
}

/* Adds finite values and counts no terms. Overwrites work->terms, which may be x. */
static void add_block(struct workspace *work, const double *x, size_t n, struct survey survey)
{
    if (survey.bottom > survey.top)
        return;
    enum { PEEL_BITS = PEEL_LEVELS * PEEL_LEVEL_BITS };
    int exponent = format_unit_exponent(BINARY64, survey.top) + DBL_MANT_DIG;
    /* A peel leaves nothing if its last unit, 2^(exponent + 1 - PEEL_BITS), divides every term. */
    int span = exponent + 1 - format_unit_exponent(BINARY64, survey.bottom);
    size_t peels = (size_t)(span + PEEL_BITS - 1) / PEEL_BITS;

    size_t single_cost = n * CYCLES_PER_SINGLE_TERM;
    size_t bin_cost = n * CYCLES_PER_BINNED_TERM + (size_t)span * CYCLES_PER_BIN * n / work->length;
    size_t peel_cost =
        peels * (n * CYCLES_PER_PEELED_VECTOR / (size_t)ssum_kernels->lanes + CYCLES_PER_PEEL);
    bool offset_fits = exponent + PEEL_HEADROOM < DBL_MAX_EXP - 1;

    if (offset_fits && peel_cost <= bin_cost && peel_cost <= single_cost) {
        for (; peels > 0; peels--, exponent -= PEEL_BITS, x = work->terms) {
            double sums[PEEL_LEVELS];
            ssum_kernels->peel(x, n, exponent, sums, peels > 1 ? work->terms : NULL);
            add_uncounted(work->acc, sums, PEEL_LEVELS);
        }
    } else if (bin_cost <= single_cost) {
        ssum_bins_add(&work->bins, work->acc, x, n, survey);
    } else {
        add_uncounted(work->acc, x, n);
    }
}

/* Returns false, having added nothing, if a term is not finite or does not fit in doubles. */
static bool add_job_block(struct workspace *work, enum job job, const void *x, const void *y,
                          size_t first, size_t n)
{
    const double *terms = work->terms;
    if (job == SUM_F64)
        terms = (const double *)x + first;
    else if (!ssum_kernels->stage[job](x, y, first, n, work->terms, work->errors))
        return false;
    struct survey survey = ssum_kernels->survey(terms, n);
    if (survey.top == format_special_field(BINARY64))
        return false;
    work->acc->private_words[WORD_TERMS] += (int64_t)n;
    work->acc->private_words[WORD_NEGATIVE_ZEROS] += survey.negative_zeros;
    add_block(work, terms, n, survey);
    if (job_has_wide_terms(job))
        add_block(work, work->errors, n, ssum_kernels->survey(work->errors, n));
    return true;
}

void samesum_private_acc_add_job(samesum_acc *acc, enum job job, const void *x, const void *y,
                                 size_t n)
{
    if (n < SHORTEST_VECTOR_JOB) {
        ssum_acc_add_each(acc, job, x, y, 0, n);
        return;
    }
    if (worth_threads(n)) {
        ssum_accumulate_on_threads(acc, job, x, y, n);
        return;
    }
    struct workspace work;
    work.acc = acc;
    work.length = job_has_wide_terms(job) ? 2 * n : n;
    bins_init(&work.bins);
    fpenv saved = fpenv_enter(x);
    for (size_t first = 0; first < n; first += EXACT_BLOCK) {
        size_t count = n - first < EXACT_BLOCK ? n - first : EXACT_BLOCK;
        if (!add_job_block(&work, job, x, y, first, count))
            ssum_acc_add_each(acc, job, x, y, first, first + count);
    }
    fpenv_leave(saved, acc);
    ssum_bins_drain(&work.bins, acc);
}

void samesum_acc_add_sum_f64(samesum_acc *acc, const double *x, size_t n)
{
    samesum_private_acc_add_job(acc, SUM_F64, x, NULL, n);
}

void samesum_acc_add_sum_f32(samesum_acc *acc, const float *x, size_t n)
{
    samesum_private_acc_add_job(acc, SUM_F32, x, NULL, n);
}

void samesum_acc_add_abs_sum_f64(samesum_acc *acc, const double *x, size_t n)
{
    samesum_private_acc_add_job(acc, ABS_F64, x, NULL, n);
}

void samesum_acc_add_abs_sum_f32(samesum_acc *acc, const float *x, size_t n)
{
    samesum_private_acc_add_job(acc, ABS_F32, x, NULL, n);
}

void samesum_acc_add_dot_f64(samesum_acc *acc, const double *x, const double *y, size_t n)
{
    samesum_private_acc_add_job(acc, DOT_F64, x, y, n);
}

void samesum_acc_add_dot_f32(samesum_acc *acc, const float *x, const float *y, size_t n)
{
    samesum_private_acc_add_job(acc, DOT_F32, x, y, n);
}
