/* A run's trace, read as a stream of whole reductions.
 *
 *     struct names names = {0};
 *     struct trace trace;
 *     trace_open(&trace, folder, &names);
 *     for (struct reduction *each; (each = trace_next(&trace)); reduction_free(each))
 *         use(each->site, each->count, ...);
 *     if (trace.problem) ...
 *     trace_close(&trace);
 *     names_free(&names);
 *
 * Reductions on one group of ranks come in the order in which they were started. */
#ifndef TRACES_TRACE_H
#define TRACES_TRACE_H

#include "rank_file.h"
#include "reduction.h"

struct rank {
    struct rank_file file;
    bool ended;
    /* By the file's numbers. */
    struct module **modules;
    struct site **sites;
    struct membership *groups;
    size_t module_count, site_count, group_count;
    struct reduction *awaited; /* lacks other ranks' records; NULL if this rank is ready */
    struct rank *next;         /* among those that are ready, or that await the same */
};

/* The first reduction whose result had a NaN or an infinity. */
struct nonfinite {
    const struct site *site; /* NULL if there was none */
    uint64_t occurrence;
    int rank; /* the lowest that handed one over, or -1 if none is known to have */
};

struct trace {
    char *folder, *program, *mpi, *isa; /* printable */
    size_t rank_count;
    char *problem;       /* why the trace is not the whole run, or NULL; final at the end */
    uint64_t reductions; /* read so far */
    struct nonfinite nonfinite;
    struct site_table sites;

    struct rank *ranks, *ready;
    size_t open_count;
    struct keyed_set groups;
    struct window **windows, *current;
    size_t window_count, held_bytes;
};

/* Close it even if it has a problem. Open all the traces that share `names` before reading any. */
void trace_open(struct trace *trace, const char *folder, struct names *names);

/* NULL at the end, or where a problem stops the reading. Sites last until trace_close. */
struct reduction *trace_next(struct trace *trace);

void trace_close(struct trace *trace);

/* Keeps the first problem. */
__attribute__((format(printf, 2, 3))) void trace_fail(struct trace *trace, const char *format, ...);

#endif
