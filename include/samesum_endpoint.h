/* Threads as ranks. Part of samesum_mpi.h, whose conventions hold here. */
#ifndef SAMESUM_ENDPOINT_H
#define SAMESUM_ENDPOINT_H

#include <mpi.h>
#include <samesum.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct samesum_endpoint samesum_endpoint;

/* One thread of each process of an intracommunicator calls this, each with its own count >= 1.
 * Endpoints are ranked by process and then by index. They use comm itself, with its mode and its
 * error handler, so it must outlive them. */
SAMESUM_API int samesum_endpoints_create(MPI_Comm comm, int count, samesum_endpoint *endpoints[]);

/* One thread frees the whole array, once no other is using it. Not collective. */
SAMESUM_API void samesum_endpoints_free(samesum_endpoint *endpoints[]);

SAMESUM_API int samesum_endpoint_rank(const samesum_endpoint *endpoint);
SAMESUM_API int samesum_endpoint_size(const samesum_endpoint *endpoint);

/* MPI's reductions, collective over all endpoints, each on its own thread. The type is any that
 * has no gaps, or a predefined one. Only the thread with a process's first endpoint calls MPI, and
 * only while the others wait, so MPI_THREAD_SERIALIZED is enough. */
SAMESUM_API int samesum_endpoint_allreduce(const void *send, void *recv, int count,
                                           MPI_Datatype type, MPI_Op op,
                                           samesum_endpoint *endpoint);
SAMESUM_API int samesum_endpoint_reduce(const void *send, void *recv, int count, MPI_Datatype type,
                                        MPI_Op op, int root, samesum_endpoint *endpoint);
SAMESUM_API int samesum_endpoint_scan(const void *send, void *recv, int count, MPI_Datatype type,
                                      MPI_Op op, samesum_endpoint *endpoint);
SAMESUM_API int samesum_endpoint_exscan(const void *send, void *recv, int count, MPI_Datatype type,
                                        MPI_Op op, samesum_endpoint *endpoint);

#ifdef __cplusplus
}
#endif

#endif
