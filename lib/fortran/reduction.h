/* A reduction of Fortran arrays, and the array that its results make. */
#ifndef SAMESUM_FORTRAN_REDUCTION_H
#define SAMESUM_FORTRAN_REDUCTION_H

#include "arguments.h"

struct fortran_arguments {
    int op;
    descriptor array;
    const int *dim;
    descriptor mask, weights, second, origin;
    bool global;
};

/* x points at the mask and the weights, so a reduction stays where it was made. Faults that only
 * Fortran can have are left in x.error, for the reduction to return on every rank. */
struct reduction {
    samesum_op op;
    unsigned dims;
    const samesum_array *y;
    samesum_array x, second, mask, weights;
};

/* In Fortran's order of dimensions. */
struct result_form {
    samesum_type type;
    size_t element_size;
    int rank;
    int64_t shape[SAMESUM_MAX_RANK];
    bool location, whole;
};

void ssum_fortran_reduction(struct reduction *reduction, const struct fortran_arguments *arguments);

/* The name of the operation's Fortran function. */
const char *ssum_fortran_name(int op);

void ssum_result_form(const struct fortran_arguments *arguments, samesum_type type,
                      struct result_form *form);
bool ssum_result_fits(const struct result_form *form, descriptor result);

/* Turns C's locations into Fortran's. Other results need nothing. */
void ssum_result_translate(const struct result_form *form, const struct dense *results);

#endif
