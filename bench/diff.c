/* samesum diff on two traces, of one rank and of two, with a call for each term. Only the last call
 * differs. It holds the sum of the terms, so diff's answer is checked like any other. */
#include "contestant.h"
#include "trace/values.h"
#include "trace/writer.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SITES = 10 };

static char folder[] = P_tmpdir "/samesum-bench-XXXXXX";

static void remove_traces(void)
{
    run_program((char *[]){"rm", "-r", folder, NULL}, STDOUT_FILENO);
}

static void write_rank(size_t rank, size_t ranks, const double *x, size_t n, double last)
{
    char path[sizeof folder + 2];
    snprintf(path, sizeof path, "%s/%c", folder, ranks == 1 ? 'a' : 'b');
    struct trace_writer writer;
    ssum_trace_create(&writer, path, &(struct trace_run){rank, ranks, "", "", "", ""});
    ssum_trace_put_group(&writer, &(struct trace_group){ranks, ranks, rank});
    struct trace_site site = {.subject = {.name = "MPI_Allreduce", .type.real = TRACE_F64},
                              .label = "",
                              .script_file = "bench",
                              .script_function = ""};
    for (site.script_line = 1; site.script_line <= SITES; site.script_line++)
        ssum_trace_put_site(&writer, &site);
    unsigned char value[sizeof *x];
    struct trace_call call = {.input_count = 1, .count = 1, .kept = rank == 0, .values = value};
    for (; call.sequence < n; call.sequence++) {
        trace_pack(site.subject.type,
                   (const char *)(call.sequence + 1 < n ? &x[call.sequence] : &last), value);
        call.site = call.sequence % SITES;
        call.digest = trace_digest_append(0, value, sizeof value);
        ssum_trace_put_call(&writer, &call, sizeof value);
    }
    ssum_trace_put_end(&writer, 0);
    ssum_trace_flush(&writer);
    if (writer.file < 0)
        exit(EXIT_TROUBLE);
    ssum_trace_stop(&writer, 0);
}

/* The job has one row. */
static void stage_traces(const double *x, size_t n)
{
    static bool written;
    if (written)
        return;
    written = true;
    if (!mkdtemp(folder))
        err(EXIT_TROUBLE, "%s", folder);
    atexit(remove_traces);
    double sum = oracle_f64(ORACLE_SUM, x, NULL, n);
    write_rank(0, 1, x, n, sum);
    write_rank(0, 2, x, n, sum + 1);
    write_rank(1, 2, x, n, sum + 1);
}

void enter_diff(const char *samesum_command, caller *run_command)
{
    static const char *samesum[MOST_COMMAND_WORDS] = {
        "sh", "-c", "\"$1\" diff \"$0/a\" \"$0/b\" | awk '$1 == \"values\" { print $2 }'", folder};
    static const char *const checksum[MOST_COMMAND_WORDS] = {
        "sh", "-c", "cat \"$0\"/*/* | md5sum | wc -l", folder};
    samesum[4] = samesum_command;
    enter(COMMAND_DIFF, (struct contestant){"samesum", SUBJECT, run_command, .context = samesum,
                                            .stage = stage_traces});
    enter(COMMAND_DIFF, (struct contestant){"md5sum", PLAIN, run_command, .context = checksum,
                                            .stage = stage_traces});
}
