/* The implementations that compete at each job. */
#ifndef BENCH_CONTESTANT_H
#define BENCH_CONTESTANT_H

#include "job.h"
#include "support.h"

enum role {
    SUBJECT,     /* samesum */
    PLAIN,       /* the ordinary way, which is not reproducible */
    BLAS,        /* nor is this */
    FIXED_ORDER, /* reproducible only while the terms keep their order */
    PEER,        /* reproducible in any order */
    EXACT_PEER,  /* a peer that loses no bit before its final rounding */
    REFERENCE    /* the oracle */
};

/* The context of a command is an array of this many words. */
enum { MOST_COMMAND_WORDS = 8 };

struct contestant;
typedef void caller(const struct contestant *self, const struct input *in, void *result);

struct contestant {
    const char *name; /* enter makes a copy */
    enum role role;
    caller *call;
    /* The rest is optional. */
    any_function *function;                       /* for call */
    const void *context;                          /* for call */
    void (*stage)(const double *x, size_t terms); /* untimed, before a check or a batch of calls */
    struct contestant *next;
};

void enter(enum job_id job, struct contestant contestant);

/* A list in order of entry. */
const struct contestant *contestants(enum job_id job);

/* Each enters those contestants that it finds. peers is a directory or NULL. */
void enter_array_functions(const char *peers);
void enter_accumulators(void);
void enter_xsum(const char *peers);
void enter_commands(const char *samesum_command);
void enter_prefixes_and_threads(void);
void enter_grids_and_endpoints(void);
void enter_fields(void);
void enter_diff(const char *samesum_command, caller *run_command);
void enter_gpu(void);
void enter_collectives(const char *peers);
void enter_drop_in(void);

/* The resident memory of one more run of a contestant from enter_commands. */
double peak_mebibytes(const struct contestant *command);

/* NULL if not there. */
void *open_openblas(void);
void *open_reproblas(const char *peers);

#endif
