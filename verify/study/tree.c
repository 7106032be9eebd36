#include "tree.h"

#include <stdbool.h>

enum { GROUP = 16 };

const char *const tree_names[TREE_COUNT] = {"chain", "binomial", "halving", "two-level", "placed"};

static int merges_after(enum tree tree, int leaf)
{
    if (tree == TREE_CHAIN)
        return leaf > 0;
    if (tree != TREE_TWO_LEVEL)
        return __builtin_ctz((unsigned)leaf + 1);
    bool ends_group = leaf % GROUP == GROUP - 1;
    return (leaf % GROUP > 0) + (ends_group ? __builtin_ctz((unsigned)leaf / GROUP + 1) : 0);
}

/* Built from the root down: each round gives every node the partner that is `span` above it. */
static void build_halving(int nodes, struct step *steps)
{
    steps[0] = (struct step){0, 0};
    for (int span = 1; span < nodes; span *= 2) {
        for (int from = span, to = 2 * span < nodes ? 2 * span : nodes; from-- > 0;) {
            struct step step = steps[from];
            if (step.node + span < nodes) {
                steps[--to] = (struct step){step.node + span, step.merges + 1};
                step.merges = 0;
            }
            steps[--to] = step;
        }
    }
}

void tree_build(enum tree tree, int nodes, struct random *random, struct step *steps)
{
    if (tree == TREE_HALVING) {
        build_halving(nodes, steps);
        return;
    }
    int depth = 0;
    for (int i = 0; i < nodes; i++) {
        steps[i] = (struct step){i, i < nodes - 1 ? merges_after(tree, i) : depth};
        depth += 1 - steps[i].merges;
        if (tree == TREE_PLACED) {
            int other = random_below(random, i + 1);
            steps[i].node = steps[other].node;
            steps[other].node = i;
        }
    }
}
