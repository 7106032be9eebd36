#include "terms.h"

_Static_assert((int)TILE_ELEMENTS <= EXACT_BLOCK, "products are split a tile at a time");

const struct factor_facts ssum_factors[FACTORS] = {
    [X_REAL] = {.operand = OPERAND_X},
    [X_IMAGINARY] = {.operand = OPERAND_X, .imaginary = true},
    [X_IMAGINARY_NEGATED] = {.operand = OPERAND_X, .imaginary = true, .negated = true},
    [X_MAGNITUDE] = {.operand = OPERAND_X, .magnitude = true},
    [Y_REAL] = {.operand = OPERAND_Y},
    [Y_IMAGINARY] = {.operand = OPERAND_Y, .imaginary = true},
    [WEIGHT] = {.operand = OPERAND_WEIGHTS},
};

#define ONE(total, a)                                                                              \
    {                                                                                              \
        total,                                                                                     \
        {                                                                                          \
            a, NO_FACTOR, NO_FACTOR                                                                \
        }                                                                                          \
    }
#define TWO(total, a, b)                                                                           \
    {                                                                                              \
        total,                                                                                     \
        {                                                                                          \
            a, b, NO_FACTOR                                                                        \
        }                                                                                          \
    }

/* For complex x with no weights. Real x has only the first product. */
static const struct recipe recipes[] = {
    [SAMESUM_OP_SUM] = {2, {ONE(0, X_REAL), ONE(1, X_IMAGINARY)}},
    [SAMESUM_OP_MEAN] = {2, {ONE(0, X_REAL), ONE(1, X_IMAGINARY)}},
    [SAMESUM_OP_ABS_SUM] = {1, {ONE(0, X_MAGNITUDE)}},
    [SAMESUM_OP_NORM2] = {2, {TWO(0, X_REAL, X_REAL), TWO(0, X_IMAGINARY, X_IMAGINARY)}},
    [SAMESUM_OP_DOT] = {4,
                        {TWO(0, X_REAL, Y_REAL), TWO(0, X_IMAGINARY_NEGATED, Y_IMAGINARY),
                         TWO(1, X_REAL, Y_IMAGINARY), TWO(1, X_IMAGINARY, Y_REAL)}},
    [SAMESUM_OP_DOT_CONJ] = {4,
                             {TWO(0, X_REAL, Y_REAL), TWO(0, X_IMAGINARY, Y_IMAGINARY),
                              TWO(1, X_REAL, Y_IMAGINARY), TWO(1, X_IMAGINARY_NEGATED, Y_REAL)}},
};

struct recipe ssum_recipe(const struct task *task)
{
    struct recipe recipe = recipes[task->outcome.op];
    if (task->outcome.type->family == FAMILY_REAL)
        recipe.count = 1;
    if (!task->types[OPERAND_WEIGHTS])
        return recipe;
    for (size_t i = 0; i < recipe.count; i++) {
        enum factor *factors = recipe.products[i].factors;
        factors[factors[1] == NO_FACTOR ? 1 : 2] = WEIGHT;
    }
    if (task->outcome.op == SAMESUM_OP_MEAN)
        recipe.products[recipe.count++] = (struct product)ONE(task->outcome.parts, WEIGHT);
    return recipe;
}

void ssum_stage_patch(struct stage *stage, const struct task *task, struct patch patch,
                      int64_t filler)
{
    stage->task = task;
    stage->patch = patch;
    stage->tile = tile_of(task, &patch, &stage->mask);
    stage->filler = filler;
    stage->copies_used = 0;
    memset(stage->factors, 0, sizeof stage->factors);
}

const double *ssum_copy_factor(struct stage *stage, enum factor factor)
{
    struct factor_facts facts = ssum_factors[factor];
    size_t unit = stage->task->types[facts.operand]->unit;
    struct tile tile = stage->tile;
    tile.values = strip_of(stage->task, &stage->patch, facts.operand);
    tile.values.data += facts.imaginary ? unit : 0;
    if (unit == sizeof(double) && tile.values.step == sizeof(double) && tile.rows == 1 &&
        !tile.mask.data && !facts.negated && !facts.magnitude)
        return stage->factors[factor] = (const void *)tile.values.data;
    struct sign_rule rule = {facts.magnitude ? INT64_MAX : -1, facts.negated ? INT64_MIN : 0,
                             facts.operand == OPERAND_X ? stage->filler : 0};
    double *copy = stage->copies[stage->copies_used++];
    ssum_kernels->tiles->load_reals(&tile, unit == sizeof(float), rule, copy);
    return stage->factors[factor] = copy;
}

enum job ssum_job_for_rows(const struct task *task, enum operand *second)
{
    /* Shorter rows are better gathered into one block. */
    enum { LONG_ROW = 256 };
    static const enum job jobs[][2] = {
        [SAMESUM_OP_SUM] = {SUM_F64, SUM_F32},     [SAMESUM_OP_MEAN] = {SUM_F64, SUM_F32},
        [SAMESUM_OP_ABS_SUM] = {ABS_F64, ABS_F32}, [SAMESUM_OP_NORM2] = {NORM_F64, NORM_F32},
        [SAMESUM_OP_DOT] = {DOT_F64, DOT_F32},     [SAMESUM_OP_DOT_CONJ] = {DOT_F64, DOT_F32}};
    const struct type_facts *type = task->outcome.type;
    const struct axis *row = task->reduced.axes;
    samesum_op op = task->outcome.op;
    *second = is_dot(op) ? OPERAND_Y : OPERAND_X;
    if (task->types[OPERAND_WEIGHTS]) {
        if (op != SAMESUM_OP_SUM)
            return JOB_COUNT;
        op = SAMESUM_OP_DOT;
        *second = OPERAND_WEIGHTS;
    }
    bool plain = type->family == FAMILY_REAL && !is_wider_than_double(type) &&
                 !task->types[OPERAND_MASK] && task->types[*second] == type &&
                 row->strides[OPERAND_X] == (int64_t)type->unit &&
                 row->strides[*second] == (int64_t)type->unit &&
                 (task->reduced.rank == 1 || row->extent >= LONG_ROW);
    return plain ? jobs[op][type->unit == sizeof(float)] : JOB_COUNT;
}
