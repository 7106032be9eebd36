#include "api.h"

#include <string.h>

#ifdef PLAIN_MPI
#define PICK(ours, theirs) theirs
#else
#define PICK(ours, theirs) ours
#endif
#define NAME(lower, Upper) PICK(samesum_##lower, MPI_##Upper)

const struct api api = {PICK(false, true),
                        NAME(wait, Wait),
                        NAME(test, Test),
                        NAME(waitall, Waitall),
                        NAME(testall, Testall),
                        NAME(waitany, Waitany),
                        NAME(testany, Testany),
                        NAME(waitsome, Waitsome),
                        NAME(testsome, Testsome),
                        NAME(request_get_status, Request_get_status),
                        NAME(request_free, Request_free),
                        NAME(start, Start),
                        NAME(startall, Startall)};

#if MPI_VERSION >= 4
#define INIT(lower, Upper, suffix, ...)                                                            \
    NAME(lower##_init##suffix, Upper##_init##suffix)(__VA_ARGS__)
#elif SAMESUM_HAS_PERSISTENT
#define INIT(lower, Upper, suffix, ...)                                                            \
    PICK(samesum_##lower##_init, MPIX_##Upper##_init)(__VA_ARGS__)
#else
#define INIT(...) MPI_ERR_INTERN
#endif

#define IN_FORM(lower, Upper, suffix, ...)                                                         \
    (r->variant.form == BLOCKING ? NAME(lower##suffix, Upper##suffix)(__VA_ARGS__)                 \
     : r->variant.form == NONBLOCKING                                                              \
         ? NAME(i##lower##suffix, I##lower##suffix)(__VA_ARGS__, &r->request)                      \
         : INIT(lower, Upper, suffix, __VA_ARGS__, MPI_INFO_NULL, &r->request))

#if MPI_VERSION >= 4
#define CALL(lower, Upper, count, large, ...)                                                      \
    (r->variant.large_count                                                                        \
         ? IN_FORM(lower, Upper, _c, r->send, r->recv, large, r->type, r->op, __VA_ARGS__)         \
         : IN_FORM(lower, Upper, , r->send, r->recv, count, r->type, r->op, __VA_ARGS__))
#else
#define CALL(lower, Upper, count, large, ...)                                                      \
    IN_FORM(lower, Upper, , r->send, r->recv, count, r->type, r->op, __VA_ARGS__)
#endif

int api_call(struct reduction *reduction)
{
    struct reduction *r = reduction;
    for (int i = 0; i < MOST_RANKS; i++)
        r->large_counts[i] = r->counts[i];
    switch (r->variant.collective) {
    case ALLREDUCE:
        return CALL(allreduce, Allreduce, r->count, r->count, r->comm);
    case REDUCE:
        return CALL(reduce, Reduce, r->count, r->count, r->root, r->comm);
    case REDUCE_SCATTER:
        return CALL(reduce_scatter, Reduce_scatter, r->counts, r->large_counts, r->comm);
    case REDUCE_SCATTER_BLOCK:
        return CALL(reduce_scatter_block, Reduce_scatter_block, r->count, r->count, r->comm);
    case SCAN:
        return CALL(scan, Scan, r->count, r->count, r->comm);
    default:
        return CALL(exscan, Exscan, r->count, r->count, r->comm);
    }
}

bool api_use_mode(MPI_Comm comm, samesum_mode mode)
{
#ifdef PLAIN_MPI
    (void)comm;
    return mode == default_mode;
#else
    assert_success(samesum_comm_set_mode(comm, mode));
    return true;
#endif
}

void api_check_global_sum(const struct problem *problem, int index)
{
#ifdef PLAIN_MPI
    (void)problem, (void)index;
#else
    double term, sum;
    memcpy(&term, problem->own[index][0], sizeof term);
    assert_success(samesum_global_sum_f64(&term, 1, &sum, problem->comm));
    assert_memory_equal(&sum, problem->results[OVER_ALL_RANKS][index][0], sizeof sum);
#endif
}
