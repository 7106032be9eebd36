/* What the terms of each total are. */
#ifndef SAMESUM_TERMS_H
#define SAMESUM_TERMS_H

#include "walk.h"

/* The reals that can be drawn from one element. */
enum factor {
    X_REAL,
    X_IMAGINARY,
    X_IMAGINARY_NEGATED,
    X_MAGNITUDE,
    Y_REAL,
    Y_IMAGINARY,
    WEIGHT,
    FACTORS,
    NO_FACTOR = FACTORS
};

struct factor_facts {
    enum operand operand;
    bool imaginary, negated, magnitude;
};

extern const struct factor_facts ssum_factors[FACTORS];

enum { MOST_FACTORS = 3, MOST_PRODUCTS = 4, MOST_FACTORS_IN_USE = 6 };

/* Each element adds the product of these factors to one total. */
struct product {
    size_t total;
    enum factor factors[MOST_FACTORS];
};

/* The divisor of a mean with no weights is the count of elements, and has no product. */
struct recipe {
    size_t count;
    struct product products[MOST_PRODUCTS];
};

struct recipe ssum_recipe(const struct task *task);

static inline bool divides_by_count(const struct task *task)
{
    return task->outcome.op == SAMESUM_OP_MEAN && !task->types[OPERAND_WEIGHTS];
}

/* One patch's factors as doubles, row after row, each copied when first asked for. */
struct stage {
    const struct task *task;
    struct patch patch;
    struct tile tile;
    int64_t filler; /* the bits that stand for a masked element of x; other factors get +0 */
    size_t copies_used;
    const double *factors[FACTORS];
    struct mask_copy mask;
    alignas(64) double terms[TILE_ELEMENTS], errors[TILE_ELEMENTS];
    double copies[MOST_FACTORS_IN_USE][TILE_ELEMENTS];
};

void ssum_stage_patch(struct stage *stage, const struct task *task, struct patch patch,
                      int64_t filler);

const double *ssum_copy_factor(struct stage *stage, enum factor factor);

/* NULL for NO_FACTOR. Needs the default floating-point settings. */
INLINE const double *stage_factor(struct stage *stage, enum factor factor)
{
    return factor == NO_FACTOR      ? NULL
           : stage->factors[factor] ? stage->factors[factor]
                                    : ssum_copy_factor(stage, factor);
}

/* Splits each x y into the stage's terms and errors. Returns false if that is not exact. */
static inline bool stage_products(struct stage *stage, const double *x, const double *y)
{
    return ssum_kernels->stage[DOT_F64](x, y, 0, stage->tile.width * stage->tile.rows, stage->terms,
                                        stage->errors);
}

static inline size_t count_selected(const struct tile *tile)
{
    return tile->mask.data ? ssum_kernels->tiles->count_selected(tile) : tile->width * tile->rows;
}

/* Whether the terms are all +0. */
static inline bool are_zero_bytes(const void *terms, size_t size)
{
    const char *bytes = terms;
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* The job of the kernels for plain arrays that does all of a task's work on one row, with
 * `*second` as its y; or JOB_COUNT if rows must be staged. */
enum job ssum_job_for_rows(const struct task *task, enum operand *second);

#endif
