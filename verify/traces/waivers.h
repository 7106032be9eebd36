/* The call sites that the user has chosen not to compare. */
#ifndef TRACES_WAIVERS_H
#define TRACES_WAIVERS_H

#include "site.h"

struct waiver {
    char *name; /* printable */
    bool used;
};

/* Starts zeroed. */
struct waivers {
    struct waiver *all;
    size_t count;
};

void waivers_add(struct waivers *waivers, const char *name);

/* One name a line. Says why if it fails. */
bool waivers_load(struct waivers *waivers, const char *path);

/* Marks those that name the site as used. */
bool waivers_cover(struct waivers *waivers, const struct site *site);

void waivers_free(struct waivers *waivers);

/* Whether the name, or the shell pattern, is the site's label or path, or a line or a function on
 * its stack. */
bool waiver_names(const char *name, const struct site *site);

#endif
