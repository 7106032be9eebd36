/* The published hard cases: as they are, shuffled, and padded to lengths that reach vector code. */
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_SKIP = 77 };

struct case_file {
    const char *name;
    enum oracle_job job;
    bool f32;
};

static double x[LONGEST], y[LONGEST];

static double check(const struct case_file *file, size_t n)
{
    return file->f32 ? check_f32(file->job, x, y, n) : check_f64(file->job, x, y, n);
}

/* Appends pairs that cancel, near the size of the result or over the whole range. */
static size_t pad(const struct case_file *file, size_t n, size_t length, double result, bool near)
{
    int highest = file->f32 ? 127 : 1023, lowest = file->f32 ? -149 : -1074;
    if (near && isfinite(result) && result != 0) {
        highest = ilogb(result);
        lowest = highest - 10;
    }
    for (; n + 2 <= length; n += 2) {
        x[n] = random_value(file->f32 ? 24 : 53, lowest, highest);
        x[n + 1] = -x[n];
        y[n] = y[n + 1] = random_value(53, -1, 0);
    }
    return n;
}

static size_t read_terms(const char *text, bool pairs)
{
    size_t n = 0;
    for (char *end;; n++, text = end) {
        assert_true(n < LONGEST);
        x[n] = strtod(text, &end);
        if (end == text)
            return n;
        if (pairs)
            y[n] = strtod(end, &end);
    }
}

static void check_line(const struct case_file *file, const char *line)
{
    static const size_t lengths[] = {0, 17, 70, 333, 2051, LONGEST};
    const char *expected_text = strchr(line, '|');
    assert_non_null(expected_text);
    double expected = strtod(expected_text + 1, NULL);
    const char *terms = strrchr(line, '|') + 1;
    assert_same_bits(check(file, read_terms(terms, file->job == ORACLE_DOT)), expected);
    for (size_t i = 0; i < 2 * LENGTH(lengths); i++) {
        size_t given = read_terms(terms, file->job == ORACLE_DOT);
        size_t n = pad(file, given, lengths[i / 2], expected, i % 2);
        shuffle(x, y, n);
        double result = check(file, n);
        if (expected != 0 || n == given) /* padding ends "every term -0" */
            assert_same_bits(result, expected);
    }
}

static void check_file(void **state)
{
    const struct case_file *file = *state;
    FILE *stream = fopen(file->name, "r");
    assert_non_null(stream);
    char *line = NULL;
    size_t capacity = 0, lines = 0;
    for (; getline(&line, &capacity, stream) > 0; lines++)
        check_line(file, line);
    assert_true(lines > 0);
    free(line);
    fclose(stream);
}

int main(void)
{
    const char *folder = getenv("SAMESUM_CASES");
    if (!folder || chdir(folder) != 0) {
        puts("skipped: SAMESUM_CASES names no folder of public test data");
        return EXIT_SKIP;
    }
    static struct case_file files[] = {{"sums.txt", ORACLE_SUM, false},
                                       {"reports.txt", ORACLE_SUM, false},
                                       {"sums32.txt", ORACLE_SUM, true},
                                       {"dots.txt", ORACLE_DOT, false}};
    struct CMUnitTest tests[LENGTH(files)];
    for (size_t i = 0; i < LENGTH(files); i++)
        tests[i] = (struct CMUnitTest){files[i].name, check_file, NULL, NULL, &files[i]};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
