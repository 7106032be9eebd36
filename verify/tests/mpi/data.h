/* Random values that are hard to reduce. */
#ifndef DATA_H
#define DATA_H

#include "scalar.h"

enum data_kind {
    DATA_SMALL_INTEGERS, /* often equal, and no order changes their sum or product */
    DATA_ORDINARY,
    DATA_WIDE,
    DATA_CANCELLING,
    DATA_TIE, /* the sum is halfway between two numbers, or the least possible amount off it */
    DATA_HUGE,
    DATA_TINY,
    DATA_NEGATIVE_ZEROS,
    DATA_ZEROS,
    DATA_INFINITIES,
    DATA_NANS,
    DATA_KINDS
};

/* Numbers of WIDEST_PRECISION. */
mpfr_ptr *values_new(int count);
void values_free(mpfr_ptr *values, int count);

void data_fill(mpfr_ptr *values, int count, const struct scalar *scalar, enum data_kind kind,
               uint64_t *stream);

/* As scalar_store, but a NaN gets a sign and a payload, or is signalling. */
void data_store(const struct scalar *scalar, mpfr_srcptr value, void *bytes);

#endif
