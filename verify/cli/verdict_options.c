#include "verdict_options.h"

#include "traces/report.h"

#include <errno.h>

enum { KEY_JSON = 0x400, KEY_JUNIT };

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct verdict_options *options = state->input;
    switch (key) {
    case 'w':
        waivers_add(&options->waivers, argument);
        break;
    case 'W':
        if (!waivers_load(&options->waivers, argument))
            exit(STATUS_TROUBLE);
        break;
    case KEY_JSON:
    case KEY_JUNIT:
        options->report_paths[key - KEY_JSON] = argument;
        const char *other = options->report_paths[KEY_JUNIT - key];
        if (other && strcmp(other, argument) == 0)
            argp_error(state, "--json and --junit cannot both go to '%s'", argument);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    options->any_given = true;
    return 0;
}

static const struct argp_option table[] = {
    {"waive", 'w', "SITE", 0, "Leave out a site, named by its label, FILE:LINE or function", 0},
    {"waivers", 'W', "FILE", 0, "Leave out the sites in FILE, one a line", 0},
    {"json", KEY_JSON, "FILE", 0, "Write the report as JSON too; - prints it instead of the text",
     0},
    {"junit", KEY_JUNIT, "FILE", 0, "The same, as JUnit XML", 0},
    {0}};
const struct argp verdict_argp = {.options = table, .parser = parse_option};

void verdict_options_open(struct verdict_options *options)
{
    for (size_t i = 0; i < REPORT_FORMATS; i++) {
        const char *path = options->report_paths[i];
        if (path && !(options->reports[i] = strcmp(path, "-") == 0 ? stdout : fopen(path, "we"))) {
            complain("%s: %s", path, strerror(errno));
            exit(STATUS_TROUBLE);
        }
    }
}

enum status verdict_deliver(struct verdict *verdict, struct verdict_options *options)
{
    static void (*const writers[])(FILE *, const struct verdict *) = {report_json, report_junit};
    verdict_conclude(verdict);
    enum status status = verdict->status;
    if (options->reports[REPORT_JSON] != stdout && options->reports[REPORT_JUNIT] != stdout)
        report_text(stdout, verdict);
    for (size_t i = 0; i < REPORT_FORMATS; i++) {
        FILE *out = options->reports[i];
        if (out)
            writers[i](out, verdict);
        if (out && out != stdout && (ferror(out) | fclose(out)) != 0) {
            complain("%s: %s", options->report_paths[i], strerror(errno));
            status = STATUS_TROUBLE;
        }
    }
    verdict_free(verdict);
    waivers_free(&options->waivers);
    return status;
}
