/* Window: each column becomes a compact state that MPI merges in any tree. Every rank ends with the
 * same states, so all agree on which columns to redo with every digit. For blocking exact sums of
 * binary32 and binary64, and for extrema, which are their own state. It is also how teams combine.
 *
 * Cost for n bytes of doubles on P ranks: log P latencies, 2 x 5 n bytes. */
#include "core/acc.h"
#include "error.h"
#include "operations.h"
#include "transport.h"

enum {
    DOUBLE_LOWEST = DBL_MIN_EXP - DBL_MANT_DIG,
    REDO_WORDS = EXACT_WORDS(DOUBLE_LOWEST, DBL_MAX_EXP),
    REDO_BATCH = 64
};

static int redo(struct format format, struct matrix matrix, const size_t *columns, size_t count,
                char *results, MPI_Comm across)
{
    struct layout layout = {DOUBLE_LOWEST, REDO_WORDS};
    int64_t sums[REDO_BATCH][REDO_WORDS];
    memset(sums, 0, count * sizeof *sums);
    for (size_t i = 0; i < count; i++) {
        const char *cell = (const char *)matrix.values + columns[i] * format.size;
        for (size_t row = 0; row < matrix.rows; row++, cell += matrix.stride * format.size)
            exact_add(sums[i], layout, format_read(format, cell), 1);
    }
    RETURN_IF_ERROR(
        MPI_Allreduce(MPI_IN_PLACE, sums, (int)count * REDO_WORDS, MPI_INT64_T, MPI_SUM, across));
    for (size_t i = 0; i < count; i++)
        samesum_private_format_write(format, samesum_private_exact_value(sums[i], layout),
                                     results + columns[i] * format.size);
    return MPI_SUCCESS;
}

static int sum_across(const struct plan *plan, struct matrix matrix, struct window *windows,
                      char *results, MPI_Comm across)
{
    struct format format = plan->type.element.real->format;
    matrix.columns *= element_summands(plan->type.element);
    matrix.stride *= element_summands(plan->type.element);
    samesum_private_window_from_columns(format, &matrix, windows);
    RETURN_IF_ERROR(ssum_merge_windows(plan->state, windows, matrix.columns, across));
    size_t failed[REDO_BATCH], count = 0;
    for (size_t column = 0; column < matrix.columns; column++) {
        column += samesum_private_window_round(format, windows + column, matrix.columns - column,
                                               plan->rows, results + column * format.size);
        if (column < matrix.columns)
            failed[count++] = column;
        if (count == REDO_BATCH || (count > 0 && column + 1 >= matrix.columns)) {
            RETURN_IF_ERROR(redo(format, matrix, failed, count, results, across));
            count = 0;
        }
    }
    return MPI_SUCCESS;
}

int ssum_combine_across(const struct plan *plan, struct matrix matrix, char *scratch, char *results,
                        MPI_Comm across)
{
    if (matrix.columns == 0)
        return MPI_SUCCESS;
    if (across != MPI_COMM_NULL && plan->operation == OP_SUM)
        return sum_across(plan, matrix, (struct window *)(void *)scratch, results, across);
    plan_combine(plan, matrix.values, matrix.rows, matrix.columns, matrix.stride, results);
    return across == MPI_COMM_NULL
               ? MPI_SUCCESS
               : MPI_Allreduce(MPI_IN_PLACE, results, (int)matrix.columns, plan->type.base,
                               ssum_extremum_op(plan->operation), across);
}

/* The scratch holds the results, then the windows. */
static struct appetite appetite(const struct plan *plan)
{
    return (struct appetite){.extent = plan->columns,
                             .fixed = SCRATCH_ALIGNMENT,
                             .per_column = plan->size + plan_window_bytes(plan)};
}

static int launch(const struct step *step)
{
    const struct plan *plan = step->plan;
    size_t width = step->columns.count;
    const char *row = plan->row + step->columns.first * plan->size; /* within a group, all send */
    return ssum_combine_across(plan, (struct matrix){row, 1, width, width},
                               align_scratch(step->scratch + width * plan->size), step->scratch,
                               plan->call.comm);
}

static int finish(const struct step *step)
{
    step_store(step, (struct range){0, step->columns.count}, step->scratch);
    return MPI_SUCCESS;
}

const struct transport ssum_window = {appetite, NULL, launch, finish};
