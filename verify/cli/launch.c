#include "launch.h"

#include "command.h"
#include "traces/support.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 10,
    /* Time for a launcher to stop its ranks and remove its files, before it is killed. */
    GRACE_SECONDS = 5
};

static volatile sig_atomic_t interruption;

static void note_signal(int number)
{
    if (number != SIGPIPE) /* a job that stops reading shows in its exit status */
        interruption = number;
}

/* Signals that are being ignored, as under nohup, stay so. */
static void handle_signals(void (*handler)(int))
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Open MPI refuses by default to run as root or on more ranks than cores. Variables, unlike flags,
 * mean nothing to other launchers. */
static void set_default_environment(void)
{
    setenv("OMPI_ALLOW_RUN_AS_ROOT", "1", 0);
    setenv("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1", 0);
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 0);                  /* version 4 */
    setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 0); /* version 5 */
}

/* Open MPI jobs that start at once race to make and remove the folder that they share by default.
 * It removes this one too. */
static void set_session_folder(void)
{
    const char *base = getenv("OMPI_MCA_orte_tmpdir_base");
    base = base && *base ? base : getenv("TMPDIR");
    char *folder = text_printf("%s/ompi.samesum.%ju.%jd", base && *base ? base : "/tmp",
                               (uintmax_t)getuid(), (intmax_t)getpid());
    setenv("OMPI_MCA_orte_top_session_dir", folder, 0);
    free(folder);
}

static size_t count_words(char *const *words)
{
    size_t count = 0;
    while (words[count])
        count++;
    return count;
}

/* Returns an errno value. The job gets a session of its own, so that a signal reaches all of a
 * launcher that is a script, and reaches it once: Open MPI skips its clean-up on a second. */
static int spawn(struct launch *launch, char *const *program, int input, int output, int errors)
{
    char ranks[16], option[] = "-n";
    snprintf(ranks, sizeof ranks, "%d", launch->ranks);
    size_t before = count_words(launch->launcher->command), after = count_words(program) + 1;
    char **argv = resize(NULL, before + 2 + after, sizeof *argv);
    memcpy(argv, launch->launcher->command, before * sizeof *argv);
    argv[before] = option;
    argv[before + 1] = ranks;
    memcpy(argv + before + 2, program, after * sizeof *argv);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    int error = posix_spawnp(&launch->pid, argv[0], &actions, &attributes, argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free(argv);
    return error;
}

static void release(struct launch *launch)
{
    if (launch->input >= 0)
        close(launch->input);
    if (launch->output >= 0)
        close(launch->output);
    handle_signals(SIG_DFL);
}

static bool begin(struct launch *launch, char *const *program, int input, int output, int errors)
{
    launch->deadline = now() + launch->launcher->time_limit;
    set_default_environment();
    set_session_folder();
    signal(SIGCHLD, SIG_DFL); /* if inherited as ignored, the exit status would be lost */
    handle_signals(note_signal);
    int error = spawn(launch, program, input, output, errors);
    if (error) {
        release(launch);
        complain("-n %d: cannot run %s: %s", launch->ranks, launch->launcher->command[0],
                 strerror(error));
    }
    return !error;
}

bool launch_start(struct launch *launch, const struct launcher *launcher, int ranks,
                  char *const *program)
{
    int input[2], output[2];
    if (pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0) {
        complain("cannot make a pipe: %s", strerror(errno));
        exit(STATUS_TROUBLE);
    }
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    *launch = (struct launch){
        .launcher = launcher, .ranks = ranks, .input = input[1], .output = output[0]};
    bool begun = begin(launch, program, input[0], output[1], STDERR_FILENO);
    close(input[0]);
    close(output[1]);
    return begun;
}

static bool must_stop(const struct launch *launch)
{
    return interruption || now() >= launch->deadline;
}

/* Leaves the launcher unreaped, so that its process group's number cannot be reused. */
static bool has_exited(const struct launch *launch)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)launch->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

/* Waits a moment, or less if the descriptor becomes ready. */
static bool is_ready(int descriptor, short event)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, POLL_MILLISECONDS) > 0;
}

/* Waits a moment for output and appends it to the buffer. Returns whether any came. */
static bool read_more(struct launch *launch)
{
    if (!is_ready(launch->output, POLLIN))
        return false;
    ssize_t size = read(launch->output, launch->buffer + launch->buffered,
                        sizeof launch->buffer - 1 - launch->buffered);
    if (size <= 0) {
        close(launch->output);
        launch->output = -1;
        return false;
    }
    launch->buffered += (size_t)size;
    return true;
}

const char *launch_read_line(struct launch *launch)
{
    launch->buffered -= launch->consumed;
    memmove(launch->buffer, launch->buffer + launch->consumed, launch->buffered);
    launch->consumed = 0;
    for (bool ended = false; !must_stop(launch);) {
        char *newline = memchr(launch->buffer, '\n', launch->buffered);
        if (newline || ended || launch->buffered == sizeof launch->buffer - 1) {
            size_t length = newline ? (size_t)(newline - launch->buffer) : launch->buffered;
            launch->buffer[length] = '\0';
            launch->consumed = length + (newline != NULL);
            return launch->consumed > 0 ? launch->buffer : NULL;
        }
        /* A process that the launcher left behind may hold the pipe open for ever. */
        bool exited = has_exited(launch);
        ended = !read_more(launch) && (exited || launch->output < 0);
    }
    return NULL;
}

void launch_write(struct launch *launch, const void *data, size_t size)
{
    for (size_t done = 0; done < size && !must_stop(launch);) {
        if (!is_ready(launch->input, POLLOUT))
            continue;
        ssize_t written = write(launch->input, (const char *)data + done, size - done);
        if (written < 0 && errno != EAGAIN)
            return;
        done += written > 0 ? (size_t)written : 0;
    }
}

/* Only the launcher can stop ranks on other hosts, so it is asked first. */
static void stop(struct launch *launch)
{
    kill(-launch->pid, SIGTERM);
    double deadline = now() + GRACE_SECONDS;
    while ((launch->output >= 0 || !has_exited(launch)) && now() < deadline) {
        launch->buffered = 0;
        read_more(launch);
    }
    kill(-launch->pid, SIGKILL);
}

bool launch_finish(struct launch *launch)
{
    while (!has_exited(launch) && !must_stop(launch))
        poll(NULL, 0, POLL_MILLISECONDS);
    bool overdue = !has_exited(launch);
    stop(launch);
    int status = 0;
    while (waitpid(launch->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    release(launch);
    if (interruption && launch->clean_up)
        launch->clean_up();
    if (interruption)
        raise(interruption);

    const char *name = launch->launcher->command[0];
    if (overdue)
        complain("-n %d: %s did not finish in %g s; --timeout sets the limit", launch->ranks, name,
                 launch->launcher->time_limit);
    else if (WIFSIGNALED(status))
        complain("-n %d: %s was killed: %s", launch->ranks, name, strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != 0)
        complain("-n %d: %s exited with status %d", launch->ranks, name, WEXITSTATUS(status));
    return !overdue && status == 0;
}

static void show_progress(const struct launch *launch, double start)
{
    for (int shown = -1; !has_exited(launch) && !must_stop(launch);) {
        int seconds = (int)(now() - start);
        if (seconds != shown)
            fprintf(stderr, "\r%s: %d s", launch->launcher->progress, seconds);
        shown = seconds;
        poll(NULL, 0, POLL_MILLISECONDS);
    }
    fputs("\r\033[K", stderr);
}

bool launch_run(const struct launcher *launcher, int ranks, char *const *program, int input,
                int output, void (*clean_up)(void))
{
    struct launch launch = {
        .launcher = launcher, .ranks = ranks, .input = -1, .output = -1, .clean_up = clean_up};
    if (!begin(&launch, program, input, output, output))
        return false;
    if (launcher->progress && isatty(STDERR_FILENO))
        show_progress(&launch, now());
    return launch_finish(&launch);
}
