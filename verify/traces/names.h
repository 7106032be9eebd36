/* Names for the frames of traces, from any file of the right build or from any trace's stored
 * names. Traces that are to be compared share one of these, so that they name a frame alike. */
#ifndef TRACES_NAMES_H
#define TRACES_NAMES_H

#include "support.h"
#include "trace/format.h"

#include <jansson.h>

struct module {
    uint64_t key;
    char *name, *build_id; /* printable; the name has no folder */
    char **paths;          /* where the file was seen; those tried are gone */
    size_t path_count;
    struct symbols *symbols;
};

/* Starts zeroed. */
struct names {
    struct keyed_set modules;
    json_t *frames;               /* "BUILD+OFFSET" to an array from symbols_look_up */
    const struct module *missing; /* one whose frame had no name, or NULL */
};

struct module *names_module(struct names *names, const struct trace_module *seen);

/* A borrowed array as from symbols_look_up, or NULL if the build cannot be found. */
const json_t *names_frame(struct names *names, struct module *module, uint64_t offset);

/* Loads the folder's stored names, if it has any. Both say why they fail. */
bool names_load(struct names *names, const char *folder);
bool names_store(const struct names *names, const char *folder);

void names_free(struct names *names);

#endif
