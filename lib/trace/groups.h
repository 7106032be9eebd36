#ifndef SAMESUM_TRACE_GROUPS_H
#define SAMESUM_TRACE_GROUPS_H

#include "recorder.h"
#include "writer.h"

/* The communicator's local group, defined in the file if it is new. NULL if memory runs out. Not
 * thread-safe. */
struct known_group *ssum_trace_group(struct trace_writer *writer, MPI_Comm comm);

#endif
