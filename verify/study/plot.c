#include "plot.h"

#include "records.h"
#include "traces/support.h"

#include <ctype.h>
#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_LABEL = 36 };

/* The colours are Okabe and Ito's, which readers with any colour vision can tell apart. */
static const char style[] =
    "set border 3 lc '#555555'; set tics nomirror out; set grid ytics lc '#dddddd' lt 1\n"
    "set key outside right top Left reverse autotitle columnhead; set style fill solid noborder\n"
    "colours = '#d55e00 #e69f00 #009e73 #cc79a7 #56b4e9 #0072b2 #000000'\n"
    "do for [i = 1:7] { set linetype i lc rgb word(colours, i) lw 1.5 ps 0.7 "
    "pt int(word('7 5 9 4 6 2 13', i)) }\n"
    "ulps(x) = x == 0 ? 0.1 : x < 1e20 ? x : NaN\n";

/* gnuplot gives meaning to quotes, backquotes and more, so a label keeps only harmless characters.
 */
static void print_label(FILE *script, const char *text)
{
    fputc('"', script);
    for (size_t i = 0; text[i] && i < LONGEST_LABEL; i++)
        fputc(isalnum((unsigned char)text[i]) || strchr(" +-.:_/()", text[i]) ? text[i] : '?',
              script);
    fputs(strlen(text) > LONGEST_LABEL ? "...\" " : "\" ", script);
}

static void print_table(FILE *script, json_t *table)
{
    fputs("$table << END\n", script);
    for (size_t line = 0; line <= json_array_size(table); line++) {
        const char *key;
        json_t *cell, *record = json_array_get(table, line > 0 ? line - 1 : 0);
        json_object_foreach (record, key, cell) {
            if (line == 0 || json_is_string(cell))
                print_label(script, line == 0 ? key : json_string_value(cell));
            else
                fprintf(script, json_is_null(cell) ? "NaN " : "%.17g ", json_number_value(cell));
        }
        fputc('\n', script);
    }
    fputs("END\n", script);
}

/* Returns why it failed, or NULL. */
static const char *run_gnuplot(FILE *script, FILE *picture)
{
    if (fseek(script, 0, SEEK_SET) != 0)
        return strerror(errno);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(script), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(picture), STDOUT_FILENO);
    pid_t child;
    int status, error = posix_spawnp(&child, "gnuplot", &actions, NULL,
                                     (char *[]){"gnuplot", "--default-settings", NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        return strerror(error);
    return waitpid(child, &status, 0) == child && status == 0 ? NULL : "it failed";
}

char *plot_draw(const char *name, json_t *table, const char *commands)
{
    FILE *script = tmpfile(), *picture = script ? tmpfile() : NULL;
    const char *problem = picture ? NULL : strerror(errno);
    char *text = NULL, *element = NULL;
    if (picture) {
        fprintf(script,
                "set terminal svg size 800,380 name '%s' font 'sans-serif,13' "
                "background 'white'\n%s",
                name, style);
        print_table(script, table);
        fprintf(script, "%s\n", commands);
        problem = run_gnuplot(script, picture);
        rewind(picture);
        if (!problem && getdelim(&text, &(size_t){0}, '\0', picture) > 0 && strstr(text, "<svg"))
            element = copy_text(strstr(text, "<svg"));
        fclose(picture);
    }
    if (script)
        fclose(script);
    if (!element)
        complain("cannot draw the plots with gnuplot: %s", problem ? problem : "it drew nothing");
    free(text);
    return element;
}
