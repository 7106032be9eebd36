#ifndef SAMESUM_LINKAGE_H
#define SAMESUM_LINKAGE_H

#include <stdbool.h>

/* Ends the program with a message and status 2 if it has loaded an MPI library other than the one
 * that the drop-in was built for, or if its MPI calls would bypass the drop-in. */
void ssum_check_linkage(void);

/* A later release of the same library loads in its place, and may have calls that we lack. */
void ssum_warn_of_newer_mpi(void);

/* The file that the drop-in was loaded from. */
const char *ssum_drop_in_path(void);

/* Whether the address is in the code of libsamesum_mpi. */
bool ssum_is_own_code(const void *address);

#endif
