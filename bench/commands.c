/* Whole programs that sum a file, timed from start to exit. */
#include "contestant.h"

#include <endian.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void writer(FILE *file, const double *x, size_t n);

/* The file has no name of its own, so that a run that is killed leaves nothing behind. */
static char terms_path[32];

static FILE *temporary_file(void)
{
    FILE *file = tmpfile();
    if (!file)
        err(EXIT_TROUBLE, "cannot create a temporary file");
    return file;
}

static void write_text(FILE *file, const double *x, size_t n)
{
    for (size_t i = 0; i < n; i++)
        fprintf(file, "%.17g\n", x[i]);
}

static void write_npy(FILE *file, const double *x, size_t n)
{
    enum { HEADER_BYTES = 128, PREFIX_BYTES = 10 };
    int used =
        fprintf(file, "\x93NUMPY%c%c%c%c{'descr':'%cf8','fortran_order':False,'shape':(%zu,)}", 1,
                0, HEADER_BYTES - PREFIX_BYTES, 0, BYTE_ORDER == BIG_ENDIAN ? '>' : '<', n);
    fprintf(file, "%*s", HEADER_BYTES - used, "\n");
    fwrite(x, sizeof *x, n, file);
}

static void stage_file(writer *write, const double *x, size_t n)
{
    static FILE *file;
    static writer *written_by;
    static size_t count;
    static double first_term; /* with count, tells one row's data from another's */
    if (file && written_by == write && count == n && first_term == x[0])
        return;
    if (file)
        fclose(file);
    file = temporary_file();
    written_by = write;
    count = n;
    first_term = x[0];
    write(file, x, n);
    if (fflush(file) != 0 || ferror(file))
        err(EXIT_TROUBLE, "cannot write the terms to a temporary file");
    snprintf(terms_path, sizeof terms_path, "/dev/fd/%d", fileno(file));
}

static void stage_text(const double *x, size_t n)
{
    stage_file(write_text, x, n);
}

static void stage_npy(const double *x, size_t n)
{
    stage_file(write_npy, x, n);
}

static double last_number_printed(char *const *argv)
{
    FILE *output = temporary_file();
    int status = run_program(argv, fileno(output));
    char line[64] = "";
    for (fseek(output, 0, SEEK_SET); fgets(line, sizeof line, output);)
        continue;
    if (status != 0 || !*line)
        errx(EXIT_TROUBLE, "%s printed no number (exit status %d)", argv[0], status);
    fclose(output);
    return strtod(line, NULL);
}

static void run_command(const struct contestant *self, const struct input *in, void *result)
{
    (void)in;
    *(double *)result = last_number_printed(self->context);
}

/* Linux counts the parent's memory in a child's peak, so the parent must be a small program. */
double peak_mebibytes(const struct contestant *command)
{
    char *argv[2 * MOST_COMMAND_WORDS] = {"time", "--format=%M", "--append",
                                          "--output=/dev/stdout"};
    memcpy(argv + 4, command->context, MOST_COMMAND_WORDS * sizeof *argv);
    return last_number_printed(argv) / 1024;
}

void enter_commands(const char *samesum_command)
{
    static const char *samesum[MOST_COMMAND_WORDS] = {NULL, "sum", "--hex", terms_path};
    static const char *const awk[MOST_COMMAND_WORDS] = {
        "awk", "{ s += $1 } END { printf \"%.17g\\n\", s }", terms_path};
    static const char *numpy[MOST_COMMAND_WORDS] = {
        "python3", "-c", "import numpy, sys; print(numpy.load(sys.argv[1]).sum())", terms_path};
    if (!samesum_command)
        return;
    samesum[0] = samesum_command;
    enter_diff(samesum_command, run_command);
    if (getenv("PYTHON"))
        numpy[0] = getenv("PYTHON");
    enter(COMMAND_SUM, (struct contestant){"samesum", SUBJECT, run_command, .context = samesum,
                                           .stage = stage_text});
    enter(COMMAND_SUM,
          (struct contestant){"awk", PLAIN, run_command, .context = awk, .stage = stage_text});
    enter(COMMAND_NPY, (struct contestant){"samesum", SUBJECT, run_command, .context = samesum,
                                           .stage = stage_npy});
    enter(COMMAND_NPY,
          (struct contestant){"NumPy", PLAIN, run_command, .context = numpy, .stage = stage_npy});
}
