/* This process's trace: its file, and the sites and groups that the file has defined. */
#ifndef SAMESUM_TRACE_RECORDER_H
#define SAMESUM_TRACE_RECORDER_H

#include "hooks.h"

struct known_site {
    uint64_t key, number;
    uint64_t value_budget; /* bytes left for results that are kept whole */
};

struct known_group {
    struct trace_group group; /* first, for its key */
    uint64_t number, started;
};

struct trace_record {
    struct trace_subject subject;
    struct known_site *site;
    struct known_group *group;
    bool muting;
    struct trace_call call;
    uint64_t most_kept;
    unsigned char *values; /* NULL, or on the heap */
};

/* Every function is thread-safe. */
struct recorder {
    void (*open)(void);
    /* The calling thread's state. */
    int *(*muted)(void);
    void (*set_label)(const char *label);
    /* Sets the record's site and group, or returns false if nothing more can be traced. */
    bool (*locate)(struct trace_record *record, MPI_Comm comm, const void *caller);
    /* Gives the record its place in the group's sequence, and its allowance of values. */
    void (*start)(struct trace_record *record);
    void (*write)(const struct trace_record *record);
    void (*give_up)(int error);
};

/* A program that is linked statically and runs under the drop-in has two copies of this library.
 * Both use the shared one's recorder. Set whenever tracing is on. */
extern const struct recorder *ssum_recorder;

/* A record that is located but not started. NULL if there is nothing to record. */
struct trace_record *ssum_trace_locate(const struct trace_subject *subject, MPI_Comm comm,
                                       const void *caller);

#endif
