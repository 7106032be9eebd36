/* Whole programs that sum a text file, timed from start to exit. */
#include "contestant.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

/* The file has no name of its own, so that a run that is killed leaves nothing behind. */
static char terms_path[32];

static FILE *temporary_file(void)
{
    FILE *file = tmpfile();
    if (!file)
        err(EXIT_TROUBLE, "cannot create a temporary file");
    return file;
}

static void write_terms(const double *x, size_t n)
{
    static FILE *file;
    static size_t lines;
    static double first_term; /* with lines, tells one row's data from another's */
    if (file && lines == n && first_term == x[0])
        return;
    if (file)
        fclose(file);
    file = temporary_file();
    lines = n;
    first_term = x[0];
    for (size_t i = 0; i < n; i++)
        fprintf(file, "%.17g\n", x[i]);
    if (fflush(file) != 0 || ferror(file))
        err(EXIT_TROUBLE, "cannot write the terms to a temporary file");
    snprintf(terms_path, sizeof terms_path, "/dev/fd/%d", fileno(file));
}

static void run_command(const struct contestant *self, const struct input *in, void *result)
{
    (void)in;
    char *const *argv = self->context;
    FILE *output = temporary_file();
    int status = run_program(argv, fileno(output));
    char line[64];
    if (status != 0 || fseek(output, 0, SEEK_SET) != 0 || !fgets(line, sizeof line, output))
        errx(EXIT_TROUBLE, "%s printed no sum (exit status %d)", argv[0], status);
    fclose(output);
    *(double *)result = strtod(line, NULL);
}

void enter_commands(const char *samesum_command)
{
    static const char *samesum[] = {NULL, "sum", "--hex", terms_path, NULL};
    static const char *const awk[] = {"awk", "{ s += $1 } END { printf \"%.17g\", s }", terms_path,
                                      NULL};
    if (!samesum_command)
        return;
    samesum[0] = samesum_command;
    enter(COMMAND_SUM, (struct contestant){"samesum", SUBJECT, run_command, .context = samesum,
                                           .stage = write_terms});
    enter(COMMAND_SUM,
          (struct contestant){"awk", PLAIN, run_command, .context = awk, .stage = write_terms});
}
