/* Nonblocking and persistent reductions. The program holds the request of the one underlying
 * collective; whichever call sees that complete does the arithmetic. */
#ifndef SAMESUM_REQUESTS_H
#define SAMESUM_REQUESTS_H

#include "transport.h"

#include <stdatomic.h>

struct pending;
struct traced_call;

/* Launches the plan's collective and remembers how to finish it. */
int ssum_request_open(const struct plan *plan, const struct transport *transport, int limit_mib);

/* For a request that the caller starts itself. Allocate the state first (NULL if memory runs out),
 * so that nothing can fail afterwards. Whichever call sees the request complete, perhaps
 * ssum_request_adopt itself, runs finish once, frees the state and returns finish's code. */
void *ssum_request_state(size_t bytes);
void ssum_request_state_free(void *state);
int ssum_request_adopt(const char *name, MPI_Request request, int (*finish)(void *state),
                       void *state);

/* Counts the program's MPI_Comm_idup in ssum_open_duplications until its request ends. */
SAMESUM_API int samesum_private_watch_duplication(const char *name, MPI_Request request);

/* Tells the trace what becomes of the call's request, which may be MPI's own. Returns false if
 * memory runs out. */
bool ssum_request_watch(const struct call *call, struct traced_call *traced);

/* What an MPI call does with the requests that it is given. */
enum intent {
    ENDING,    /* it sets the handle to MPI_REQUEST_NULL if the request ends, unless persistent */
    STARTING,  /* it starts persistent requests */
    INSPECTING /* it may report completion and leave the handle */
};

/* How many requests are remembered. While none is, other calls pay one load. */
SAMESUM_API extern atomic_size_t samesum_private_open_requests;

/* MPI may hand an ended request's handle to another thread at once. So a call first takes its
 * reductions out of the table, and afterwards finishes them or puts them back. Release returns
 * the call's own code if that is an error, and otherwise the first error in finishing. */
SAMESUM_API struct pending *samesum_private_requests_claim(enum intent intent, int count,
                                                           const MPI_Request *requests);
SAMESUM_API int samesum_private_requests_release(enum intent intent, struct pending *claimed,
                                                 const MPI_Request *requests, int code);

static inline struct pending *requests_claim(enum intent intent, int count,
                                             const MPI_Request *requests)
{
    bool any = atomic_load_explicit(&samesum_private_open_requests, memory_order_relaxed) > 0;
    return any ? samesum_private_requests_claim(intent, count, requests) : NULL;
}

#endif
