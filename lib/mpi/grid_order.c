#include "grid_order.h"
#include "core/fpenv.h"

enum { TILE = 128 };

struct walk {
    const struct grid *grid;
    struct format format;
    bool extended;
    size_t width; /* columns in this tile */
};

#define VECTORISED _Pragma("omp simd")

#define REAL float
#define WIDE double
#define NAME(stem) stem##_float
#include "grid_order_body.h"

#define REAL double
#define WIDE double
#define NAME(stem) stem##_double
#include "grid_order_body.h"

/* Clang warns of a loop that it is told to vectorise and cannot. */
#undef VECTORISED
#define VECTORISED

#define REAL long double
#define WIDE long double
#define NAME(stem) stem##_long_double
#include "grid_order_body.h"

#define REAL binary128
#define WIDE binary128
#define NAME(stem) stem##_binary128
#include "grid_order_body.h"

/* A direction with one rank adds nothing. The last is kept if there is no other. */
static struct grid squeeze(const struct grid *grid)
{
    struct grid squeezed = *grid;
    squeezed.directions = 0;
    for (int d = 0; d < grid->directions; d++)
        if (grid->extents[d] > 1 || (squeezed.directions == 0 && d + 1 == grid->directions)) {
            squeezed.extents[squeezed.directions] = grid->extents[d];
            squeezed.origin[squeezed.directions++] = grid->origin[d];
        }
    return squeezed;
}

void ssum_sum_in_grid_order(const struct grid *grid, struct element element,
                            enum column_method method, struct matrix matrix, void *results)
{
    const struct real_type *real = element.real;
    struct grid squeezed = squeeze(grid);
    struct walk walk = {&squeezed, real->format, method == COLUMN_EXTENDED, 0};
    matrix.columns *= element_summands(element);
    matrix.stride *= element_summands(element);
    if (real->format.size > sizeof(double)) {
        fenv_t saved = fpenv_enter_wide(matrix.values);
        (real == &ssum_binary128 ? sum_grid_binary128 : sum_grid_long_double)(walk, matrix,
                                                                              results);
        fpenv_leave_wide(saved, results);
    } else {
        fpenv saved = fpenv_enter(matrix.values);
        (real == &ssum_float ? sum_grid_float : sum_grid_double)(walk, matrix, results);
        fpenv_leave(saved, results);
    }
}
