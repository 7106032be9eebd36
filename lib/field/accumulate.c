/* The exact path. */
#include "core/acc.h"
#include "core/fpenv.h"
#include "sums.h"
#include "terms.h"

enum { SHORTEST_STAGED_LINE = 16 };

static struct number read_factor(const struct task *task, struct place place, enum factor factor)
{
    struct factor_facts facts = ssum_factors[factor];
    const struct type_facts *type = task->types[facts.operand];
    const char *value = task->data[facts.operand] + place.offsets[facts.operand] +
                        (facts.imaginary ? type->unit : 0);
    /* Constant formats are much quicker to read. */
    struct number number = type->unit == sizeof(double)  ? format_read(BINARY64, value)
                           : type->unit == sizeof(float) ? format_read(BINARY32, value)
                           : type->format.stores_leading_bit
                               ? format_read((struct format){X87_FIELDS}, value)
                               : format_read((struct format){BINARY128_FIELDS}, value);
    number.negative = !facts.magnitude && number.negative != facts.negated;
    return number;
}

static void add_product(const struct task *task, struct place place, const struct product *product,
                        int64_t *total)
{
    struct layout layout = task->outcome.layout;
    struct number term = read_factor(task, place, product->factors[0]);
    if (product->factors[1] != NO_FACTOR)
        term = number_product(term, read_factor(task, place, product->factors[1]));
    if (product->factors[2] != NO_FACTOR) {
        /* The weight multiplies the product in two pieces. The first, never zero unless the product
         * is, counts as the term. */
        struct number weight = read_factor(task, place, product->factors[2]), rest = term;
        if (term.significand >> 64 != 0) {
            term.significand >>= DBL_MANT_DIG;
            term.exponent += DBL_MANT_DIG;
            rest.significand -= term.significand << DBL_MANT_DIG;
            if (term.kind == NUMBER_FINITE && weight.kind == NUMBER_FINITE)
                exact_add_value(total, layout, number_product(rest, weight));
        }
        term = number_product(term, weight);
    }
    exact_add(total, layout, term, 1);
}

/* These two return how many elements were selected. */
static size_t add_each(const struct task *task, const struct recipe *recipe, struct place line,
                       int64_t *totals)
{
    size_t selected = 0, words = (size_t)task->outcome.layout.words;
    for (size_t index = 0; index < task->reduced.count; index++) {
        struct place place = advance(line, &task->reduced, index);
        if (!is_selected(task, place))
            continue;
        selected++;
        for (size_t i = 0; i < recipe->count; i++)
            add_product(task, place, &recipe->products[i],
                        totals + recipe->products[i].total * words);
    }
    return selected;
}

static size_t add_tiles(const struct task *task, const struct recipe *recipe, struct place line,
                        samesum_acc *totals)
{
    enum operand second;
    enum job job = ssum_job_for_rows(task, &second);
    struct stage stage;
    size_t selected = 0, end = task->reduced.count;
    for (size_t first = 0, n; first < end; first += n) {
        size_t most = job != JOB_COUNT ? (size_t)task->reduced.axes[0].extent : TILE_ELEMENTS;
        struct patch patch = line_patch(task, line, first, end, most);
        n = patch.width * patch.rows;
        ssum_stage_patch(&stage, task, patch, 0);
        size_t count = count_selected(&stage.tile);
        selected += count;
        if (job != JOB_COUNT) {
            samesum_private_acc_add_job(totals, job, stage.tile.values.data,
                                        strip_of(task, &patch, second).data, n);
            continue;
        }
        for (size_t i = 0; count > 0 && i < recipe->count; i++) {
            const struct product *product = &recipe->products[i];
            const double *a = stage_factor(&stage, product->factors[0]);
            const double *b = stage_factor(&stage, product->factors[1]);
            samesum_acc *total = &totals[product->total];
            samesum_private_acc_add_job(total, b ? DOT_F64 : SUM_F64, a, b, n);
            total->private_words[WORD_TERMS] -= (int64_t)(n - count); /* the +0 of masked terms */
        }
    }
    return selected;
}

void samesum_private_task_accumulate(const struct task *task, size_t result, int64_t *totals)
{
    const struct outcome *outcome = &task->outcome;
    if (task->reduced.count == 0)
        return;
    struct recipe recipe = ssum_recipe(task);
    struct place line = place_of_result(task, result);
    size_t selected;
    if (outcome->layout.lowest != ACC_LOWEST || task->reduced.count < SHORTEST_STAGED_LINE) {
        selected = add_each(task, &recipe, line, totals);
    } else {
        fpenv saved = fpenv_enter(task);
        selected = add_tiles(task, &recipe, line, (samesum_acc *)totals);
        fpenv_leave(saved, totals);
    }
    if (divides_by_count(task))
        exact_add_scaled(totals + outcome->parts * (size_t)outcome->layout.words, outcome->layout,
                         (int64_t)selected, 0);
}

int samesum_acc_add_array(samesum_acc *acc, samesum_op op, const samesum_array *x,
                          const samesum_array *y)
{
    struct task task;
    int error = samesum_private_task_init(&task, op, x, y, SAMESUM_WHOLE, acc);
    if (error)
        return error;
    if ((op != SAMESUM_OP_SUM && op != SAMESUM_OP_ABS_SUM && !is_dot(op)) ||
        has_three_factors(&task))
        return SAMESUM_ERR_OP;
    if (task.outcome.parts > 1 || is_wider_than_double(task.outcome.type))
        return SAMESUM_ERR_TYPE;
    samesum_private_task_accumulate(&task, 0, acc->private_words);
    return SAMESUM_SUCCESS;
}
