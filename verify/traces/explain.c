#include "explain.h"

#include <fnmatch.h>

const char *const state_names[STATE_COUNT] = {"blamed",  "downstream", "varies",
                                              "unknown", "waived",     "match"};
const char *const role_names[] = {"reference", "repeat", "variant", "control"};
const char *const status_names[] = {"match", "mismatch", "could not tell"};
const char *const operation_names[TRACE_OPERATIONS] = {"sum", "product", "max",
                                                       "min", "maxloc",  "minloc"};

const char *type_name(struct trace_type type)
{
    static const char *const names[][TRACE_REALS] = {
        {"binary32", "binary64", "x87", "binary128"},
        {"complex binary32", "complex binary64", "complex x87", "complex binary128"}};
    return names[type.shape == TRACE_COMPLEX][type.real];
}

static const struct {
    const char *name, *text, *cure;
} causes[CAUSE_COUNT] = {
    [CAUSE_ROUNDED_PARTIALS] = {"rounded-partials",
                                "partials were rounded before the call, and the rank count moves "
                                "those roundings",
                                NULL},
    [CAUSE_PARTIALS_DIFFER] = {"inputs-differ", "the inputs already differed",
                               "look before this call for a changed input, or for local arithmetic "
                               "whose order changed"},
    [CAUSE_TERMS_DIFFER] = {"terms-differ", "the terms already differed; their sum is exact",
                            "look before this call for a changed input, or for terms that depend "
                            "on how the work is shared out"},
    [CAUSE_VARIES] = {"varies", "the value varies from run to run, as a timer or a race does",
                      "waive a timer; for a race, fix the first site that varies"},
    [CAUSE_NATIVE_ORDER] = {"native-order",
                            "the partials were the same, but the MPI library reduced them in its "
                            "own order",
                            "run in the exact mode: samesum run, with SAMESUM_MODE unset"},
    [CAUSE_MODE] = {"mode", "the partials were the same, but the modes or grid shapes were not",
                    "use the exact mode in both runs"},
    [CAUSE_RANKS_DISAGREE] = {"ranks-disagree", "the ranks of one run got different results",
                              "run in the exact mode, and check that no thread writes to the "
                              "result during the call"},
    [CAUSE_LIBRARY] = {"library", "the same inputs gave another result",
                       "unless the call itself changed, or a thread wrote to its buffers, report "
                       "this as a fault in samesum or the hardware"}};

const char *cause_name(const struct finding *finding)
{
    return causes[finding->first.cause].name;
}

const char *cause_text(const struct finding *finding)
{
    return causes[finding->first.cause].text;
}

char *cure_text(const struct finding *finding)
{
    const struct trace_subject *subject = &finding->site.subject;
    const char *file = finding->site.places[0].file;
    if (causes[finding->first.cause].cure)
        return copy_text(causes[finding->first.cause].cure);
    if (subject->operation != TRACE_SUM || subject->type.real > TRACE_F64)
        return copy_text("no term-level call does this; form the partials from blocks that are the "
                         "same on every rank count");
    if (fnmatch("*.f", file, FNM_CASEFOLD) == 0 ||
        fnmatch("*.f[0-9][0-9]", file, FNM_CASEFOLD) == 0)
        return copy_text(
            "hand over the terms here, with samesum_sum(x, comm=comm) from the module samesum");
    const char *suffix = subject->type.real == TRACE_F32 ? "f32" : "f64";
    if (finding->first.count == 1 && subject->type.shape == TRACE_REAL)
        return text_printf("hand over the terms here, with samesum_global_sum_%s or "
                           "samesum_global_dot_%s",
                           suffix, suffix);
    return text_printf("add each result's terms to a samesum_acc, and call samesum_global_acc_%s "
                       "here",
                       suffix);
}
