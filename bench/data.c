#include "data.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    POOL_BYTES = 256 << 10, /* fits a level 2 cache */
    MALLOC_OFFSET = 16      /* where glibc puts a large block within its cache line */
};

/* In (-1, 1), with a random last bit even in small values. */
static double draw_uniform(uint64_t *state)
{
    double high = (int32_t)random_word(state);
    return (high + random_word(state) * 0x1p-32) * 0x1p-31;
}

static double draw_mostly_zero(uint64_t *state)
{
    return random_below(state, 10) == 0 ? draw_uniform(state) : 0;
}

static double draw_integer(uint64_t *state)
{
    return (double)random_below(state, 201) - 100;
}

static const struct recipe {
    enum data_kind kind;
    const char *name;
    double (*draw)(uint64_t *state);
    unsigned spread; /* each value is scaled by 2^e, |e| <= spread */
    bool cancels;
} recipes[] = {
    {UNIFORM, "uniform", draw_uniform, 0, false},
    {SPREAD_25, "spread25", draw_uniform, 25, false},
    {SPREAD_450, "spread450", draw_uniform, 450, false},
    {UNALIGNED, "unaligned", draw_uniform, 0, false},
    {ZEROS, "zeros", draw_mostly_zero, 0, false},
    {INTEGERS, "integers", draw_integer, 0, false},
    {SPIKE, "spike", draw_uniform, 0, false},
    {TIE, "tie", draw_uniform, 0, true},
    {CANCEL_0, "cancel0", draw_uniform, 0, true},
    {CANCEL_25, "cancel25", draw_uniform, 25, true},
    {CANCEL_450, "cancel450", draw_uniform, 450, true},
};

static const struct recipe *recipe_for(enum data_kind kind)
{
    const struct recipe *recipe = recipes;
    while (recipe->kind != kind)
        recipe++;
    return recipe;
}

const char *data_name(enum data_kind kind)
{
    return recipe_for(kind)->name;
}

static void draw_values(const struct recipe *recipe, uint64_t *state, double *values, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        int exponent = (int)random_below(state, 2 * recipe->spread + 1) - (int)recipe->spread;
        values[i] = ldexp(recipe->draw(state), exponent);
    }
}

/* Makes the second half the first times sign, then shuffles in an order that the seed fixes. */
static void pair_up(double *values, size_t n, double sign, uint64_t seed)
{
    for (size_t i = 0; i < n / 2; i++)
        values[n / 2 + i] = sign * values[i];
    for (size_t i = n; i > 1; i--) {
        size_t other = random_below(&seed, i);
        double last = values[i - 1];
        values[i - 1] = values[other];
        values[other] = last;
    }
}

static void store(void *array, size_t element_size, const double *values, size_t n)
{
    if (element_size == sizeof(double))
        memcpy(array, values, n * element_size);
    else
        for (size_t i = 0; i < n; i++)
            ((float *)array)[i] = (float)values[i];
}

struct pool make_pool(const struct job *job, size_t rows, size_t n, enum data_kind kind,
                      uint64_t seed)
{
    const struct recipe *recipe = recipe_for(kind);
    size_t terms = rows * n;
    size_t operands = job->arithmetic == ORACLE_DOT ? 2 : 1;
    size_t array_size = whole_cache_lines(terms * job->element_size);
    struct pool pool = {.pitch = operands * array_size};
    pool.count = pool.pitch < POOL_BYTES ? POOL_BYTES / pool.pitch : 1;
    pool.memory = allocate(pool.count * pool.pitch + MALLOC_OFFSET);
    char *array = (char *)pool.memory + (kind == UNALIGNED ? MALLOC_OFFSET : 0);
    pool.first = (struct input){array, array + (operands - 1) * array_size, rows, n};

    double *values = allocate(terms * sizeof *values);
    for (size_t i = 0; i < pool.count; i++) {
        uint64_t order = random_word(&seed);
        for (size_t operand = 0; operand < operands; operand++, array += array_size) {
            draw_values(recipe, &seed, values, terms);
            if (recipe->cancels)
                pair_up(values, kind == TIE ? terms - 2 : terms, operand == 0 ? -1 : +1, order);
            if (kind == TIE)
                memcpy(values + terms - 2, (double[]){0x1p20, 0x1p-33}, 2 * sizeof *values);
            if (kind == SPIKE)
                values[random_below(&seed, terms)] *= 0x1p40;
            store(array, job->element_size, values, terms);
        }
    }
    free(values);
    return pool;
}
