#include "recorder.h"
#include "core/setting.h"
#include "groups.h"
#include "reduction.h"
#include "sites.h"
#include "values.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Calls reach the file at once, so a crash loses none, until they come faster than the allowance of
 * writes grows. */
enum { WRITE_BURST = 256, NANOSECONDS_PER_WRITE = 2000000 };
enum { DEFAULT_SITE_MIB = 16, ALWAYS_KEPT = 256 };

bool samesum_private_tracing;
const struct recorder *ssum_recorder;

static char *folder;
static uint64_t site_budget;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct trace_writer writer = {.file = -1};
static pid_t owner; /* 0 until the file is opened */
static bool finalized;
static uint64_t unfinished;
static int64_t next_write;

static _Thread_local int muted;
static _Thread_local char *label;

static int *thread_muted(void)
{
    return &muted;
}

static void give_up(int error)
{
    pthread_mutex_lock(&lock);
    ssum_trace_stop(&writer, error);
    pthread_mutex_unlock(&lock);
}

static void set_label(const char *text)
{
    free(label);
    label = text ? strndup(text, TRACE_MOST_TEXT) : NULL;
    if (text && !label)
        give_up(ENOMEM);
}

static void flush(void)
{
    if (finalized)
        ssum_trace_put_end(&writer, unfinished);
    ssum_trace_flush(&writer);
}

/* The program's own clean-up may still reduce after this; each such call ends the file anew. */
static int at_finalize(MPI_Comm self, int key, void *value, void *extra)
{
    (void)self, (void)key, (void)value, (void)extra;
    pthread_mutex_lock(&lock);
    finalized = true;
    flush();
    pthread_mutex_unlock(&lock);
    return MPI_SUCCESS;
}

static __attribute__((destructor)) void at_exit(void)
{
    if (owner && owner == getpid() && pthread_mutex_trylock(&lock) == 0) {
        ssum_trace_flush(&writer);
        pthread_mutex_unlock(&lock);
    }
}

static void open_file(void)
{
    int started = 0, rank, ranks, length, key;
    MPI_Initialized(&started);
    owner = getpid();
    if (!started) {
        fputs("samesum: a program that does not call MPI_Init cannot be traced\n", stderr);
        return;
    }
    char mpi[MPI_MAX_LIBRARY_VERSION_STRING];
    MPI_Get_library_version(mpi, &length);
    mpi[strcspn(mpi, ",\n")] = '\0';
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    ssum_trace_create(&writer, folder,
                      &(struct trace_run){(uint64_t)rank, (uint64_t)ranks, program_invocation_name,
                                          samesum_version(), mpi, samesum_isa()});
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, at_finalize, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    MPI_Comm_free_keyval(&key);
}

static void open_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_file);
}

static bool locate(struct trace_record *record, MPI_Comm comm, const void *caller)
{
    open_once();
    struct stack stack;
    ssum_stack_capture(&stack, caller);
    pthread_mutex_lock(&lock);
    if (writer.file >= 0) {
        record->group = ssum_trace_group(&writer, comm);
        record->site =
            ssum_trace_site(&writer, &record->subject, label ? label : "", &stack, site_budget);
        if (!record->group || !record->site)
            ssum_trace_stop(&writer, ENOMEM);
    }
    bool located = writer.file >= 0;
    pthread_mutex_unlock(&lock);
    ssum_stack_release(&stack);
    set_label(NULL);
    return located;
}

static void start(struct trace_record *record)
{
    pthread_mutex_lock(&lock);
    uint64_t bytes = record->site->value_budget;
    record->call = (struct trace_call){.site = record->site->number,
                                       .group = record->group->number,
                                       .sequence = record->group->started++};
    unfinished++;
    pthread_mutex_unlock(&lock);
    bytes = bytes < TRACE_MOST_VALUE_BYTES ? bytes : TRACE_MOST_VALUE_BYTES;
    uint64_t most = bytes / trace_element_bytes(record->subject.type);
    bool is_copy = record->subject.delivery == TRACE_TO_ALL && record->group->group.rank > 0;
    record->most_kept = is_copy ? 0 : most > ALWAYS_KEPT ? most : ALWAYS_KEPT;
}

static bool may_write_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    int64_t now = (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
    int64_t earliest = now - (int64_t)WRITE_BURST * NANOSECONDS_PER_WRITE;
    if (next_write > now)
        return false;
    next_write = (next_write > earliest ? next_write : earliest) + NANOSECONDS_PER_WRITE;
    return true;
}

static void write_record(const struct trace_record *record)
{
    static bool seen_nonfinite; /* the first is often followed by a crash */
    size_t size = trace_element_bytes(record->subject.type);
    uint64_t bytes = record->call.kept * size;
    bool nonfinite = record->call.flags & (TRACE_NONFINITE_INPUT | TRACE_NONFINITE_RESULT);
    pthread_mutex_lock(&lock);
    record->site->value_budget -=
        bytes < record->site->value_budget ? bytes : record->site->value_budget;
    unfinished--;
    ssum_trace_put_call(&writer, &record->call, size);
    if (finalized || (nonfinite && !seen_nonfinite) || may_write_now())
        flush();
    seen_nonfinite |= nonfinite;
    pthread_mutex_unlock(&lock);
}

SAMESUM_API const struct recorder samesum_private_recorder_1 = {
    open_once, thread_muted, set_label, locate, start, write_record, give_up};

/* The program may change its directory before the first reduction. */
static char *absolute(const char *path)
{
    char *here = path[0] == '/' ? NULL : getcwd(NULL, 0), *joined;
    if (asprintf(&joined, "%s%s%s", here ? here : "", here ? "/" : "", path) < 0)
        joined = NULL;
    free(here);
    return joined;
}

static __attribute__((constructor)) void read_environment(void)
{
    const char *path = getenv("SAMESUM_TRACE");
    if (folder || !path || !*path)
        return;
    folder = absolute(path);
    site_budget = (uint64_t)samesum_private_setting_count("SAMESUM_TRACE_MIB", DEFAULT_SITE_MIB)
                  << 20;
    const struct recorder *shared = dlsym(RTLD_NEXT, "samesum_private_recorder_1");
    ssum_recorder = shared ? shared : &samesum_private_recorder_1;
    samesum_private_tracing = folder != NULL;
}

void samesum_private_trace_open(void)
{
    read_environment(); /* another library's constructor may have started MPI */
    if (trace_is_on())
        ssum_recorder->open();
}
