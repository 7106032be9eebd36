/* Random reductions of arrays, and their results according to MPFR and to C's comparisons. */
#ifndef FIELD_TRIAL_H
#define FIELD_TRIAL_H

#include "tests/core/support.h"

#include <float.h>

#if LDBL_MANT_DIG == 113
typedef long double quad;
#else
__extension__ typedef __float128 quad;
#endif

enum { TRIAL_X, TRIAL_Y, TRIAL_WEIGHTS, TRIAL_MASK, TRIAL_ARRAYS };

/* x points at the mask and the weights, so a trial stays where it was made. */
struct trial {
    samesum_op op;
    unsigned dims;
    samesum_array arrays[TRIAL_ARRAYS];
    const samesum_array *x, *y;
    void *memory[TRIAL_ARRAYS];
    size_t result_bytes;
    void *expected, *actual;
};

/* Of about `elements` elements at most, with an operation from first to last. */
void make_trial(struct trial *trial, samesum_op first, samesum_op last, int elements);
void free_trial(struct trial *trial);

/* Describes the trial if its actual results are not the expected ones. */
bool trial_passes(const struct trial *trial);

/* Sets result_bytes, and allocates and fills expected. */
void model_results(struct trial *trial);

bool is_reduced(const struct trial *trial, int dim);
bool is_complex(samesum_type type);
size_t unit_size(samesum_type type);
size_t element_bytes(const samesum_array *array);
/* The real type of a real or complex one. */
samesum_type part_type(samesum_type type);
void store_real(samesum_type type, quad value, void *to);

/* Steps through the subscripts of the dimensions in the bit set, last fastest. */
bool next_subscripts(const samesum_array *array, unsigned dims, int64_t *subscripts);
char *element_at(const samesum_array *array, const int64_t *subscripts);

#endif
