/* A sum on many nodes, modelled in one process: every addition is made, and nothing is sent. */
#ifndef STUDY_MODEL_H
#define STUDY_MODEL_H

#include "tree.h"

#include <stddef.h>

enum method {
    METHOD_NAIVE,
    METHOD_PAIRWISE,
    METHOD_KAHAN,
    METHOD_ORDERED,
    METHOD_EXTENDED,
    METHOD_DROP_IN,
    METHOD_EXACT,
    METHOD_COUNT
};

enum partition {
    PARTITION_BLOCKS,
    PARTITION_CYCLIC,
    PARTITION_RAGGED,
    PARTITION_SHUFFLED,
    PARTITION_COUNT
};

extern const char *const method_names[METHOD_COUNT], *const partition_names[PARTITION_COUNT];

struct model {
    const int *node_counts; /* none above MOST_NODES */
    size_t node_count_total;
    int samples; /* of each random partition */
    uint32_t seed;
};

/* The terms dealt out in one way. It depends on no other node count or sample of the model. */
struct dealing {
    int nodes, sample;
    enum partition partition;
    double answers[TREE_COUNT][METHOD_COUNT];
};

/* The caller frees them. */
struct dealing *model_run(const struct model *model, const double *terms, int count,
                          size_t *dealing_count);

#endif
