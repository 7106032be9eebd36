/* Heap memory for a blocking call. Every rank gets it, or every rank gets an error. */
#ifndef SAMESUM_SCRATCH_H
#define SAMESUM_SCRATCH_H

#include "comm.h"

/* Collective, with the same size on every rank, unless the state already keeps that much. */
int ssum_scratch_take(struct comm_state *state, const char *name, size_t bytes, char **memory);
void ssum_scratch_return(const struct comm_state *state, char *memory);

/* Frees what the state keeps. */
void ssum_scratch_drop(struct comm_state *state);

#endif
