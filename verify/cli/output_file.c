#include "output_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

enum { PIECE = 1 << 15 };

void output_file_watch(struct output_file *file)
{
    if (stat(file->path, &file->before) != 0)
        file->before = (struct stat){0};
}

/* A file left by an earlier run would always match. */
static const char *staleness(const struct output_file *file, const char *path)
{
    struct stat now;
    if (stat(path, &now) != 0)
        return strerror(errno);
    if (!S_ISREG(now.st_mode))
        return "it is not a regular file";
    bool unchanged = now.st_ino == file->before.st_ino &&
                     now.st_ctim.tv_sec == file->before.st_ctim.tv_sec &&
                     now.st_ctim.tv_nsec == file->before.st_ctim.tv_nsec;
    return unchanged ? "the run did not write it" : NULL;
}

static void copy(FILE *from, FILE *to)
{
    char piece[PIECE];
    for (size_t size; (size = fread(piece, 1, sizeof piece, from)) > 0 && !ferror(to);)
        fwrite(piece, 1, size, to);
    fflush(to);
}

/* Returns where the files first differ, or NULL. */
static char *first_difference(FILE *a, FILE *b)
{
    char x[PIECE], y[PIECE];
    for (uint64_t offset = 0, line = 1;; offset += PIECE) {
        size_t x_size = fread(x, 1, PIECE, a), y_size = fread(y, 1, PIECE, b), i = 0;
        for (; i < x_size && i < y_size && x[i] == y[i]; i++)
            line += x[i] == '\n';
        if (i < x_size || i < y_size)
            return text_printf("byte %" PRIu64 ", line %" PRIu64, offset + i + 1, line);
        if (i < PIECE)
            return NULL;
    }
}

/* Makes the reference's copy, or compares with it. Returns what went wrong, or NULL. */
static const char *visit(const char *path, const char *copy_path, bool is_reference, char **where)
{
    FILE *fresh = fopen(path, "rbe");
    FILE *kept = fresh ? fopen(copy_path, is_reference ? "wbxe" : "rbe") : NULL;
    if (kept && is_reference)
        copy(fresh, kept);
    else if (kept)
        *where = first_difference(fresh, kept);
    const char *problem = !kept || ferror(fresh) || ferror(kept) ? strerror(errno) : NULL;
    if (kept)
        fclose(kept);
    if (fresh)
        fclose(fresh);
    return problem;
}

void output_file_check(const struct output_file *file, struct verdict *verdict, size_t number)
{
    const struct run *run = &verdict->runs[verdict->run_count - 1];
    struct file_finding *finding = &verdict->files[number];
    if (finding->state != STATE_MATCH)
        return;
    char *path = strcmp(file->path, "-") == 0 ? text_printf("%s/output.txt", run->folder)
                                              : copy_text(file->path);
    char *copy_path = text_printf("%s/file-%zu", verdict->runs[0].folder, number + 1);
    char *where = NULL;
    const char *problem = run->problem ? "the run failed" : staleness(file, path);
    problem = problem ? problem : visit(path, copy_path, run->role == ROLE_REFERENCE, &where);
    if (problem) {
        finding->state = STATE_UNKNOWN;
        finding->detail = text_printf("could not be compared after '%s': %s", run->name, problem);
    } else if (where && run->role == ROLE_REPEAT) {
        finding->state = STATE_VARIES;
        finding->detail = text_printf("varies from run to run, first at %s", where);
    } else if (where) {
        finding->state = STATE_BLAMED;
        finding->detail = text_printf("differs in '%s', first at %s", run->name, where);
    }
    free(where);
    free(copy_path);
    free(path);
}
