/* The exchange behind every term-level call: each rank's enclosures become enclosures of the
 * totals.
 */
#ifndef SAMESUM_PARTS_H
#define SAMESUM_PARTS_H

#include "core/partial.h"

#include <mpi.h>

/* Blocking, on an intracommunicator. Every rank ends with the same bits in totals, so all take the
 * same decision to certify or to redo. `name` is the function to blame for an error. */
int ssum_total_parts(const char *name, const struct enclosure *own, struct enclosure *totals,
                     size_t count, MPI_Comm comm);

#endif
