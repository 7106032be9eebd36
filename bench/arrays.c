/* Contestants that take whole arrays, with the signatures of samesum or of CBLAS. */
#include "contestant.h"
#include "plain.h"

#include <dirent.h>
#include <err.h>
#include <fnmatch.h>
#include <samesum.h>
#include <stdio.h>
#include <string.h>

#define REAL double
#define TYPED(name) name##_f64
#include "arrays_body.h"

#define REAL float
#define TYPED(name) name##_f32
#include "arrays_body.h"

#define BOTH(name) (any_function *)samesum_##name, (any_function *)plain_##name

static const struct routine {
    enum job_id job;
    any_function *samesum, *plain;
    caller *call;
    const char *blas_name;
    caller *call_blas;
} routines[] = {
    {SUM_F64, BOTH(sum_f64), call_unary_f64, "dsum", call_blas_unary_f64},
    {ABS_SUM_F64, BOTH(abs_sum_f64), call_unary_f64, "dasum", call_blas_unary_f64},
    {DOT_F64, BOTH(dot_f64), call_dot_f64, "ddot", call_blas_dot_f64},
    {NORM2_F64, BOTH(norm2_f64), call_unary_f64, "dnrm2", call_blas_unary_f64},
    {COLUMNS_F64, BOTH(sum_columns_f64), call_columns_f64, NULL, NULL},
    {SUM_F32, BOTH(sum_f32), call_unary_f32, "ssum", call_blas_unary_f32},
    {ABS_SUM_F32, BOTH(abs_sum_f32), call_unary_f32, "sasum", call_blas_unary_f32},
    {DOT_F32, BOTH(dot_f32), call_dot_f32, "sdot", call_blas_dot_f32},
    {NORM2_F32, BOTH(norm2_f32), call_unary_f32, "snrm2", call_blas_unary_f32},
    {COLUMNS_F32, BOTH(sum_columns_f32), call_columns_f32, NULL, NULL},
    {ACC_SUM, NULL, (any_function *)plain_sum_f64, call_unary_f64, NULL, NULL},
    {ACC_DOT, NULL, (any_function *)plain_dot_f64, call_dot_f64, NULL, NULL},
    {ACC_TERM, NULL, (any_function *)plain_sum_f64, call_unary_f64, NULL, NULL},
};
static const struct routine *const routines_end = routines + sizeof routines / sizeof *routines;

static void enter_function(enum job_id job, struct contestant who, caller *call,
                           any_function *function)
{
    who.call = call;
    who.function = function;
    if (function)
        enter(job, who);
}

static void enter_blas(void *library, const char *prefix, const char *name, enum role role)
{
    for (const struct routine *r = routines; library && r < routines_end; r++)
        if (r->blas_name)
            enter_function(r->job, (struct contestant){.name = name, .role = role}, r->call_blas,
                           find_function(library, prefix, r->blas_name));
}

/* papers/manual/benchmark.md defines the interface. */
static void enter_adapter(void *library, const char *name)
{
    struct contestant who = {
        .name = name,
        .role = find_function(library, "peer_", "needs_fixed_order") ? FIXED_ORDER : PEER,
        .stage = (void (*)(const double *, size_t))find_function(library, "peer_", "stage_f64")};
    for (const struct routine *r = routines; r < routines_end; r++)
        if (!who.stage || r->job == SUM_F64)
            enter_function(r->job, who, r->call,
                           find_function(library, "peer_", jobs[r->job].name));
}

static void enter_adapters(const char *peers)
{
    DIR *directory = opendir(peers);
    if (!directory)
        err(EXIT_TROUBLE, "cannot read the peers in %s", peers);
    for (const struct dirent *file; (file = readdir(directory));) {
        if (fnmatch("adapter_?*.so", file->d_name, 0) != 0)
            continue;
        char name[sizeof file->d_name];
        snprintf(name, sizeof name, "%s", file->d_name + strlen("adapter_"));
        name[strlen(name) - strlen(".so")] = '\0';
        void *library = open_library(peers, file->d_name);
        if (library)
            enter_adapter(library, name);
    }
    closedir(directory);
}

void enter_array_functions(const char *peers)
{
    const struct contestant samesum = {.name = "samesum", .role = SUBJECT};
    const struct contestant plain = {.name = "plain", .role = PLAIN};
    for (const struct routine *r = routines; r < routines_end; r++) {
        enter_function(r->job, samesum, r->call, r->samesum);
        enter_function(r->job, plain, r->call, r->plain);
    }
    enter_blas(open_openblas(), "cblas_", "OpenBLAS", BLAS);
    enter_blas(open_reproblas(peers), "reproBLAS_", "ReproBLAS", PEER);
    if (peers)
        enter_adapters(peers);
}
