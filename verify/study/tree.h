/* Orders in which a reduction may combine the values of its nodes. */
#ifndef STUDY_TREE_H
#define STUDY_TREE_H

#include "cli/deal.h"

enum tree { TREE_CHAIN, TREE_BINOMIAL, TREE_HALVING, TREE_TWO_LEVEL, TREE_PLACED, TREE_COUNT };

enum { MOST_NODES = 1 << 16, TREE_MOST_DEPTH = 18 };

extern const char *const tree_names[TREE_COUNT];

/* A tree in postfix form: push this node's value, then add the top two values `merges` times. The
 * stack holds at most TREE_MOST_DEPTH values, and one at the end. */
struct step {
    int node, merges;
};

/* One step for each of up to MOST_NODES nodes. Only TREE_PLACED draws on the random state. */
void tree_build(enum tree tree, int nodes, struct random *random, struct step *steps);

#endif
