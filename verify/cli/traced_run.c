#include "traced_run.h"

#include "traces/support.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TAIL_BYTES = 2000, OPEN_FOLDERS = 16 };

static char *scratch;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void remove_scratch(void)
{
    if (scratch)
        nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void)
{
    static char name[] = "samesum-XXXXXX";
    if (!mkdtemp(name)) {
        complain("cannot make a folder for the traces here: %s", strerror(errno));
        exit(STATUS_TROUBLE);
    }
    scratch = name;
    atexit(remove_scratch);
    return scratch;
}

static void show_tail(int log)
{
    char tail[TAIL_BYTES + 1];
    off_t end = lseek(log, 0, SEEK_END), start = end > TAIL_BYTES ? end - TAIL_BYTES : 0;
    ssize_t size = pread(log, tail, TAIL_BYTES, start);
    tail[size > 0 ? size : 0] = '\0';
    char *rest = tail;
    if (start > 0)
        strsep(&rest, "\n");
    for (const char *line; (line = strsep(&rest, "\n"));) {
        char *text = text_printable(line);
        if (*text)
            fprintf(stderr, "  | %s\n", text);
        free(text);
    }
}

/* Launchers differ in which variables they forward, so the settings go on the command line. */
static bool run_logged(const struct launcher *launcher, int ranks, char *const *settings,
                       char *const *program, const char *folder, int log)
{
    char **words = NULL, *self = realpath("/proc/self/exe", NULL), *whole = realpath(folder, NULL);
    char *trace = text_printf("SAMESUM_TRACE=%s", whole ? whole : folder);
    char *const *parts[] = {(char *[]){"env", trace, NULL}, settings,
                            (char *[]){self ? self : "samesum", "run", "--", NULL}, program};
    size_t count = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        for (char *const *word = parts[i]; *word; word++)
            *APPEND(words, count) = *word;
    *APPEND(words, count) = NULL;

    struct stat status;
    bool replays = fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode);
    off_t start = replays ? lseek(STDIN_FILENO, 0, SEEK_CUR) : 0;
    int input = replays ? dup(STDIN_FILENO) : open("/dev/null", O_RDONLY | O_CLOEXEC);
    bool succeeded = launch_run(launcher, ranks, words, input, log, remove_scratch);
    if (replays)
        lseek(STDIN_FILENO, start, SEEK_SET);
    close(input);
    free(words);
    free(trace);
    free(whole);
    free(self);
    return succeeded;
}

bool traced_run(const struct launcher *launcher, int ranks, char *const *settings,
                char *const *program, const char *folder)
{
    mkdir(folder, 0777);
    char *path = text_printf("%s/output.txt", folder);
    int log = open(path, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    if (log < 0)
        complain("%s: %s", path, strerror(errno));
    free(path);
    if (log < 0)
        return false;
    bool succeeded = run_logged(launcher, ranks, settings, program, folder, log);
    if (!succeeded)
        show_tail(log);
    close(log);
    return succeeded;
}
