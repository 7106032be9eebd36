/* The MPI functions that the drop-in replaces, and the MPI library's own versions of them. */
#ifndef SAMESUM_ENTRIES_H
#define SAMESUM_ENTRIES_H

#include "mpi/signatures.h"

/* One-sided reductions, which are only counted: X(name, parameters, arguments). */
#define ORIGIN(Count) const void *origin, Count origin_count, MPI_Datatype origin_type
#define ORIGIN_ARGUMENTS origin, origin_count, origin_type
#define FETCHED(Count) void *fetched, Count fetched_count, MPI_Datatype fetched_type
#define FETCHED_ARGUMENTS fetched, fetched_count, fetched_type
#define TARGET(Count)                                                                              \
    int rank, MPI_Aint offset, Count count, MPI_Datatype type, MPI_Op op, MPI_Win window
#define TARGET_ARGUMENTS rank, offset, count, type, op, window

#define EACH_ACCUMULATE(X, suffix, Count)                                                          \
    X(MPI_Accumulate##suffix, (ORIGIN(Count), TARGET(Count)),                                      \
      (ORIGIN_ARGUMENTS, TARGET_ARGUMENTS))                                                        \
    X(MPI_Raccumulate##suffix, (ORIGIN(Count), TARGET(Count), MPI_Request * request),              \
      (ORIGIN_ARGUMENTS, TARGET_ARGUMENTS, request))                                               \
    X(MPI_Get_accumulate##suffix, (ORIGIN(Count), FETCHED(Count), TARGET(Count)),                  \
      (ORIGIN_ARGUMENTS, FETCHED_ARGUMENTS, TARGET_ARGUMENTS))                                     \
    X(MPI_Rget_accumulate##suffix,                                                                 \
      (ORIGIN(Count), FETCHED(Count), TARGET(Count), MPI_Request * request),                       \
      (ORIGIN_ARGUMENTS, FETCHED_ARGUMENTS, TARGET_ARGUMENTS, request))

#if MPI_VERSION >= 4
#define EACH_LARGE_ACCUMULATE(X) EACH_ACCUMULATE(X, _c, MPI_Count)
#else
#define EACH_LARGE_ACCUMULATE(X)
#endif

#define EACH_ONE_SIDED(X)                                                                          \
    EACH_ACCUMULATE(X, , int)                                                                      \
    EACH_LARGE_ACCUMULATE(X)                                                                       \
    X(MPI_Fetch_and_op,                                                                            \
      (const void *origin, void *fetched, MPI_Datatype type, int rank, MPI_Aint offset, MPI_Op op, \
       MPI_Win window),                                                                            \
      (origin, fetched, type, rank, offset, op, window))

#define EACH_INIT(X)                                                                               \
    X(MPI_Init, (int *argc, char ***argv), (argc, argv))                                           \
    X(MPI_Init_thread, (int *argc, char ***argv, int required, int *provided),                     \
      (argc, argv, required, provided))

#if MPI_VERSION >= 4 || (defined OPEN_MPI && OMPI_MAJOR_VERSION >= 5)
#define HAS_SESSIONS
#define DUPLICATION_WITH_INFO(X)                                                                   \
    X(MPI_Comm_idup_with_info,                                                                     \
      (MPI_Comm comm, MPI_Info info, MPI_Comm * copy, MPI_Request * request),                      \
      (comm, info, copy, request))
#define SESSION_ENTRIES ENTRY(MPI_Session_init) ENTRY(MPI_Session_finalize)
#else
#define DUPLICATION_WITH_INFO(X)
#define SESSION_ENTRIES
#endif

#define EACH_DUPLICATION(X)                                                                        \
    X(MPI_Comm_idup, (MPI_Comm comm, MPI_Comm * copy, MPI_Request * request),                      \
      (comm, copy, request))                                                                       \
    DUPLICATION_WITH_INFO(X)

/* More calls on requests, in the manner of EACH_REQUEST_CALL. Before 4.3.2, MPICH had no const. */
#if defined MPICH_NUMVERSION && MPICH_NUMVERSION < 40302000
#define INSPECTED int count, MPI_Request requests[]
#else
#define INSPECTED int count, const MPI_Request requests[]
#endif
#if MPI_VERSION * 10 + MPI_SUBVERSION >= 41
#define EACH_STATUS_CALL(X)                                                                        \
    X(none, MPI_Request_get_status_all, INSPECTING, count, requests,                               \
      (INSPECTED, int *flag, MPI_Status *statuses), (count, requests, flag, statuses))             \
    X(none, MPI_Request_get_status_any, INSPECTING, count, requests,                               \
      (INSPECTED, int *index, int *flag, MPI_Status *status),                                      \
      (count, requests, index, flag, status))                                                      \
    X(none, MPI_Request_get_status_some, INSPECTING, count, requests,                              \
      (INSPECTED, int *done, int indices[], MPI_Status *statuses),                                 \
      (count, requests, done, indices, statuses))
#else
#define EACH_STATUS_CALL(X)
#endif

/* EACH_ENTRY expands ENTRY(name) for every function replaced. */
#define ENTRY_SECOND(ours, name, ...) ENTRY(name)
#define ENTRY_FIRST(name, ...) ENTRY(name)
#define EACH_ENTRY                                                                                 \
    EACH_REDUCTION(ENTRY_SECOND)                                                                   \
    EACH_ONE_SIDED(ENTRY_FIRST)                                                                    \
    EACH_REQUEST_CALL(ENTRY_SECOND)                                                                \
    EACH_STATUS_CALL(ENTRY_SECOND)                                                                 \
    EACH_INIT(ENTRY_FIRST)                                                                         \
    EACH_DUPLICATION(ENTRY_FIRST) ENTRY(MPI_Comm_spawn_multiple) SESSION_ENTRIES

#define ENTRY(name) ENTRY_##name,
enum entry { EACH_ENTRY ENTRY_COUNT };
#undef ENTRY

extern const char *const ssum_entry_names[ENTRY_COUNT];

/* The PMPI functions that come after the drop-in's in the search order. Those never call back into
 * the same function here, so nothing can recurse. */
typedef void any_function(void);
extern __attribute__((visibility("hidden"))) any_function *ssum_next[ENTRY_COUNT];
#define NEXT(name)                                                                                 \
    ((__typeof__(&name))ssum_next[ENTRY_##name]) // NOLINT(bugprone-macro-parentheses)

/* Fills ssum_next. */
void ssum_find_next(void);

/* Fortran bindings call the PMPI name, and so do profilers, so both names lead here. */
#define ALSO_AS_PMPI(name) SAMESUM_API __typeof__(name) P##name __attribute__((alias(#name)));

#endif
