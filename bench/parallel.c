/* Contestants at prefix sums, and on two threads. */
#include "contestant.h"
#include "plain.h"

#include <err.h>
#include <pthread.h>
#include <samesum.h>

static void call_prefix(const struct contestant *self, const struct input *in, void *result)
{
    bool f32 = self->context == &jobs[PREFIX_F32];
    if (self->role == PLAIN && f32)
        plain_prefix_sum_f32(0, in->x, in->n, result);
    else if (self->role == PLAIN)
        plain_prefix_sum_f64(0, in->x, in->n, result);
    else if (f32)
        samesum_prefix_sum_f32(in->x, in->n, result, SAMESUM_INCLUSIVE);
    else
        samesum_prefix_sum_f64(in->x, in->n, result, SAMESUM_INCLUSIVE);
}

static bool is_dot(const struct contestant *self)
{
    return self->context == &jobs[THREADS_DOT];
}

static void call_samesum_on_threads(const struct contestant *self, const struct input *in,
                                    void *result)
{
    samesum_set_threads(2);
    *(double *)result =
        is_dot(self) ? samesum_dot_f64(in->x, in->y, in->n) : samesum_sum_f64(in->x, in->n);
    samesum_set_threads(0);
}

struct half {
    bool dot;
    const double *x, *y;
    size_t n;
    double sum;
};

static void *sum_half(void *argument)
{
    struct half *half = argument;
    half->sum =
        half->dot ? plain_dot_f64(half->x, half->y, half->n) : plain_sum_f64(half->x, half->n);
    return NULL;
}

/* A thread that spun between calls would take a core from the other contestants. */
static void call_plain_on_threads(const struct contestant *self, const struct input *in,
                                  void *result)
{
    struct half lower = {is_dot(self), in->x, in->y, in->n / 2, 0};
    struct half upper = {lower.dot, lower.x + lower.n, lower.y + lower.n, in->n - lower.n, 0};
    pthread_t thread;
    if (pthread_create(&thread, NULL, sum_half, &upper) != 0)
        errx(EXIT_TROUBLE, "cannot start a thread");
    sum_half(&lower);
    pthread_join(thread, NULL);
    *(double *)result = lower.sum + upper.sum;
}

static void enter_both(enum job_id job, caller *samesum, caller *plain)
{
    enter(job, (struct contestant){"samesum", SUBJECT, samesum, .context = &jobs[job]});
    enter(job, (struct contestant){"plain", PLAIN, plain, .context = &jobs[job]});
}

void enter_prefixes_and_threads(void)
{
    enter_both(PREFIX_F64, call_prefix, call_prefix);
    enter_both(PREFIX_F32, call_prefix, call_prefix);
    enter_both(THREADS_SUM, call_samesum_on_threads, call_plain_on_threads);
    enter_both(THREADS_DOT, call_samesum_on_threads, call_plain_on_threads);
}
