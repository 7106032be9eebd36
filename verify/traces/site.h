/* Call sites by name. Every text here is printable, and is "" if it is not known. */
#ifndef TRACES_SITE_H
#define TRACES_SITE_H

#include "names.h"

struct place {
    char *function, *file;
    int line;
    char *name; /* "solver.c:42", or else "libsolver.so+0x1a2b" */
};

/* Calls of one kind from one label, or else from one stack of source lines. */
struct site {
    uint64_t key;  /* the same in every trace for the same label or lines */
    size_t number; /* from 0, as the trace's sites were met */
    struct trace_subject subject;
    char *label;
    struct place *places; /* at least one: the call, then its callers */
    size_t place_count;
    char *path;     /* the places' names from the outermost, as "main.c:9/solver.c:42" */
    uint64_t calls; /* read so far */
};

/* Starts zeroed, but for `names`. */
struct site_table {
    struct names *names;
    struct keyed_set by_address, by_name;
};

/* `modules` are those that the site's frames refer to. */
struct site *site_table_add(struct site_table *table, const struct trace_site *recorded,
                            struct module *const *modules);
void site_table_free(struct site_table *table);

/* A copy that outlasts its table, until it is released. */
struct site site_copy(const struct site *site);
void site_release(struct site *site);

/* The label, or else the first place's name. */
static inline const char *site_name(const struct site *site)
{
    return *site->label ? site->label : site->places[0].name;
}

#endif
