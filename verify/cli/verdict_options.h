/* The options that `verify -- PROGRAM` and `diff` share: waivers and reports. */
#ifndef CLI_VERDICT_OPTIONS_H
#define CLI_VERDICT_OPTIONS_H

#include "traces/verdict.h"

#include <argp.h>

enum { REPORT_JSON, REPORT_JUNIT, REPORT_FORMATS };

/* Starts zeroed. */
struct verdict_options {
    struct waivers waivers;
    const char *report_paths[REPORT_FORMATS];
    FILE *reports[REPORT_FORMATS];
    bool any_given;
};

/* A child parser, whose input is a struct verdict_options. */
extern const struct argp verdict_argp;

/* Call it before the work, so that a bad path costs no time and no old report survives a failure.
 * Exits if a file cannot be made. */
void verdict_options_open(struct verdict_options *options);

/* Concludes, reports and frees the verdict and the waivers. Returns the exit status. */
enum status verdict_deliver(struct verdict *verdict, struct verdict_options *options);

#endif
