/* The fast path: enclosures of tiles add up to enclosures of the totals. */
#include "core/fpenv.h"
#include "core/threads.h"
#include "sums.h"
#include "terms.h"

enum { SHORT_LINE = 64 };

static const struct enclosure unknown = {NAN, NAN, NAN};

INLINE void add_job(struct enclosure *total, enum job job, const void *x, const void *y, size_t n)
{
    struct enclosure part;
    ssum_kernels->enclose[job](x, y, n, &part);
    *total = enclosure_add(*total, part);
}

static void add_product(struct stage *stage, const struct product *product, struct enclosure *total)
{
    const double *a = ssum_stage_factor(stage, product->factors[0]);
    const double *b = ssum_stage_factor(stage, product->factors[1]);
    const double *c = ssum_stage_factor(stage, product->factors[2]);
    size_t n = stage->tile.width * stage->tile.rows;
    if (!c) {
        add_job(total, b ? DOT_F64 : SUM_F64, a, b, n);
    } else if (stage_products(stage, a, b)) {
        add_job(total, DOT_F64, stage->terms, c, n);
        add_job(total, DOT_F64, stage->errors, c, n);
    } else {
        *total = unknown;
    }
}

struct walker {
    const struct task *task;
    struct recipe recipe;
    enum job job;
    enum operand second;
    struct stage stage;
};

static void start_walker(struct walker *walker, const struct task *task)
{
    walker->task = task;
    walker->recipe = ssum_recipe(task);
    walker->job = ssum_job_for_rows(task, &walker->second);
}

/* Masked elements count as +0. That changes no sum but one of zeros alone, which has a radius. */
static void enclose_line(struct walker *walker, size_t result, size_t first, size_t end,
                         struct enclosure *totals)
{
    const struct task *task = walker->task;
    struct place line = place_of_result(task, result);
    size_t selected = 0;
    for (size_t i = 0; i < task->outcome.totals; i++)
        totals[i] = (struct enclosure){0};
    for (struct patch patch; first < end; first += patch.width * patch.rows) {
        if (walker->job != JOB_COUNT) {
            patch = line_patch(task, line, first, end, (size_t)task->reduced.axes[0].extent);
            add_job(totals, walker->job, strip_of(task, &patch, OPERAND_X).data,
                    strip_of(task, &patch, walker->second).data, patch.width);
            selected += patch.width;
            continue;
        }
        patch = line_patch(task, line, first, end, TILE_ELEMENTS);
        ssum_stage_patch(&walker->stage, task, patch, 0);
        size_t count = stage_selected(&walker->stage);
        selected += count;
        for (size_t i = 0; count > 0 && i < walker->recipe.count; i++) {
            const struct product *product = &walker->recipe.products[i];
            add_product(&walker->stage, product, &totals[product->total]);
        }
    }
    if (divides_by_count(task))
        totals[task->outcome.parts].high = (double)(int64_t)selected;
}

/* Returns false if a product does not fit in two doubles. */
static bool add_product_to_columns(struct stage *stage, const struct product *product,
                                   struct column_sums *sums)
{
    struct tile tile = stage->tile;
    const double *errors = NULL;
    bool in_place = product->factors[0] == X_REAL && product->factors[1] == NO_FACTOR &&
                    stage->task->outcome.type->unit == sizeof(double) &&
                    tile.values.step == sizeof(double) && !tile.mask.data;
    if (!in_place) {
        const double *terms = ssum_stage_factor(stage, product->factors[0]);
        if (product->factors[1] != NO_FACTOR) {
            if (!stage_products(stage, terms, ssum_stage_factor(stage, product->factors[1])))
                return false;
            terms = stage->terms;
            errors = stage->errors;
        }
        tile.values = (struct strip){(const char *)terms, sizeof(double),
                                     (ptrdiff_t)(tile.width * sizeof(double))};
    }
    ssum_kernels->tiles->add_to_columns(&tile, errors, sums);
    return true;
}

/* Masked terms count as -0, which changes no sum. Masked squares and weights count as +0: a norm is
 * never -0 without weights, and the sign of a zero divisor does not matter. */
static void enclose_columns(struct walker *walker, size_t first, size_t width,
                            struct enclosure *totals)
{
    const struct task *task = walker->task;
    size_t pitch = task->outcome.totals, rows = task->reduced.count;
    bool masked = task->types[OPERAND_MASK] != NULL, exact = true;
    alignas(64) struct column_sums sums[MOST_TOTALS];
    int64_t selected[TILE_COLUMNS];
    size_t summed = pitch - divides_by_count(task);
    for (size_t i = 0; i < summed; i++)
        ssum_kernels->tiles->clear_columns(&sums[i], width);
    for (size_t j = 0; j < width; j++)
        selected[j] = masked ? 0 : (int64_t)rows;

    struct place columns = place_of_result(task, first);
    for (size_t row = 0; row < rows && exact; row += walker->stage.tile.rows) {
        ssum_stage_patch(&walker->stage, task, column_patch(task, columns, width, row), INT64_MIN);
        if (masked)
            ssum_kernels->tiles->count_in_columns(&walker->stage.tile, selected);
        for (size_t i = 0; i < walker->recipe.count; i++) {
            const struct product *product = &walker->recipe.products[i];
            exact &= add_product_to_columns(&walker->stage, product, &sums[product->total]);
        }
    }
    if (!exact) { /* one bad product should not send every column down the exact path */
        for (size_t j = 0; j < width; j++)
            enclose_line(walker, first + j, 0, rows, totals + j * pitch);
        return;
    }
    /* To an element, a total has at most two products, of two doubles each. */
    for (size_t i = 0; i < summed; i++)
        ssum_kernels->tiles->enclose_columns(&sums[i], width, 4 * rows, selected, totals + i,
                                             pitch);
    for (size_t j = 0; j < width && summed < pitch; j++)
        totals[j * pitch + summed] = (struct enclosure){(double)selected[j], 0, 0};
}

struct request {
    const struct task *task;
    size_t first;
    struct enclosure *totals;
};

static void enclose_results(void *context, struct share share)
{
    const struct request *request = context;
    const struct task *task = request->task;
    struct walker walker;
    start_walker(&walker, task);
    bool by_columns = prefers_columns(task, SHORT_LINE) && !has_three_factors(task);
    fpenv saved = fpenv_enter(task);
    for (size_t i = share.first, width = 1; i < share.end; i += width) {
        struct enclosure *totals = request->totals + i * task->outcome.totals;
        if (by_columns) {
            width = columns_at(task, request->first + i, request->first + share.end);
            enclose_columns(&walker, request->first + i, width, totals);
        } else {
            enclose_line(&walker, request->first + i, 0, task->reduced.count, totals);
        }
    }
    fpenv_leave(saved, request->totals);
}

static void enclose_part_of_line(void *context, struct share share)
{
    const struct request *request = context;
    struct walker walker;
    start_walker(&walker, request->task);
    struct enclosure parts[MOST_TOTALS];
    fpenv saved = fpenv_enter(request);
    enclose_line(&walker, request->first, share.first, share.end, parts);
    pthread_mutex_lock(share.lock);
    for (size_t i = 0; i < request->task->outcome.totals; i++)
        request->totals[i] = enclosure_add(request->totals[i], parts[i]);
    pthread_mutex_unlock(share.lock);
    fpenv_leave(saved, request->totals);
}

void samesum_private_task_enclose(const struct task *task, size_t first, size_t count,
                                  struct enclosure *totals)
{
    struct request request = {task, first, totals};
    size_t terms = count * task->reduced.count;
    if (terms == 0 || is_wider_than_double(task->outcome.type)) {
        for (size_t i = 0; i < count * task->outcome.totals; i++)
            totals[i] = terms == 0 ? (struct enclosure){0} : unknown;
    } else if (!worth_threads(terms)) {
        enclose_results(&request, (struct share){0, count, NULL});
    } else if (count > 1) {
        samesum_private_share_out(count, terms, enclose_results, &request);
    } else {
        memset(totals, 0, task->outcome.totals * sizeof *totals);
        samesum_private_share_out(terms, terms, enclose_part_of_line, &request);
    }
}
