#include "model.h"

#include "traces/support.h"

#include <math.h>
#include <samesum.h>
#include <stdbool.h>

const char *const method_names[METHOD_COUNT] = {"naive",    "pairwise", "kahan-neumaier", "ordered",
                                                "extended", "drop-in",  "exact"};
const char *const partition_names[PARTITION_COUNT] = {"blocks", "cyclic", "ragged", "shuffled"};

/* The methods that leave the partials to MPI. */
enum { TREE_METHODS = METHOD_KAHAN + 1 };

struct machine {
    int nodes;
    int shares[MOST_NODES];
    const double *terms[MOST_NODES];
    double partials[TREE_METHODS][MOST_NODES];
    struct step steps[MOST_NODES];
};

struct cascade {
    double sum, errors;
};

/* A left-to-right sum, and the sum of its rounding errors. TwoSum finds the same errors as
 * Neumaier's comparison of magnitudes, without the branch. */
static struct cascade cascade_of(const double *x, int n)
{
    double sum = 0, errors = 0;
    for (int i = 0; i < n; i++) {
        double next = sum + x[i], term_part = next - sum;
        errors += (sum - (next - term_part)) + (x[i] - term_part);
        sum = next;
    }
    return (struct cascade){sum, errors};
}

/* NOLINTNEXTLINE(misc-no-recursion): log n deep */
static double pairwise_sum(const double *x, int n)
{
    if (n > 3)
        return pairwise_sum(x, n / 2) + pairwise_sum(x + n / 2, n - n / 2);
    return n == 3 ? x[0] + (x[1] + x[2]) : n == 2 ? x[0] + x[1] : n == 1 ? x[0] : 0;
}

static void sum_locally(struct machine *machine, const double *dealt)
{
    for (int node = 0; node < machine->nodes; dealt += machine->shares[node++]) {
        struct cascade cascade = cascade_of(dealt, machine->shares[node]);
        machine->terms[node] = dealt;
        machine->partials[METHOD_NAIVE][node] = cascade.sum;
        machine->partials[METHOD_PAIRWISE][node] = pairwise_sum(dealt, machine->shares[node]);
        machine->partials[METHOD_KAHAN][node] = cascade.sum + cascade.errors;
    }
}

static void reduce_along_tree(const struct machine *machine, double answers[METHOD_COUNT])
{
    struct {
        double partials[TREE_METHODS];
        samesum_acc exact;
    } stack[TREE_MOST_DEPTH] = {0}, *top = stack;
    for (const struct step *step = machine->steps; step < machine->steps + machine->nodes; step++) {
        for (int method = 0; method < TREE_METHODS; method++)
            top->partials[method] = machine->partials[method][step->node];
        samesum_acc_init(&top->exact);
        samesum_acc_add_sum_f64(&top->exact, machine->terms[step->node],
                                (size_t)machine->shares[step->node]);
        for (int i = 0; i < step->merges; i++, top--) {
            for (int method = 0; method < TREE_METHODS; method++)
                top[-1].partials[method] += top->partials[method];
            samesum_acc_merge(&top[-1].exact, &top->exact);
        }
        top++;
    }
    memcpy(answers, stack->partials, sizeof stack->partials);
    answers[METHOD_EXACT] = samesum_acc_round_f64(&stack->exact);
}

/* samesum's modes use no tree. */
static void reduce(struct machine *machine, struct random *random, struct dealing *dealing)
{
    const double *partials = machine->partials[METHOD_NAIVE];
    struct cascade cascade = cascade_of(partials, machine->nodes);
    double extended = cascade.sum + cascade.errors;
    double exact = samesum_sum_f64(partials, (size_t)machine->nodes);
    for (enum tree tree = 0; tree < TREE_COUNT; tree++) {
        double *answers = dealing->answers[tree];
        tree_build(tree, machine->nodes, random, machine->steps);
        reduce_along_tree(machine, answers);
        answers[METHOD_ORDERED] = cascade.sum;
        answers[METHOD_EXTENDED] = isfinite(extended) ? extended : exact;
        answers[METHOD_DROP_IN] = exact;
    }
}

/* Moves each boundary between blocks forward, by up to the length of the next block. */
static void fray(int *shares, int nodes, struct random *random)
{
    for (int node = 1; node < nodes; node++) {
        int moved = random_below(random, shares[node] + 1);
        shares[node - 1] += moved;
        shares[node] -= moved;
    }
}

struct dealing *model_run(const struct model *model, const double *terms, int count,
                          size_t *dealing_count)
{
    struct machine *machine = resize(NULL, 1, sizeof *machine);
    double *dealt = resize(NULL, (size_t)count, sizeof *dealt);
    struct dealing *dealings = NULL;
    *dealing_count = 0;
    for (enum partition partition = 0; partition < PARTITION_COUNT; partition++) {
        for (int sample = 1; sample <= (partition >= PARTITION_RAGGED ? model->samples : 1);
             sample++) {
            uint64_t stream = (uint64_t)sample * PARTITION_COUNT + partition;
            if (partition == PARTITION_SHUFFLED) {
                struct random random = random_start(model->seed, stream);
                deal_shuffle(memcpy(dealt, terms, (size_t)count * sizeof *terms), count, &random);
            }
            for (size_t i = 0; i < model->node_count_total; i++) {
                int nodes = machine->nodes = model->node_counts[i];
                struct random random = random_start(model->seed, (uint64_t)nodes << 32 | stream);
                deal_evenly(count, nodes, machine->shares);
                if (partition == PARTITION_CYCLIC)
                    deal_terms(DEAL_CYCLIC, terms, count, nodes, dealt, machine->shares);
                if (partition == PARTITION_RAGGED)
                    fray(machine->shares, nodes, &random);
                bool in_order = partition == PARTITION_BLOCKS || partition == PARTITION_RAGGED;
                sum_locally(machine, in_order ? terms : dealt);
                struct dealing *dealing = APPEND(dealings, *dealing_count);
                *dealing =
                    (struct dealing){.nodes = nodes, .sample = sample, .partition = partition};
                reduce(machine, &random, dealing);
            }
        }
    }
    free(dealt);
    free(machine);
    return dealings;
}
