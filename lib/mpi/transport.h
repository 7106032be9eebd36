/* Ways to move a plan's rows. Each uses only collectives on the caller's communicator, so its
 * traffic never matches a receive. All give the same bits. */
#ifndef SAMESUM_TRANSPORT_H
#define SAMESUM_TRANSPORT_H

#include "plan.h"
#include "settings.h"

/* One step over some of the columns. A nonblocking call has one step over all of them. */
struct step {
    const struct plan *plan;
    struct range window;
    char *scratch;
};

/* Steps cover columns 0 to extent - 1 and need fixed + width * per_column bytes of scratch. The
 * same on every rank. */
struct appetite {
    size_t extent, fixed, per_column;
};

struct transport {
    struct appetite (*appetite)(const struct plan *plan);
    void (*prepare)(const struct step *step); /* before every start; may be NULL */
    int (*launch)(const struct step *step);   /* one collective, in the form of the call */
    int (*finish)(const struct step *step);   /* communicates only in a blocking call */
};

extern const struct transport ssum_gather, ssum_shard, ssum_shard_by_need, ssum_digits;

const struct transport *ssum_choose_transport(const struct plan *plan, enum transport_name wanted);

/* Saturates at SIZE_MAX. */
static inline size_t scratch_for_one_step(const struct transport *transport,
                                          const struct plan *plan)
{
    struct appetite appetite = transport->appetite(plan);
    size_t bytes;
    bool overflows = __builtin_mul_overflow(appetite.extent, appetite.per_column, &bytes) ||
                     __builtin_add_overflow(bytes, appetite.fixed, &bytes);
    return overflows ? SIZE_MAX : bytes;
}

#if MPI_VERSION >= 4
#define LAUNCH_PERSISTENT(Upper, ...) MPI_##Upper##_init(__VA_ARGS__)
#elif SAMESUM_HAS_PERSISTENT
#define LAUNCH_PERSISTENT(Upper, ...) MPIX_##Upper##_init(__VA_ARGS__)
#else
#define LAUNCH_PERSISTENT(Upper, ...) MPI_ERR_INTERN
#endif

/* A collective in the form of the call, given its arguments up to the communicator. */
#define LAUNCH(call, Upper, lower, ...)                                                            \
    ((call)->form == BLOCKING ? MPI_##Upper(__VA_ARGS__, (call)->comm)                             \
     : (call)->form == NONBLOCKING                                                                 \
         ? MPI_I##lower(__VA_ARGS__, (call)->comm, (call)->request)                                \
         : LAUNCH_PERSISTENT(Upper, __VA_ARGS__, (call)->comm, (call)->info, (call)->request))

/* The part of a that lies in b. */
static inline struct range intersect(struct range a, struct range b)
{
    size_t first = a.first > b.first ? a.first : b.first;
    size_t end = a.first + a.count < b.first + b.count ? a.first + a.count : b.first + b.count;
    return (struct range){first, end > first ? end - first : 0};
}

/* A cache line. */
enum { SCRATCH_ALIGNMENT = 64 };

static inline char *align_scratch(char *memory)
{
    return memory + -(uintptr_t)memory % SCRATCH_ALIGNMENT;
}

/* Bytes for `arrays` arrays of one int per rank, after which the scratch is aligned again. */
static inline size_t rank_arrays_bytes(const struct plan *plan, size_t arrays)
{
    size_t bytes = arrays * plan->most_rows * sizeof(int);
    return bytes + -bytes % SCRATCH_ALIGNMENT;
}

#endif
