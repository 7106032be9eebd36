/* One test case for the verdict, and one for each call site and each output file. */
#include "explain.h"
#include "report.h"

enum outcome { PASSED, FAILURE, ERROR, SKIPPED, OUTCOMES };

static const char *const elements[OUTCOMES] = {NULL, "failure", "error", "skipped"};
static const enum outcome of_status[] = {PASSED, FAILURE, ERROR};
static const enum outcome of_state[STATE_COUNT] = {
    [STATE_BLAMED] = FAILURE, [STATE_DOWNSTREAM] = SKIPPED, [STATE_VARIES] = FAILURE,
    [STATE_UNKNOWN] = ERROR,  [STATE_WAIVED] = SKIPPED,     [STATE_MATCH] = PASSED};

static void print_case(FILE *out, const char *class, const char *name, enum outcome outcome,
                       const char *message, const char *body)
{
    fprintf(out, "    <testcase classname=\"samesum.%s\" name=\"", class);
    text_print_markup(out, name);
    if (outcome == PASSED) {
        fputs("\"/>\n", out);
        return;
    }
    fprintf(out, "\">\n      <%s message=\"", elements[outcome]);
    text_print_markup(out, message);
    fputs("\">", out);
    text_print_markup(out, body);
    fprintf(out, "</%s>\n    </testcase>\n", elements[outcome]);
}

static void print_site_case(FILE *out, const struct verdict *verdict, const struct finding *finding)
{
    const struct site *site = &finding->site;
    enum outcome outcome = of_state[finding->state];
    char *name =
        text_printf("%s (%s)", *site->label ? site->label : site->path, site->subject.name);
    char *body = NULL;
    size_t size;
    FILE *stream = outcome == FAILURE ? open_memstream(&body, &size) : NULL;
    if (stream) {
        report_difference(stream, verdict, finding);
        fclose(stream);
    }
    print_case(out, "sites", name, outcome,
               outcome == FAILURE ? cause_text(finding)
               : outcome == ERROR ? finding->doubt
                                  : state_names[finding->state],
               body ? body : "");
    free(body);
    free(name);
}

void report_junit(FILE *out, const struct verdict *verdict)
{
    size_t totals[OUTCOMES] = {0};
    totals[of_status[verdict->status]]++;
    for (enum state state = 0; state < STATE_COUNT; state++)
        totals[of_state[state]] += verdict->totals[state];
    for (size_t i = 0; i < verdict->file_count; i++)
        totals[of_state[verdict->files[i].state]]++;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite "
            "name=\"samesum\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
            1 + verdict->finding_count + verdict->file_count, totals[FAILURE], totals[ERROR],
            totals[SKIPPED]);
    print_case(out, "verdict", "the runs match", of_status[verdict->status], verdict->summary, "");
    for (size_t i = 0; i < verdict->finding_count; i++)
        print_site_case(out, verdict, verdict->findings[i]);
    for (size_t i = 0; i < verdict->file_count; i++) {
        const struct file_finding *file = &verdict->files[i];
        print_case(out, "files", file->name, of_state[file->state], file->detail, "");
    }
    fputs("  </testsuite>\n</testsuites>\n", out);
}
