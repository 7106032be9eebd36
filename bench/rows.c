#include "rows.h"

#include "data.h"
#include "ranks.h"

const struct target near_plain = {PLAIN, 1 / 1.15};
static const struct target unnoticed = {PLAIN, 1 / 1.05};
static const struct target near_vendor = {PLAIN, 1 / 1.1};
static const struct target near_native = {PLAIN, 1 / 1.3};
static const struct target third_of_plain = {PLAIN, 1 / 3.0};
static const struct target twice_plain = {PLAIN, 2};
static const struct target match_plain = {PLAIN, 1};
static const struct target match_blas = {BLAS, 1};
static const struct target twice_peer = {PEER, 2};
static const struct target thrice_peer = {PEER, 3};
static const struct target match_exact = {EXACT_PEER, 1};
static const struct target twice_exact = {EXACT_PEER, 2};

enum {
    NARROW = UNIFORM | SPREAD_25, /* all that binary32 can hold */
    RANGES = NARROW | SPREAD_450,
    EVERYDAY = UNALIGNED | ZEROS | INTEGERS | SPIKE,
    CANCELLING = CANCEL_0 | CANCEL_25 | CANCEL_450
};

const struct row rows[] = {
    {SUM_F64, RANGES, 1, 8, &thrice_peer},
    {SUM_F64, UNIFORM, 1, 27, &twice_peer},
    {SUM_F64, RANGES | EVERYDAY, 1, 100, &twice_peer},
    {SUM_F64, RANGES | EVERYDAY, 1, 1000, &twice_peer},
    {SUM_F64, UNIFORM | UNALIGNED, 1, 4099, &twice_peer},
    {SUM_F64, RANGES | EVERYDAY, 1, 100000, &twice_peer},
    {SUM_F64, RANGES, 1, 30000000, &near_plain},
    {SUM_F64, CANCELLING | TIE, 1, 1000, &match_exact},
    {SUM_F64, CANCELLING | TIE, 1, 100000, &match_exact},
    {SUM_F64, CANCEL_0 | CANCEL_25, 1, 30000000, &match_exact},

    {DOT_F64, UNIFORM, 1, 27, &twice_peer},
    {DOT_F64, RANGES, 1, 100, &twice_peer},
    {DOT_F64, RANGES | EVERYDAY, 1, 1000, &twice_peer},
    {DOT_F64, UNIFORM | UNALIGNED, 1, 4099, &twice_peer},
    {DOT_F64, RANGES | EVERYDAY, 1, 100000, &near_plain},
    {DOT_F64, RANGES, 1, 30000000, &near_plain},
    {DOT_F64, CANCELLING, 1, 1000, &match_exact},
    {DOT_F64, CANCELLING, 1, 100000, &match_exact},

    {NORM2_F64, UNIFORM, 1, 1000, &twice_peer},
    {NORM2_F64, RANGES | ZEROS, 1, 100000, &twice_peer},
    {ABS_SUM_F64, UNIFORM, 1, 1000, &twice_peer},
    {ABS_SUM_F64, RANGES, 1, 100000, &twice_peer},

    {SUM_F32, UNIFORM, 1, 1000, &twice_peer},
    {SUM_F32, NARROW | EVERYDAY, 1, 100000, &twice_peer},
    {DOT_F32, UNIFORM, 1, 1000, &twice_peer},
    {DOT_F32, NARROW, 1, 100000, &twice_peer},
    {NORM2_F32, NARROW, 1, 100000, &twice_peer},
    {ABS_SUM_F32, NARROW, 1, 100000, &twice_peer},

    {ACC_SUM, NARROW, 1, 1000, &twice_exact},
    {ACC_SUM, NARROW | ZEROS, 1, 100000, &twice_exact},
    {ACC_SUM, UNIFORM, 1, 30000000, &twice_exact},
    {ACC_SUM, SPREAD_450, 1, 100000, &match_exact},
    {ACC_DOT, RANGES, 1, 100000, &match_exact},
    {ACC_TERM, RANGES, 1, 100000, &match_exact},

    {COLUMNS_F64, RANGES, 3, 1000, &third_of_plain},
    {COLUMNS_F64, RANGES | EVERYDAY, 8, 1000, &third_of_plain},
    {COLUMNS_F64, UNIFORM, 17, 77, &third_of_plain},
    {COLUMNS_F64, RANGES, 64, 1000, &third_of_plain},
    {COLUMNS_F32, NARROW, 8, 1000, &third_of_plain},

    {THREADS_SUM, UNIFORM | SPREAD_450, 1, 10000000, &near_plain},
    {THREADS_DOT, UNIFORM, 1, 10000000, &near_plain},

    {PREFIX_F64, UNIFORM, 1, 27, NULL},
    {PREFIX_F64, UNIFORM, 1, 1000, NULL},
    {PREFIX_F64, RANGES | EVERYDAY | CANCELLING, 1, 100000, NULL},
    {PREFIX_F32, NARROW, 1, 100000, NULL},
#define FIELD_ROWS(job)                                                                            \
    {job, UNIFORM, 20, 50, &match_plain}, {job, UNIFORM, 300, 362, &match_plain},
#define FIELD_JOB(name, ...) FIELD_ROWS(C_##name) FIELD_ROWS(FORTRAN_##name)
#include "field_jobs.inc"
    {FORTRAN_plain_sum, UNIFORM, 10, 10, &match_plain},
    {FORTRAN_plain_dot, UNIFORM, 10, 10, &match_plain},
    {FORTRAN_sum_dim1, UNIFORM, 3000, 30, &match_plain},
    {FORTRAN_masked_dim1, UNIFORM, 3000, 30, &match_plain},
    {FORTRAN_ocean_sum, UNIFORM | SPREAD_25, 2100, 2900, &match_plain},
    {FORTRAN_masked_dim2, UNIFORM, 75, 80000, &match_plain},
    {FORTRAN_ocean_maxloc, UNIFORM, 2100, 2900, &match_plain},

    {COMMAND_SUM, UNIFORM, 1, 10000000, &twice_plain},
    {COMMAND_NPY, UNIFORM, 1, 125000000, &match_plain},
    {COMMAND_DIFF, UNIFORM, 1, 10000000, NULL},

    {GPU_SUM, RANGES, 1, 1 << 24, &near_vendor},
    {GPU_SUM, UNIFORM, 1, 50000000, &near_vendor},
    {GPU_DOT, RANGES, 1, 1 << 24, &near_vendor},
    {GPU_DOT, UNIFORM, 1, 50000000, &near_vendor},

    {ALLREDUCE, UNIFORM, RANKS, 1, &twice_plain},
    {ALLREDUCE, UNIFORM, RANKS, 72, &twice_plain},
    {ALLREDUCE, UNIFORM, RANKS, 733, &match_plain},
    {ALLREDUCE, UNIFORM, RANKS, 4096, &twice_plain},
    {ALLREDUCE, UNIFORM, RANKS, 33333, &match_plain},
    {ALLREDUCE, UNIFORM, RANKS, 1000000, &match_plain},
    {MESSAGE_ALLREDUCE, UNIFORM, RANKS, 1, &near_native},
    {MESSAGE_ALLREDUCE, UNIFORM, RANKS, 72, &near_native},
    {MESSAGE_ALLREDUCE, UNIFORM, RANKS, 733, &near_native},
    {MESSAGE_ALLREDUCE, UNIFORM, RANKS, 4096, &near_native},
    {MESSAGE_ALLREDUCE, UNIFORM, RANKS, 33333, &near_native},
    {MESSAGE_ALLREDUCE, UNIFORM, RANKS, 1000000, &near_native},
    {GLOBAL_DOT, UNIFORM, RANKS, 1000, &match_blas},
    {GLOBAL_DOT, UNIFORM, RANKS, 32 * 32 * 32 / RANKS, &near_plain}, /* that of the cg example */
    {GLOBAL_PREFIX, UNIFORM, RANKS, 100, NULL},
    {GLOBAL_PREFIX, UNIFORM, RANKS, 100000, NULL},
    {GRID_SUM, UNIFORM, RANKS, 1, &twice_plain},
    {GRID_SUM, UNIFORM, RANKS, 72, &twice_plain},
    {GRID_SUM, UNIFORM, RANKS, 4096, &twice_plain},
    {GRID_ORDERED, UNIFORM, RANKS, 1, &twice_plain},
    {GRID_ORDERED, UNIFORM, RANKS, 72, &twice_plain},
    {GRID_ORDERED, UNIFORM, RANKS, 4096, &twice_plain},
    {ENDPOINT_ALLREDUCE, UNIFORM, RANKS, 1, &near_native},
    {ENDPOINT_ALLREDUCE, UNIFORM, RANKS, 72, &near_native},
    {ENDPOINT_ALLREDUCE, UNIFORM, RANKS, 4096, &near_native},
    {ENDPOINT_ALLREDUCE, UNIFORM, RANKS, 1000000, &near_native},
    {ENDPOINT_SCAN, UNIFORM, RANKS, 1, &near_native},

    {DROP_IN_ALLREDUCE, UNIFORM, RANKS, 1, &twice_plain},
    {DROP_IN_ALLREDUCE, UNIFORM, RANKS, 72, &twice_plain},
    {DROP_IN_ALLREDUCE, UNIFORM, RANKS, 4096, &twice_plain},
    {DROP_IN_ALLREDUCE, UNIFORM, RANKS, 1000000, &match_plain},
    {DROP_IN_IALLREDUCE, UNIFORM, RANKS, 3, &near_native},
    {DROP_IN_IALLREDUCE, UNIFORM, RANKS, 4096, &near_native},
    {DROP_IN_INTEGERS, INTEGERS, RANKS, 1, &unnoticed},
    {DROP_IN_WAITALL, UNIFORM, RANKS, 1, &unnoticed},
    {TRACED_ALLREDUCE, UNIFORM, RANKS, 1, NULL},
    {TRACED_ALLREDUCE, UNIFORM, RANKS, 4096, NULL},
    {GLOBAL_ARRAY, UNIFORM, RANKS, 1000, &near_native},
    {GLOBAL_ARRAY, UNIFORM, RANKS, 100000, &near_native},
    {0},
};
