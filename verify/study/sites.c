/* The study of a program: its call sites, ranked by how far MPI's own results were from exact. */
#include "plot.h"
#include "records.h"
#include "study.h"
#include "traces/trace.h"

#include <math.h>

static const struct section sections[] = {
    {"Call sites",
     "<p>The program ran with MPI's own results. Each reduction was also made exactly, from the "
     "same values. The error is the number of floating-point values of the result's type between "
     "the two. <strong>What the ranks rounded away before the call is not counted:</strong> "
     "<code>samesum verify</code> finds that.</p>",
     "sites",
     PLOT_ULPS_AXIS("x") "unset key; set grid xtics noytics; set ytics noenhanced scale 0\n"
                         "shown = |$table| > 16 ? 15 : |$table| - 1; set yrange [shown + 0.6:0.4]\n"
                         "plot $table every ::0::(shown - 1) using (ulps(column('worst_ulps'))):1:"
                         "ytic(stringcolumn(1).'. '.stringcolumn(2)) lt 6 pt 7 ps 1",
     "The worst sites, up to 15. An infinite or unknown error has no point.", false},
    {"Errors", .table = "errors", .is_folded = true,
     .plot = "unset key; set logscale y; set yrange [0.5:10<*]; set boxwidth 0.8\n"
             "set xrange [-0.7:|$table| - 1.3]; set xlabel 'error (ulps)'; set ylabel 'calls'\n"
             "if (|$table| > 10) { set xtics rotate by 45 right }\n"
             "plot $table using 0:2:xtic(1) with boxes lt 6",
     .caption = "The measured calls of all runs, by their worst element."},
    {"Runs", .table = "runs"},
    {0}};

/* Bin 0 is no error, bin k is from 2^(k-1) up to 2^k, and the last is infinite. */
enum { BINS = 66 };

struct errors {
    uint64_t calls, measured, inexact, worst_ulps;
    uint64_t unknown; /* calls whose results may be inexact, and were not measured */
};

struct tally {
    uint64_t key;
    size_t number; /* as the sites were met */
    struct site site;
    struct errors errors;
    uint64_t worst_ranks, worst_occurrence;
};

struct survey {
    struct keyed_set by_key;
    struct tally **tallies;
    size_t count;
    uint64_t bins[BINS];
};

static struct tally *tally_of(struct survey *survey, const struct site *site)
{
    struct tally *tally = ssum_keyed_find(&survey->by_key, site->key);
    if (tally)
        return tally;
    struct tally fresh = {.key = site->key, .number = survey->count, .site = site_copy(site)};
    tally = keyed_insert(&survey->by_key, &fresh, sizeof fresh);
    return *APPEND(survey->tallies, survey->count) = tally;
}

static bool is_measured(const struct reduction *call)
{
    return (call->flags & (TRACE_MEASURED | TRACE_FAILED)) == TRACE_MEASURED;
}

/* Returns whether this call is the worst so far. */
static bool count_call(struct errors *errors, const struct reduction *call)
{
    errors->calls++;
    if (!is_measured(call)) {
        errors->unknown += call->level >= TRACE_FIRST_ESCAPE ||
                           call->flags & (TRACE_NATIVE | TRACE_IN_RANK_ORDER | TRACE_FAILED);
        return false;
    }
    errors->measured++;
    errors->inexact += call->inexact > 0;
    if (call->worst_ulps <= errors->worst_ulps)
        return false;
    errors->worst_ulps = call->worst_ulps;
    return true;
}

static json_t *count_cell(uint64_t count)
{
    return cell_of_number(count == UINT64_MAX ? INFINITY : (double)count);
}

static void add_errors(json_t *record, const struct errors *errors)
{
    bool is_known = errors->unknown < errors->calls;
    json_object_update_new(
        record, json_pack("{so so so so}", "worst_ulps",
                          is_known ? count_cell(errors->worst_ulps) : json_null(), "calls",
                          count_cell(errors->calls), "inexact", count_cell(errors->inexact),
                          "not_measured", count_cell(errors->unknown)));
}

static void survey_run(struct survey *survey, struct study *study, struct trace *trace)
{
    struct errors errors = {0};
    bool is_unmeasured = false;
    for (struct reduction *call; (call = trace_next(trace)); reduction_free(call)) {
        struct tally *tally = tally_of(survey, call->site);
        count_call(&errors, call);
        if (count_call(&tally->errors, call)) {
            tally->worst_ranks = trace->rank_count;
            tally->worst_occurrence = call->occurrence;
        }
        uint64_t ulps = call->worst_ulps;
        if (is_measured(call))
            survey->bins[ulps ? 64 - __builtin_clzll(ulps) + (ulps == UINT64_MAX) : 0]++;
        is_unmeasured |= call->level == TRACE_PARTIALS && !(call->flags & TRACE_MEASURED);
    }
    json_t *run = json_pack("{so ss}", "ranks", count_cell(trace->rank_count), "mpi",
                            trace->mpi ? trace->mpi : "");
    add_errors(run, &errors);
    json_array_append_new(json_object_get(study->data, "runs"), run);
    const char *problem = trace->problem      ? trace->problem
                          : errors.calls == 0 ? "it made no floating-point reduction"
                          : is_unmeasured && errors.measured == 0
                              ? "no error was measured, which takes SAMESUM_MODE=native and "
                                "SAMESUM_TRACE_ERRORS=1"
                              : NULL;
    if (problem)
        study_add_problem(study, STATUS_TROUBLE,
                          text_printf("%s: %s", text_file_name(trace->folder), problem));
}

/* The worst first; a site that was not measured comes before those known to be exact. */
static int compare_tallies(const void *left, const void *right)
{
    const struct tally *a = *(struct tally *const *)left, *b = *(struct tally *const *)right;
    int order = compare_keys(&b->errors.worst_ulps, &a->errors.worst_ulps);
    order = order ? order : compare_keys(&b->errors.inexact, &a->errors.inexact);
    order = order ? order : compare_keys(&b->errors.unknown, &a->errors.unknown);
    return order ? order : a->number < b->number ? -1 : 1;
}

/* As many callers as tell the site from all others, and at least one. A label has its own line. */
static json_t *callers_of(const struct survey *survey, const struct site *site)
{
    if (*site->label)
        return json_string(site->places[0].name);
    size_t last = 1;
    for (size_t i = 0; i < survey->count; i++) {
        const struct site *other = &survey->tallies[i]->site;
        size_t shared = 0;
        while (other != site && shared < site->place_count && shared < other->place_count &&
               strcmp(site->places[shared].name, other->places[shared].name) == 0)
            shared++;
        last = shared > last ? shared : last;
    }
    char *text = copy_text("");
    for (size_t i = 1; i <= last && i < site->place_count; i++) {
        const struct place *caller = &site->places[i];
        char *longer =
            text_printf("%s%s%s", text, i > 1 ? ", " : "",
                        caller->line == 0 && *caller->function ? caller->function : caller->name);
        free(text);
        text = longer;
    }
    return cell_of_text(text);
}

static void add_sites(struct study *study, struct survey *survey)
{
    json_t *table = study_add_table(study, "sites");
    if (survey->count > 0)
        qsort(survey->tallies, survey->count, sizeof(struct tally *), compare_tallies);
    for (size_t i = 0; i < survey->count; i++) {
        const struct tally *tally = survey->tallies[i];
        const struct site *site = &tally->site;
        json_t *record = json_pack("{so ss}", "place", count_cell(i + 1), "site", site_name(site));
        add_errors(record, &tally->errors);
        bool has_worst = tally->worst_ranks > 0;
        json_object_update_new(
            record,
            json_pack("{so so}", "worst_on_ranks",
                      has_worst ? count_cell(tally->worst_ranks) : json_null(), "worst_call",
                      has_worst ? count_cell(tally->worst_occurrence) : json_null()));
        json_object_update_new(record, json_pack("{ss ss so}", "call", site->subject.name,
                                                 "function", site->places[0].function,
                                                 "called_from", callers_of(survey, site)));
        json_array_append_new(table, record);
    }
}

static json_t *bin_name(int bin)
{
    if (bin < 2 || bin == BINS - 1)
        return json_string(bin == 0 ? "0" : bin == 1 ? "1" : "inf");
    double low = ldexp(1, bin - 1);
    return json_sprintf("%.4g-%.4g", low, 2 * low - 1);
}

static void add_histogram(struct study *study, const uint64_t bins[BINS])
{
    json_t *table = study_add_table(study, "errors");
    for (int bin = 0; bin < BINS; bin++)
        if (bins[bin] > 0)
            json_array_append_new(
                table, json_pack("{so so}", "ulps", bin_name(bin), "calls", count_cell(bins[bin])));
}

void study_traces(struct study *study, char *const *folders, size_t count)
{
    study->sections = sections;
    study->summary = study->detail = "sites";
    study_add_table(study, "runs");
    struct survey survey = {0};
    struct names names = {0};
    for (size_t i = 0; i < count; i++) {
        struct trace trace;
        trace_open(&trace, folders[i], &names);
        survey_run(&survey, study, &trace);
        trace_close(&trace);
    }
    study_add_fact(study, "call_sites", count_cell(survey.count));
    add_sites(study, &survey);
    add_histogram(study, survey.bins);
    names_free(&names);
    for (size_t i = 0; i < survey.count; i++)
        site_release(&survey.tallies[i]->site);
    ssum_keyed_free(&survey.by_key, free);
    free(survey.tallies);
}
