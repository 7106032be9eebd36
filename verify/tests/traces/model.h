/* A made-up run, written as a trace by the library's own writer. */
#ifndef TESTS_TRACES_MODEL_H
#define TESTS_TRACES_MODEL_H

#include "tests/core/support.h"
#include "traces/trace.h"
#include "traces/verdict.h"

enum { MODEL_SITES = 6, MODEL_CALLS = 40, MODEL_ELEMENTS = 9 };

struct model_call {
    size_t site, count;
    unsigned char values[MODEL_ELEMENTS * TRACE_MOST_ELEMENT_BYTES];
};

struct model {
    struct trace_subject subjects[MODEL_SITES];
    struct model_call calls[MODEL_CALLS];
};

/* The label of each site. */
extern const char *const model_labels[MODEL_SITES];

void model_draw(struct model *model);

/* How results are cut up, the order in which calls end and where blocks end are all random. */
void model_write(const struct model *model, const char *folder, size_t ranks);

/* CMocka's set-up and tear-down: the tests run in a folder of their own. */
int enter_scratch(void **state);
int leave_scratch(void **state);
void remove_tree(const char *folder);

/* The caller frees the contents. */
unsigned char *read_file(const char *path, size_t *size);
void write_file(const char *path, const void *bytes, size_t size);

/* Concluded, with no waivers. */
struct verdict verdict_on(const char *reference, const char *other);

#endif
