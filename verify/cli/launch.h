/* One MPI job, run under a time limit. Only one can run at a time. */
#ifndef CLI_LAUNCH_H
#define CLI_LAUNCH_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

struct launcher {
    char *const *command; /* ends with NULL; "-n RANKS" and the program are appended */
    double time_limit;    /* seconds a job */
    const char *progress; /* or NULL; launch_run shows it on a terminal, with the time so far */
};

struct launch {
    const struct launcher *launcher;
    int ranks;
    pid_t pid;
    int input, output; /* the job's standard streams; output is -1 once it has ended */
    double deadline;
    void (*clean_up)(void); /* or NULL */
    size_t consumed, buffered;
    char buffer[4096];
};

/* `program` ends with NULL. Says why if it fails; otherwise the caller must call launch_finish. */
bool launch_start(struct launch *launch, const struct launcher *launcher, int ranks,
                  char *const *program);

/* The job's next line of output, valid until the next call. NULL at the end, at the time limit and
 * after an interrupt. */
const char *launch_read_line(struct launch *launch);

/* Sends data to the job's standard input, as far as the job takes it within the time limit. */
void launch_write(struct launch *launch, const void *data, size_t size);

/* Waits for the job, or stops it at the time limit. Returns whether it succeeded, and says why if
 * not. If this process was interrupted meanwhile, it stops the job and then dies of that signal. */
bool launch_finish(struct launch *launch);

/* A whole job that reads `input` and writes both its output and its errors to `output`. It ends as
 * launch_finish does, but calls clean_up before it dies of a signal. */
bool launch_run(const struct launcher *launcher, int ranks, char *const *program, int input,
                int output, void (*clean_up)(void));

#endif
