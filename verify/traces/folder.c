/* The files of a trace. */
#include "trace.h"
#include "window.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <sys/stat.h>

enum { ENTRIES_SURVEYED = 4096 };

void trace_fail(struct trace *trace, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!trace->problem && vasprintf(&trace->problem, format, arguments) < 0)
        trace->problem = copy_text("out of memory");
    va_end(arguments);
}

static bool holds_one_run(struct trace *trace, const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        trace_fail(trace, "there is no trace folder %s: %s", trace->folder, strerror(errno));
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (fnmatch("rank-*.trace.[0-9]*", entry->d_name, 0) == 0)
            trace_fail(trace,
                       "%s holds the traces of several runs; the later ones are in the files "
                       "rank-*.trace.NUMBER",
                       trace->folder);
    closedir(listing);
    return !trace->problem;
}

static FILE *open_rank(struct trace *trace, const char *folder, size_t rank)
{
    char *path = text_printf("%s/rank-%zu.trace", folder, rank);
    struct stat status;
    bool irregular = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    FILE *stream = irregular ? NULL : fopen(path, "rbe");
    if (!stream)
        trace_fail(trace, "the trace of rank %zu is missing: %s/rank-%zu.trace: %s", rank,
                   trace->folder, rank, irregular ? "not a regular file" : strerror(errno));
    free(path);
    return stream;
}

/* Tells `names` where the run's main modules were, in case another trace's copies are gone. */
static void survey(struct trace *trace, FILE *stream)
{
    struct rank_file file;
    struct file_entry entry;
    rank_file_open(&file, stream, &entry.run);
    for (int i = 0; i < ENTRIES_SURVEYED && rank_file_next(&file, &entry); i++)
        if (entry.tag == TAG_MODULE)
            names_module(trace->sites.names, &entry.module);
    rank_file_close(&file);
}

static void add_rank(struct trace *trace, FILE *stream)
{
    size_t number = trace->open_count;
    struct rank *rank = APPEND(trace->ranks, trace->open_count);
    struct trace_run run;
    if (!rank_file_open(&rank->file, stream, &run)) {
        trace_fail(trace, "%s/rank-%zu.trace %s", trace->folder, number, rank->file.problem);
    } else if (run.rank != number || (number > 0 && run.ranks != trace->rank_count)) {
        trace_fail(trace, "%s/rank-%zu.trace belongs to another rank or run", trace->folder,
                   number);
    } else if (number == 0) {
        trace->rank_count = run.ranks;
        trace->program = text_printable(run.program);
        trace->mpi = text_printable(run.mpi);
        trace->isa = text_printable(run.isa);
    }
}

static void allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

void trace_open(struct trace *trace, const char *folder, struct names *names)
{
    *trace = (struct trace){.folder = text_printable(folder), .sites.names = names};
    FILE *stream = holds_one_run(trace, folder) ? open_rank(trace, folder, 0) : NULL;
    if (stream)
        survey(trace, stream);
    if (!names_load(names, folder))
        trace_fail(trace, "%s/names.json cannot be read", trace->folder);
    allow_many_files();
    while (!trace->problem && (trace->open_count == 0 || trace->open_count < trace->rank_count))
        if ((stream = open_rank(trace, folder, trace->open_count)))
            add_rank(trace, stream);
    for (size_t i = 0; trace->problem && i < trace->open_count; i++)
        trace->ranks[i].ended = true;
}

void trace_close(struct trace *trace)
{
    for (size_t i = 0; i < trace->open_count; i++) {
        struct rank *rank = &trace->ranks[i];
        rank_file_close(&rank->file);
        free(rank->modules);
        free(rank->sites);
        free(rank->groups);
    }
    ssum_keyed_free(&trace->groups, window_free);
    site_table_free(&trace->sites);
    free(trace->windows);
    free(trace->ranks);
    free(trace->folder);
    free(trace->program);
    free(trace->mpi);
    free(trace->isa);
    free(trace->problem);
}
