/* The study of one list of terms. */
#include "cli/bits.h"
#include "oracle/oracle.h"
#include "plot.h"
#include "records.h"
#include "study.h"
#include "traces/support.h"

#include <float.h>
#include <math.h>

#define NODES_AXIS                                                                                 \
    "set logscale x 2; set xtics 4; unset mxtics; set xrange [0.8:4<*]\n"                          \
    "set xlabel 'nodes (modelled)'\n"
#define SIDE_BY_SIDE(label)                                                                        \
    PLOT_ULPS_AXIS("y")                                                                            \
    "set xlabel '" label " (modelled)'; set offsets 0.2, 0.2; set autoscale xfix\n"                \
    "plot for [i = 2:8] $table using ($0 + (i - 5) * 0.09):(ulps(column(i))) "                     \
    "title columnhead(i) ps 1, '' using 0:(NaN):xtic(1) notitle"

static const struct section sections[] = {
    {"Methods",
     "<p><strong>The nodes are modelled in one process.</strong> Every addition that they would "
     "make is made, in binary64, but no MPI job is run. A run is one node count, one partition of "
     "the terms and one reduction tree. Its error is the number of doubles from its answer to the "
     "correctly rounded sum, which MPFR gives.</p>\n<ul>\n"
     "<li><b>naive</b>, <b>pairwise</b> and <b>kahan-neumaier</b>: each node sums its terms in "
     "that way and rounds. These partials are added along the tree, as by MPI.\n"
     "<li><b>ordered</b>, <b>extended</b> and <b>drop-in</b>: the naive partials are added in "
     "samesum's ordered, extended or exact mode. The same partials give the same bits.\n"
     "<li><b>exact</b>: samesum's accumulators are merged along the tree. The same terms give the "
     "same bits.\n</ul>\n"
     "<p>The last column is the most answers that the trees gave for any one set of partials.</p>",
     .table = "methods"},
    {"The terms",
     "<p>The condition number is &Sigma;|<i>x</i>| / |&Sigma;<i>x</i>|, from the exact sums.</p>",
     .table = "exponents", .is_folded = true,
     .plot =
         "stats $table using 1 nooutput; set xrange [STATS_min - 2:STATS_max + 2]\n"
         "set xlabel 'binary exponent'; set ylabel 'terms'; set yrange [0:4<*]; set boxwidth 0.9\n"
         "plot $table using 1:($2 + $3) with boxes lt 1 title 'negative', "
         "'' using 1:2 with boxes lt 6 title 'positive'",
     .caption = "The finite, nonzero terms, by the exponent <i>e</i> with 2<sup><i>e</i></sup> "
                "&le; |<i>x</i>| &lt; 2<sup><i>e</i>+1</sup>. The bars are stacked."},
    {"Node count", .table = "worst_ulps_by_nodes", .is_folded = true,
     .plot = NODES_AXIS PLOT_ULPS_AXIS("y") "plot for [i = 2:8] $table using 1:(ulps(column(i))) "
                                            "with linespoints title columnhead(i)",
     .caption = "The worst error over all partitions and trees. An infinite error has no point."},
    {.table = "answers_by_nodes",
     .is_folded = true,
     .plot = NODES_AXIS "set ylabel 'distinct answers'; set yrange [0:5<*]\n"
                        "plot for [i = 2:8] $table using 1:i with linespoints",
     .caption = "The distinct answers among all partitions and trees at one node count."},
    {"Partition",
     "<p><b>blocks</b> are equal and contiguous; <b>cyclic</b> deals the terms in turn; "
     "<b>ragged</b> blocks have random lengths; <b>shuffled</b> blocks follow a random "
     "permutation.</p>",
     "worst_ulps_by_partition", SIDE_BY_SIDE("partition"),
     "The worst error over all node counts and trees.", true},
    {.markup = "<p>Distinct answers, over all node counts and trees:</p>",
     .table = "answers_by_partition"},
    {"Tree",
     "<p>A <b>chain</b> adds in node order. The <b>binomial</b> tree pairs neighbours first, and "
     "<b>halving</b> the farthest nodes. <b>two-level</b> is chains of 16 under a binomial tree. "
     "<b>placed</b> is a binomial tree over nodes in random order.</p>",
     "worst_ulps_by_tree", SIDE_BY_SIDE("tree"),
     "The worst error over all node counts and partitions.", true},
    {.markup = "<p>Distinct answers, over all node counts and partitions:</p>",
     .table = "answers_by_tree"},
    {0}};

struct results {
    const struct dealing *dealings;
    size_t count;
    double exact;
};

enum axis { BY_NODES, BY_PARTITION, BY_TREE, BY_NOTHING };

struct spread {
    size_t runs, correct, answers;
    double median_ulps, worst_ulps;
};

/* The sign of a NaN depends on the CPU. */
static double canonical(double value)
{
    return isnan(value) ? (double)NAN : value;
}

static double error_of(double answer, double exact)
{
    if (isfinite(answer) && isfinite(exact))
        return (double)ulps_between(answer, exact);
    return bits_of(canonical(answer)) == bits_of(exact) ? 0 : INFINITY;
}

/* Of the runs that have this value along the axis. There must be one. */
static struct spread spread_of(const struct results *results, enum method method, enum axis axis,
                               int value)
{
    struct spread spread = {0};
    uint64_t *answers = resize(NULL, results->count * TREE_COUNT, 2 * sizeof *answers);
    uint64_t *errors = answers + results->count * TREE_COUNT; /* ordered as their bits are */
    for (const struct dealing *d = results->dealings; d < results->dealings + results->count; d++) {
        for (int tree = 0; tree < TREE_COUNT; tree++) {
            if ((int[]){d->nodes, (int)d->partition, tree, value}[axis] != value)
                continue;
            answers[spread.runs] = bits_of(canonical(d->answers[tree][method]));
            errors[spread.runs] = bits_of(error_of(d->answers[tree][method], results->exact));
            spread.correct += answers[spread.runs++] == bits_of(results->exact);
        }
    }
    qsort(answers, spread.runs, sizeof *answers, compare_keys);
    qsort(errors, spread.runs, sizeof *errors, compare_keys);
    for (size_t i = 0; i < spread.runs; i++)
        spread.answers += i == 0 || answers[i] != answers[i - 1];
    spread.median_ulps = double_of(errors[spread.runs / 2]);
    spread.worst_ulps = double_of(errors[spread.runs - 1]);
    free(answers);
    return spread;
}

static void add_methods(struct study *study, const struct results *results)
{
    json_t *table = study_add_table(study, "methods");
    for (enum method method = 0; method < METHOD_COUNT; method++) {
        struct spread all = spread_of(results, method, BY_NOTHING, 0);
        size_t from_trees = 0;
        for (size_t i = 0; i < results->count; i++) {
            struct results one = {&results->dealings[i], 1, results->exact};
            size_t answers = spread_of(&one, method, BY_NOTHING, 0).answers;
            from_trees = answers > from_trees ? answers : from_trees;
        }
        json_array_append_new(table,
                              json_pack("{ss si si so so si si}", "method", method_names[method],
                                        "runs", (int)all.runs, "correct", (int)all.correct,
                                        "median_ulps", cell_of_number(all.median_ulps),
                                        "worst_ulps", cell_of_number(all.worst_ulps), "answers",
                                        (int)all.answers, "answers_from_trees", (int)from_trees));
        if (method == METHOD_EXACT && all.correct < all.runs)
            study_add_problem(study, STATUS_MISMATCH,
                              copy_text("samesum's exact sum differs from MPFR's: this is a bug"));
    }
}

/* Two tables with a column for each method. The values are 0, 1, 2... if they have names. */
static void add_axis(struct study *study, const struct results *results, enum axis axis,
                     size_t count, const int *values, const char *const *names)
{
    static const char *const keys[][3] = {
        {"nodes", "worst_ulps_by_nodes", "answers_by_nodes"},
        {"partition", "worst_ulps_by_partition", "answers_by_partition"},
        {"tree", "worst_ulps_by_tree", "answers_by_tree"}};
    json_t *errors = study_add_table(study, keys[axis][1]);
    json_t *answers = study_add_table(study, keys[axis][2]);
    for (size_t i = 0; i < count; i++) {
        json_t *error_row = json_pack("{so}", keys[axis][0],
                                      names ? json_string(names[i]) : json_integer(values[i]));
        json_t *answer_row = json_copy(error_row);
        for (enum method method = 0; method < METHOD_COUNT; method++) {
            struct spread spread = spread_of(results, method, axis, names ? (int)i : values[i]);
            json_object_set_new(error_row, method_names[method], cell_of_number(spread.worst_ulps));
            json_object_set_new(answer_row, method_names[method],
                                json_integer((json_int_t)spread.answers));
        }
        json_array_append_new(errors, error_row);
        json_array_append_new(answers, answer_row);
    }
}

static void add_runs(struct study *study, const struct results *results)
{
    json_t *table = study_add_table(study, "runs");
    for (enum method method = 0; method < METHOD_COUNT; method++) {
        for (size_t i = 0; i < results->count * TREE_COUNT; i++) {
            const struct dealing *d = &results->dealings[i / TREE_COUNT];
            double answer = canonical(d->answers[i % TREE_COUNT][method]);
            json_array_append_new(
                table,
                json_pack("{ss si ss si ss ss so so}", "method", method_names[method],
                          "modelled_nodes", d->nodes, "partition", partition_names[d->partition],
                          "sample", d->sample, "tree", tree_names[i % TREE_COUNT], "answer",
                          decimal_of(answer).text, "hex", json_sprintf("%a", answer), "ulps",
                          cell_of_number(error_of(answer, results->exact))));
        }
    }
}

static void add_exponents(struct study *study, const double *terms, int count)
{
    enum { LOWEST = DBL_MIN_EXP - DBL_MANT_DIG };
    int bins[DBL_MAX_EXP - LOWEST][2] = {0}, zeros = 0, nonfinite = 0;
    for (int i = 0; i < count; i++) {
        if (terms[i] == 0 || !isfinite(terms[i]))
            ++*(terms[i] == 0 ? &zeros : &nonfinite);
        else
            bins[ilogb(terms[i]) - LOWEST][terms[i] < 0]++;
    }
    study_add_fact(study, "terms", json_integer(count));
    study_add_fact(study, "zero_terms", json_integer(zeros));
    study_add_fact(study, "infinite_or_nan_terms", json_integer(nonfinite));
    json_t *table = study_add_table(study, "exponents");
    for (int exponent = LOWEST; exponent < DBL_MAX_EXP; exponent++) {
        const int *bin = bins[exponent - LOWEST];
        if (bin[0] + bin[1] > 0)
            json_array_append_new(table, json_pack("{si si si}", "exponent", exponent, "positive",
                                                   bin[0], "negative", bin[1]));
    }
}

void study_terms(struct study *study, const struct model *model, const double *terms, int count)
{
    study->sections = sections;
    study->summary = "methods";
    study->detail = "runs";
    struct results results = {.exact = oracle_f64(ORACLE_SUM, terms, NULL, (size_t)count)};
    add_exponents(study, terms, count);
    study_add_fact(study, "exact_sum", json_string(decimal_of(results.exact).text));
    study_add_fact(study, "exact_sum_in_hex", json_sprintf("%a", results.exact));
    study_add_fact(study, "condition_number",
                   cell_of_number(oracle_condition(terms, (size_t)count)));
    study_add_fact(study, "nodes",
                   json_sprintf("%d to %d, modelled in one process", model->node_counts[0],
                                model->node_counts[model->node_count_total - 1]));
    study_add_fact(study, "seed", json_integer(model->seed));
    study_add_fact(study, "samples", json_integer(model->samples));

    struct dealing *dealings = model_run(model, terms, count, &results.count);
    results.dealings = dealings;
    add_methods(study, &results);
    add_axis(study, &results, BY_NODES, model->node_count_total, model->node_counts, NULL);
    add_axis(study, &results, BY_PARTITION, PARTITION_COUNT, NULL, partition_names);
    add_axis(study, &results, BY_TREE, TREE_COUNT, NULL, tree_names);
    add_runs(study, &results);
    free(dealings);
}
