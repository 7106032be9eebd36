/* Every reduction entry point of this MPI library, for the files that define one of each.
 *
 * EACH_REDUCTION(X) expands X(ours, theirs, collective, shape, form, count type). */
#ifndef SAMESUM_SIGNATURES_H
#define SAMESUM_SIGNATURES_H

#include "call.h"

#if defined OMPI_HAVE_MPI_EXT_PCOLLREQ
#define PERSISTENT_FORM(X, lower, Upper, ...)                                                      \
    X(lower##_init, MPIX_##Upper##_init, __VA_ARGS__, PERSISTENT, int)
#elif SAMESUM_HAS_PERSISTENT
#define PERSISTENT_FORM(X, lower, Upper, ...)                                                      \
    X(lower##_init, MPI_##Upper##_init, __VA_ARGS__, PERSISTENT, int)
#else
#define PERSISTENT_FORM(...)
#endif

#if MPI_VERSION >= 4
#define LARGE_FORMS(X, lower, Upper, ...)                                                          \
    X(lower##_c, MPI_##Upper##_c, __VA_ARGS__, BLOCKING, MPI_Count)                                \
    X(i##lower##_c, MPI_I##lower##_c, __VA_ARGS__, NONBLOCKING, MPI_Count)                         \
    X(lower##_init_c, MPI_##Upper##_init_c, __VA_ARGS__, PERSISTENT, MPI_Count)
#else
#define LARGE_FORMS(...)
#endif

#define EACH_FORM(X, lower, Upper, ...)                                                            \
    X(lower, MPI_##Upper, __VA_ARGS__, BLOCKING, int)                                              \
    X(i##lower, MPI_I##lower, __VA_ARGS__, NONBLOCKING, int)                                       \
    PERSISTENT_FORM(X, lower, Upper, __VA_ARGS__)                                                  \
    LARGE_FORMS(X, lower, Upper, __VA_ARGS__)

#define EACH_REDUCTION(X)                                                                          \
    EACH_FORM(X, allreduce, Allreduce, ALLREDUCE, PLAIN)                                           \
    EACH_FORM(X, reduce, Reduce, REDUCE, ROOTED)                                                   \
    EACH_FORM(X, reduce_scatter, Reduce_scatter, REDUCE_SCATTER, UNEVEN)                           \
    EACH_FORM(X, reduce_scatter_block, Reduce_scatter_block, REDUCE_SCATTER_BLOCK, PLAIN)          \
    EACH_FORM(X, scan, Scan, SCAN, PLAIN)                                                          \
    EACH_FORM(X, exscan, Exscan, EXSCAN, PLAIN)

#define PLAIN_PARAMETERS(Count) Count count, MPI_Datatype type, MPI_Op op
#define PLAIN_ARGUMENTS count, type, op
#define PLAIN_FIELDS .count = count
#define ROOTED_PARAMETERS(Count) PLAIN_PARAMETERS(Count), int root
#define ROOTED_ARGUMENTS PLAIN_ARGUMENTS, root
#define ROOTED_FIELDS PLAIN_FIELDS, .root = root
#define UNEVEN_PARAMETERS(Count) const Count counts[], MPI_Datatype type, MPI_Op op
#define UNEVEN_ARGUMENTS counts, type, op
#define UNEVEN_FIELDS .counts = counts, .count_size = sizeof *counts

#define BLOCKING_PARAMETERS MPI_Comm comm
#define BLOCKING_ARGUMENTS comm
#define BLOCKING_FIELDS .form = BLOCKING
#define NONBLOCKING_PARAMETERS MPI_Comm comm, MPI_Request *request
#define NONBLOCKING_ARGUMENTS comm, request
#define NONBLOCKING_FIELDS .form = NONBLOCKING, .request = request
#define PERSISTENT_PARAMETERS MPI_Comm comm, MPI_Info info, MPI_Request *request
#define PERSISTENT_ARGUMENTS comm, info, request
#define PERSISTENT_FIELDS .form = PERSISTENT, .info = info, .request = request

#define PARAMETERS(shape, form, Count)                                                             \
    const void *send, void *recv, shape##_PARAMETERS(Count), form##_PARAMETERS
#define ARGUMENTS(shape, form) send, recv, shape##_ARGUMENTS, form##_ARGUMENTS
#define CALL(function, kind, shape, form)                                                          \
    {                                                                                              \
        .name = (function), .collective = (kind), .send = send, .recv = recv, .type = type,        \
        .op = op, .comm = comm, shape##_FIELDS, form##_FIELDS                                      \
    }

/* The calls on requests: X(ours, theirs, intent, count, requests, parameters, arguments). */
#define EACH_REQUEST_CALL(X)                                                                       \
    X(wait, MPI_Wait, ENDING, 1, request, (MPI_Request * request, MPI_Status * status),            \
      (request, status))                                                                           \
    X(test, MPI_Test, ENDING, 1, request, (MPI_Request * request, int *flag, MPI_Status *status),  \
      (request, flag, status))                                                                     \
    X(waitall, MPI_Waitall, ENDING, count, requests,                                               \
      (int count, MPI_Request requests[], MPI_Status *statuses), (count, requests, statuses))      \
    X(testall, MPI_Testall, ENDING, count, requests,                                               \
      (int count, MPI_Request requests[], int *flag, MPI_Status *statuses),                        \
      (count, requests, flag, statuses))                                                           \
    X(waitany, MPI_Waitany, ENDING, count, requests,                                               \
      (int count, MPI_Request requests[], int *index, MPI_Status *status),                         \
      (count, requests, index, status))                                                            \
    X(testany, MPI_Testany, ENDING, count, requests,                                               \
      (int count, MPI_Request requests[], int *index, int *flag, MPI_Status *status),              \
      (count, requests, index, flag, status))                                                      \
    X(waitsome, MPI_Waitsome, ENDING, count, requests,                                             \
      (int count, MPI_Request requests[], int *done, int indices[], MPI_Status *statuses),         \
      (count, requests, done, indices, statuses))                                                  \
    X(testsome, MPI_Testsome, ENDING, count, requests,                                             \
      (int count, MPI_Request requests[], int *done, int indices[], MPI_Status *statuses),         \
      (count, requests, done, indices, statuses))                                                  \
    X(request_get_status, MPI_Request_get_status, INSPECTING, 1, &request,                         \
      (MPI_Request request, int *flag, MPI_Status *status), (request, flag, status))               \
    X(request_free, MPI_Request_free, ENDING, 1, request, (MPI_Request * request), (request))      \
    X(start, MPI_Start, STARTING, 1, request, (MPI_Request * request), (request))                  \
    X(startall, MPI_Startall, STARTING, count, requests, (int count, MPI_Request requests[]),      \
      (count, requests))

#endif
