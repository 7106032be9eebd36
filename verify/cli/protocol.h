/* How `samesum verify` and rank 0 of its worker talk: through the launcher's standard streams, so
 * that the terms need no file that both hosts can see.
 *
 * The worker reads a request and then the terms, and asks for each piece with a line of its own.
 * Unasked, the data would outrun it, and MPICH's launcher ends a job whose input pipe is full.
 * It answers with a line for each deal and rank: the tag, then in hexadecimal the deal, the rank,
 * and the bits of samesum's sum and of the plain sum. */
#ifndef CLI_PROTOCOL_H
#define CLI_PROTOCOL_H

#include "bits.h"

#include <stddef.h>

#define PROTOCOL_ASK_TAG "samesum-worker-ready"
#define PROTOCOL_RESULT_TAG "samesum-worker-result"

/* Half of what a pipe holds. */
enum { PROTOCOL_PIECE_TERMS = 4096 };

struct request {
    uint64_t ranks, term_count, checksum;
    uint64_t deals; /* bit d asks for deal d */
};

static inline size_t protocol_piece(size_t terms_left)
{
    return terms_left < PROTOCOL_PIECE_TERMS ? terms_left : PROTOCOL_PIECE_TERMS;
}

/* Keeps a launcher that garbles its input from being reported as a wrong sum. */
static inline uint64_t protocol_checksum(const double *terms, size_t count)
{
    uint64_t checksum = 0;
    for (size_t i = 0; i < count; i++)
        checksum = (checksum << 7 | checksum >> 57) + bits_of(terms[i]);
    return checksum;
}

#endif
