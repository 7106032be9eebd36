/* The kinds of work that the benchmark times, and their correct results. */
#ifndef BENCH_JOB_H
#define BENCH_JOB_H

#include "oracle/oracle.h"

#include <stdbool.h>

enum job_id {
    SUM_F64,
    ABS_SUM_F64,
    DOT_F64,
    NORM2_F64,
    SUM_F32,
    ABS_SUM_F32,
    DOT_F32,
    NORM2_F32,
    ACC_SUM,
    ACC_DOT,
    ACC_TERM,
    COLUMNS_F64,
    COLUMNS_F32,
    THREADS_SUM,
    THREADS_DOT,
    PREFIX_F64,
    PREFIX_F32,
    COMMAND_SUM,
    COMMAND_NPY,
    COMMAND_DIFF,
    GPU_SUM,
    GPU_DOT,
    ALLREDUCE,
    MESSAGE_ALLREDUCE,
    GLOBAL_DOT,
    GLOBAL_PREFIX,
    GRID_SUM,
    GRID_ORDERED,
    ENDPOINT_ALLREDUCE,
    ENDPOINT_SCAN,
    DROP_IN_ALLREDUCE,
    DROP_IN_IALLREDUCE,
    DROP_IN_INTEGERS,
    DROP_IN_WAITALL,
    TRACED_ALLREDUCE,
    GLOBAL_ARRAY,
#define FIELD_JOB(name, ...) C_##name, FORTRAN_##name,
#include "field_jobs.inc"
#undef FIELD_JOB
    JOB_COUNT
};

/* From ON_RANKS on, each is an MPI job of its own. */
enum venue {
    IN_PROCESS,
    AS_COMMAND,
    ON_GPU,
    ON_RANKS,
    BY_MESSAGES,
    UNDER_DROP_IN,
    TRACED,
    VENUE_COUNT
};

struct job {
    const char *name;
    size_t element_size;
    enum oracle_job arithmetic;
    enum venue venue;
    bool by_column; /* one result for each column, not one for all terms */
};

extern const struct job jobs[JOB_COUNT];

/* The operands of one call: rows rows of n elements. In a collective, each rank passes one row. */
struct input {
    const void *x, *y;
    size_t rows, n;
};

size_t result_size(const struct job *job, const struct input *in);
void compute_reference(const struct job *job, const struct input *in, void *result);

#endif
