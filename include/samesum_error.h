/* What the local functions that can fail return. Included by samesum.h. */
#ifndef SAMESUM_ERROR_CODES_H
#define SAMESUM_ERROR_CODES_H

#include <samesum.h>

#ifdef __cplusplus
extern "C" {
#endif

enum samesum_error {
    SAMESUM_SUCCESS,
    SAMESUM_ERR_NULL,
    SAMESUM_ERR_OP,
    SAMESUM_ERR_TYPE,
    SAMESUM_ERR_RANK,
    SAMESUM_ERR_DIM,
    SAMESUM_ERR_EXTENT,
    SAMESUM_ERR_SLICE,
    SAMESUM_ERR_OVERFLOW,
    SAMESUM_ERR_ALIGNMENT,
    SAMESUM_ERR_SECOND_ARRAY,
    SAMESUM_ERR_MASK_TYPE,
    SAMESUM_ERR_MASK_SHAPE,
    SAMESUM_ERR_WEIGHTS_TYPE,
    SAMESUM_ERR_WEIGHTS_SHAPE,
    SAMESUM_ERR_ORIGIN,
    SAMESUM_ERR_RESULT,
    SAMESUM_ERR_MEMORY,
    SAMESUM_ERR_RANKS_DIFFER,
    SAMESUM_ERR_COMM,
    SAMESUM_ERR_DAMAGED,
    SAMESUM_ERR_NEWER,
    SAMESUM_ERR_SCRATCH,
    SAMESUM_ERR_BATCH
};

/* The cause, in words. Never NULL. */
SAMESUM_API const char *samesum_error_string(int error);

#ifdef __cplusplus
}
#endif

#endif
