#include "waivers.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>

void waivers_add(struct waivers *waivers, const char *name)
{
    APPEND(waivers->all, waivers->count)->name = text_printable(name);
}

static void add_line(struct waivers *waivers, char *line)
{
    static const char blanks[] = " \t", byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    line += strspn(line, blanks);
    size_t length = 0;
    for (size_t i = 0; line[i] && (line[i] != '#' || length == i) && *line != '#'; i++)
        length = strchr(blanks, line[i]) ? length : i + 1;
    line[length] = '\0';
    if (length > 0)
        waivers_add(waivers, line);
}

bool waivers_load(struct waivers *waivers, const char *path)
{
    FILE *file = fopen(path, "re");
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = file ? getdelim(&text, &capacity, '\0', file) : -1;
    const char *problem = !file || ferror(file)         ? strerror(errno)
                          : size > 0 && !text[size - 1] ? "not plain text; save it as UTF-8"
                                                        : NULL;
    if (problem)
        complain("%s: %s", path, problem);
    for (char *rest = !problem && size > 0 ? text : NULL; rest;)
        add_line(waivers, strsep(&rest, "\r\n"));
    free(text);
    if (file)
        fclose(file);
    return !problem;
}

static bool matches(const char *name, const char *text)
{
    return *text && (strcmp(name, text) == 0 || fnmatch(name, text, 0) == 0);
}

bool waiver_names(const char *name, const struct site *site)
{
    bool named = matches(name, site->label) || strcmp(name, site->path) == 0;
    for (size_t i = 0; i < site->place_count && !named; i++)
        named = matches(name, site->places[i].name) || matches(name, site->places[i].function);
    return named;
}

bool waivers_cover(struct waivers *waivers, const struct site *site)
{
    bool covered = false;
    for (size_t i = 0; i < waivers->count; i++)
        if (waiver_names(waivers->all[i].name, site))
            covered = waivers->all[i].used = true;
    return covered;
}

void waivers_free(struct waivers *waivers)
{
    for (size_t i = 0; i < waivers->count; i++)
        free(waivers->all[i].name);
    free(waivers->all);
}
