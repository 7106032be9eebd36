/* The settings that affect communication. Ranks may have different environments, so all use rank
 * 0's, agreed for the whole job by the drop-in or else at a communicator's first blocking call. */
#ifndef SAMESUM_SETTINGS_H
#define SAMESUM_SETTINGS_H

#include <samesum_mpi.h>

#include <stdbool.h>

enum transport_name { TRANSPORT_AUTO, TRANSPORT_GATHER, TRANSPORT_SHARD, TRANSPORT_DIGITS };

/* All ints, to be broadcast as such. */
struct settings {
    int mode;            /* a samesum_mode */
    int transport;       /* an enum transport_name */
    int nonblocking_mib; /* the most scratch that one nonblocking call may hold */
};

/* Communicates only if may_block, and only the first time. */
int ssum_comm_settings(MPI_Comm comm, bool may_block, struct settings *settings);

/* Collective over MPI_COMM_WORLD, before any other call. Rank 0's mode becomes the default. */
SAMESUM_API int samesum_private_agree_job_settings(samesum_mode mode);

#endif
