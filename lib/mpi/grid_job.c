/* The drop-in's grid, from the environment. */
#include "core/setting.h"
#include "error.h"
#include "grid.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* Reads numbers such as 2x2x4 or 1,0,3. Returns how many there are, or -1 for any other text. */
static int read_numbers(const char *text, int numbers[SAMESUM_MAX_DIRECTIONS])
{
    for (int count = 0;; count++) {
        char *end;
        long long number = strtoll(text, &end, 10);
        if (!isdigit((unsigned char)*text) || number > INT_MAX || !strchr("x,", *end))
            return -1;
        if (count < SAMESUM_MAX_DIRECTIONS)
            numbers[count] = (int)number;
        if (!*end)
            return count + 1;
        text = end + 1;
    }
}

static const char *read_grid(const char *extents, const char *origin, struct grid *grid)
{
    if (!*extents)
        return *origin ? "an origin needs a grid" : NULL;
    grid->directions = read_numbers(extents, grid->extents);
    if (grid->directions < 0)
        return "a grid is written as 2x2x1x4";
    if (*origin && read_numbers(origin, grid->origin) != grid->directions)
        return "an origin has one number for each direction, as in 1,0,0,3";
    grid->ranks = 1;
    for (int d = 0; d < grid->directions && d < SAMESUM_MAX_DIRECTIONS; d++)
        if (__builtin_mul_overflow(grid->ranks, grid->extents[d], &grid->ranks))
            return "the product of the extents overflows";
    int fault = ssum_grid_fault(grid);
    return fault ? samesum_error_string(fault) : NULL;
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

struct grid ssum_read_job_grid(void)
{
    const char *extents = variable("SAMESUM_GRID"), *origin = variable("SAMESUM_ORIGIN");
    struct grid grid = {0};
    const char *fault = read_grid(extents, origin, &grid);
    if (!fault)
        return grid;
    fprintf(stderr, "samesum: SAMESUM_GRID is '%s' and SAMESUM_ORIGIN is '%s': %s\n", extents,
            origin, fault);
    exit(EXIT_BAD_SETTING);
}

int ssum_check_job_grid(const struct grid *grid)
{
    int rank, ranks;
    RETURN_IF_ERROR(MPI_Comm_rank(MPI_COMM_WORLD, &rank));
    RETURN_IF_ERROR(MPI_Comm_size(MPI_COMM_WORLD, &ranks));
    if (grid->ranks == 0 || grid->ranks == ranks)
        return MPI_SUCCESS;
    if (rank == 0)
        fprintf(stderr, "samesum: SAMESUM_GRID is '%s', which needs %d ranks, but the job has %d\n",
                variable("SAMESUM_GRID"), grid->ranks, ranks);
    MPI_Barrier(MPI_COMM_WORLD); /* the first rank to exit may bring the others down */
    exit(EXIT_BAD_SETTING);
}
