/* A sparse matrix whose rows are dealt out to the ranks in blocks. */
#ifndef CG_MATRIX_H
#define CG_MATRIX_H

#include <stddef.h>

struct element {
    int row, column;
    double value;
};

struct matrix {
    int order;        /* rows on all ranks */
    int first, rows;  /* this rank's */
    double *diagonal; /* of all rows */
    size_t *starts;   /* where each of this rank's rows starts in `elements`, and the last ends */
    struct element *elements; /* by row, and then by global column */
    size_t count, capacity;
};

int first_row(int order, int rank, int ranks);

/* HPCG's problem: the 27-point stencil on a cube of side^3 points. */
struct matrix stencil_matrix(int side, int rank, int ranks);

/* Every rank reads the whole file, so all end the program if it is unfit. */
struct matrix read_matrix(const char *path, int rank, int ranks);

void free_matrix(struct matrix *a);

/* Zeroed. Ends the program if there is no memory. */
void *allocate(size_t count, size_t size);

#endif
