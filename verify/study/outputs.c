#include "outputs.h"

#include "page.h"
#include "plot.h"
#include "records.h"
#include "traces/support.h"

#include <errno.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SUMMARY_ROWS = 10 };

static bool is_standard(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat x, y;
    return a && b && stat(a, &x) == 0 && stat(b, &y) == 0 && S_ISREG(x.st_mode) &&
           x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

/* Returns why the path cannot be written, or NULL. */
static const char *obstacle(const char *path, bool is_folder)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && is_folder != S_ISDIR(status.st_mode))
        return strerror(is_folder ? ENOTDIR : EISDIR);
    if (!exists && (errno != ENOENT || !*path))
        return strerror(errno);
    char *copy = copy_text(path);
    const char *problem = access(exists ? path : dirname(copy), W_OK) == 0 ? NULL : strerror(errno);
    free(copy);
    return problem;
}

bool outputs_check(const char *const paths[OUTPUT_COUNT], const char *input)
{
    for (enum output output = 0; output < OUTPUT_COUNT; output++) {
        const char *path = paths[output], *problem = NULL;
        if (!path)
            continue;
        if (is_standard(path))
            problem = output == OUTPUT_PLOTS ? "the plots need a folder" : NULL;
        else if (is_same_file(path, is_standard(input) ? "/dev/stdin" : input))
            problem = "this is the file to be studied";
        else
            problem = obstacle(path, output == OUTPUT_PLOTS);
        for (enum output other = 0; other < output; other++)
            if (paths[other] &&
                (strcmp(paths[other], path) == 0 || is_same_file(paths[other], path)))
                problem = "two outputs would go there";
        if (problem) {
            complain("%s: %s", path, problem);
            return false;
        }
    }
    return true;
}

/* Stops at the first that fails. */
static bool draw_plots(const struct study *study, json_t *plots)
{
    for (const struct section *section = study->sections; section->table; section++) {
        json_t *table = json_object_get(study->data, section->table);
        if (!section->plot || json_array_size(table) == 0)
            continue;
        char *plot = plot_draw(section->table, table, section->plot);
        if (!plot)
            return false;
        json_object_set_new(plots, section->table, json_string(plot));
        free(plot);
    }
    return true;
}

/* `plots` is one plot for OUTPUT_PLOTS, and otherwise all. */
static bool write_file(const char *path, enum output output, const struct study *study,
                       const json_t *plots)
{
    FILE *out = is_standard(path) ? stdout : fopen(path, "we");
    if (out && output == OUTPUT_HTML)
        page_print(out, study, plots);
    else if (out && output == OUTPUT_CSV)
        records_print_csv(out, json_object_get(study->data, study->detail));
    else if (out && output == OUTPUT_PLOTS)
        fputs(json_string_value(plots), out);
    else if (out && json_dumpf(study->data, out, JSON_INDENT(1)) == 0)
        fputc('\n', out);
    if (out == stdout) /* it is checked at exit */
        return true;
    bool written = out && !ferror(out);
    if (out && fclose(out) == 0 && written)
        return true;
    complain("%s: %s", path, strerror(errno));
    return false;
}

static bool write_plots(const char *folder, json_t *plots)
{
    mkdir(folder, 0777);
    bool written = true;
    const char *name;
    json_t *plot;
    json_object_foreach (plots, name, plot) {
        char *path = text_printf("%s/%s.svg", folder, name);
        written = written && write_file(path, OUTPUT_PLOTS, NULL, plot);
        free(path);
    }
    return written;
}

static void print_summary(const struct study *study)
{
    const char *key;
    json_t *cell, *table = json_object_get(study->data, study->summary);
    json_object_foreach (json_object_get(study->data, "facts"), key, cell) {
        char *name = key_text(key), *text = cell_text(cell, true);
        printf("%-22s %s\n", name, text);
        free(name);
        free(text);
    }
    putchar('\n');
    records_print_text(stdout, table, SUMMARY_ROWS);
}

bool outputs_write(const char *const paths[OUTPUT_COUNT], const struct study *study)
{
    json_t *plots = json_object();
    bool written = (!paths[OUTPUT_HTML] && !paths[OUTPUT_PLOTS]) || draw_plots(study, plots);
    bool is_taken = false;
    for (enum output output = 0; output < OUTPUT_PLOTS; output++) {
        written &= !paths[output] || write_file(paths[output], output, study, plots);
        is_taken |= is_standard(paths[output]);
    }
    written &= !paths[OUTPUT_PLOTS] || write_plots(paths[OUTPUT_PLOTS], plots);
    if (!is_taken)
        print_summary(study);
    json_decref(plots);
    return written;
}
