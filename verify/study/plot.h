/* Plots of tables, drawn by gnuplot. */
#ifndef STUDY_PLOT_H
#define STUDY_PLOT_H

#include <jansson.h>

/* For an axis of errors: logarithmic, with a place for 0. Plot ulps(value) along it. */
#define PLOT_ULPS_AXIS(axis)                                                                       \
    "set logscale " axis "; set " axis "range [0.05:10<*]; set format " axis " '10^{%T}'\n"        \
    "set " axis "tics add ('0' 0.1, '1' 1, '10' 10); unset m" axis "tics\n"                        \
    "set " axis "label 'worst error (ulps)'\n"

/* An <svg> element for the caller to free. Says why if it returns NULL. The commands find the table
 * in $table, under a line of its keys. The name is letters and underscores. */
char *plot_draw(const char *name, json_t *table, const char *commands);

#endif
