/* Long jobs on several threads. The threads end before the call returns, so there is nothing to
 * repair after a fork, to share between callers, or to stop before the library is unloaded. */
#ifndef SAMESUM_THREADS_H
#define SAMESUM_THREADS_H

#include <samesum.h>

#include <pthread.h>
#include <stdbool.h>

/* Summing this many terms takes about twice as long as starting and joining a thread. */
enum { TERMS_PER_THREAD = 1 << 18 };

/* Items first to end - 1. Hold the lock while merging into the context. */
struct share {
    size_t first, end;
    pthread_mutex_t *lock;
};

/* Starts under the caller's floating-point settings. Jobs that it calls stay on its thread. */
typedef void share_work(void *context, struct share share);

/* How many threads a job of so many terms gets. */
SAMESUM_API size_t samesum_private_threads_for(size_t terms);

static inline bool worth_threads(size_t terms)
{
    return __builtin_expect(terms >= 2 * (size_t)TERMS_PER_THREAD, 0) &&
           samesum_private_threads_for(terms) > 1;
}

/* Covers items > 0 items, which hold `terms` terms in all, with shares that are not empty. Cannot
 * fail: the share of a thread that does not start is done by one that did. */
SAMESUM_API void samesum_private_share_out(size_t items, size_t terms, share_work *work,
                                           void *context);

#endif
