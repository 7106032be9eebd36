/* A reduction of arrays, checked and brought into one form. */
#ifndef SAMESUM_TASK_H
#define SAMESUM_TASK_H

#include "core/exact.h"
#include "types.h"

enum operand { OPERAND_X, OPERAND_Y, OPERAND_WEIGHTS, OPERAND_MASK, OPERANDS };

struct axis {
    int64_t extent, strides[OPERANDS];
};

/* Axes, fastest first, merged where every operand allows. Those past the rank have extent 1 up to
 * the second. */
struct box {
    int rank;
    size_t count;
    struct axis axes[SAMESUM_MAX_RANK];
};

enum { MOST_TOTALS = 3 };

/* All that it takes to turn totals into results. The same on every rank, but for the address. */
struct outcome {
    samesum_op op;
    const struct type_facts *type; /* of x */
    size_t element_size;           /* of x */
    size_t parts;                  /* reals in one result of a sum */
    size_t totals;                 /* the parts, then a mean's divisor */
    struct layout layout;          /* of each exact total */
    size_t subscripts;             /* in one result, if it is a location */
    size_t count, size;            /* of the results */
    uint64_t signature;            /* differs, almost surely, between outcomes that differ */
    char *results;
};

struct task {
    struct outcome outcome;
    const samesum_array *x;
    unsigned dims;                            /* bit d is set if dimension d is reduced */
    const char *data[OPERANDS];               /* of no use if there are no terms */
    const struct type_facts *types[OPERANDS]; /* NULL for an operand that is absent */
    struct box kept;                          /* in the order of the results */
    struct box reduced;                       /* in element order for locations, else by stride */
};

/* Returns a samesum_error. */
SAMESUM_API int samesum_private_task_init(struct task *task, samesum_op op, const samesum_array *x,
                                          const samesum_array *y, unsigned dims, void *results);

/* Stores the results of this process alone. */
SAMESUM_API void samesum_private_task_run(const struct task *task);

static inline bool is_dot(samesum_op op)
{
    return op == SAMESUM_OP_DOT || op == SAMESUM_OP_DOT_CONJ;
}

static inline bool is_location(samesum_op op)
{
    return op == SAMESUM_OP_MINLOC || op == SAMESUM_OP_MAXLOC;
}

static inline bool is_extremum(samesum_op op)
{
    return op == SAMESUM_OP_MINVAL || op == SAMESUM_OP_MAXVAL || is_location(op);
}

/* Whether terms are a weight times a product, which is too wide for the accumulator. */
static inline bool has_three_factors(const struct task *task)
{
    samesum_op op = task->outcome.op;
    return task->types[OPERAND_WEIGHTS] && (is_dot(op) || op == SAMESUM_OP_NORM2);
}

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

#endif
