/* The order of a sum on a grid of ranks, for the modes in which the order matters. */
#ifndef SAMESUM_GRID_ORDER_H
#define SAMESUM_GRID_ORDER_H

#include "element.h"

#include <samesum_mpi.h>

/* All ints, to be sent as such. */
struct grid {
    int ranks; /* 0 for no grid */
    int directions;
    int extents[SAMESUM_MAX_DIRECTIONS], origin[SAMESUM_MAX_DIRECTIONS];
    int rounds_each_direction; /* to the type of the result */
};

enum { GRID_INTS = sizeof(struct grid) / sizeof(int) };

/* Sums each column of a matrix with one row for each rank of the grid. The method is not exact. */
void ssum_sum_in_grid_order(const struct grid *grid, struct element element,
                            enum column_method method, struct matrix matrix, void *results);

#endif
