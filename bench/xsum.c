/* The small and the large accumulator of xsum, timed from initialisation to rounding. */
#include "contestant.h"
#include "plain.h"

#include <math.h>

enum {
    ACCUMULATOR_BYTES = 64 << 10, /* the large one takes about 42 KiB */
    PRODUCTS_PER_BLOCK = 512      /* their halves stay in the level 1 cache */
};

typedef void initialiser(void *acc);
typedef void term_adder(void *acc, double term);
typedef void array_adder(void *acc, const double *x, ptrdiff_t n);
typedef void dot_adder(void *acc, const double *x, const double *y, ptrdiff_t n);
typedef double rounder(void *acc);

struct xsum {
    void *acc;
    any_function *init, *add1, *addv, *add_sqnorm, *add_dot, *round;
};

static const struct xsum *start(const struct contestant *self)
{
    const struct xsum *xsum = self->context;
    ((initialiser *)xsum->init)(xsum->acc);
    return xsum;
}

static double finish(const struct xsum *xsum)
{
    return ((rounder *)xsum->round)(xsum->acc);
}

static void sum(const struct contestant *self, const struct input *in, void *result)
{
    const struct xsum *xsum = start(self);
    ((array_adder *)xsum->addv)(xsum->acc, in->x, (ptrdiff_t)in->n);
    *(double *)result = finish(xsum);
}

static void sum_each_term(const struct contestant *self, const struct input *in, void *result)
{
    const struct xsum *xsum = start(self);
    for (const double *x = in->x, *end = x + in->n; x < end; x++)
        ((term_adder *)xsum->add1)(xsum->acc, *x);
    *(double *)result = finish(xsum);
}

static void norm2(const struct contestant *self, const struct input *in, void *result)
{
    const struct xsum *xsum = start(self);
    ((array_adder *)xsum->add_sqnorm)(xsum->acc, in->x, (ptrdiff_t)in->n);
    *(double *)result = sqrt(finish(xsum));
}

static void dot(const struct contestant *self, const struct input *in, void *result)
{
    const struct xsum *xsum = start(self);
    ((dot_adder *)xsum->add_dot)(xsum->acc, in->x, in->y, (ptrdiff_t)in->n);
    *(double *)result = finish(xsum);
}

/* xsum's own dot rounds each product, so an exact one adds the rounding errors as well. */
static void exact_dot(const struct contestant *self, const struct input *in, void *result)
{
    const struct xsum *xsum = start(self);
    const double *x = in->x, *y = in->y;
    _Alignas(CACHE_LINE) double halves[2 * PRODUCTS_PER_BLOCK];
    for (size_t i = 0; i < in->n; i += PRODUCTS_PER_BLOCK) {
        size_t count = in->n - i < PRODUCTS_PER_BLOCK ? in->n - i : PRODUCTS_PER_BLOCK;
        split_products(x + i, y + i, count, halves);
        ((array_adder *)xsum->addv)(xsum->acc, halves, 2 * (ptrdiff_t)count);
    }
    *(double *)result = finish(xsum);
}

static const struct xsum *load(void *library, const char *prefix)
{
    struct xsum *xsum = allocate(sizeof *xsum);
    *xsum = (struct xsum){.acc = allocate(ACCUMULATOR_BYTES),
                          .init = need_function(library, prefix, "init"),
                          .add1 = need_function(library, prefix, "add1"),
                          .addv = need_function(library, prefix, "addv"),
                          .add_sqnorm = need_function(library, prefix, "add_sqnorm"),
                          .add_dot = need_function(library, prefix, "add_dot"),
                          .round = need_function(library, prefix, "round")};
    return xsum;
}

/* Which accumulator is faster depends on the data, so both compete. */
static void enter_accumulator(const struct xsum *xsum, const char *name, const char *exact_name)
{
    enter(SUM_F64, (struct contestant){name, EXACT_PEER, sum, .context = xsum});
    enter(DOT_F64, (struct contestant){name, PEER, dot, .context = xsum});
    enter(DOT_F64, (struct contestant){exact_name, EXACT_PEER, exact_dot, .context = xsum});
    enter(NORM2_F64, (struct contestant){name, PEER, norm2, .context = xsum});
    enter(ACC_SUM, (struct contestant){name, EXACT_PEER, sum, .context = xsum});
    enter(ACC_DOT, (struct contestant){exact_name, EXACT_PEER, exact_dot, .context = xsum});
}

void enter_xsum(const char *peers)
{
    void *library = open_library(peers, "libxsum.so");
    if (!library)
        return;
    const struct xsum *small = load(library, "xsum_small_");
    enter_accumulator(small, "xsum-small", "xsum-small+fma");
    enter_accumulator(load(library, "xsum_large_"), "xsum-large", "xsum-large+fma");
    /* Only the small one is like samesum_acc in size. */
    enter(ACC_TERM, (struct contestant){"xsum-small", EXACT_PEER, sum_each_term, .context = small});
}
