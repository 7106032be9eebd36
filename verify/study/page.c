#include "page.h"

#include "records.h"
#include "traces/support.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<style>\n"
    "body { font: 15px/1.5 sans-serif; color: #222; background: white; max-width: 76em;"
    " margin: 2em auto; padding: 0 1em }\n"
    "p, ul, figure { max-width: 56em }\n"
    "h1 { font-size: 1.5em } h2 { font-size: 1.2em; margin-top: 2em }\n"
    "h1, li, .text { overflow-wrap: anywhere } .scroll { overflow-x: auto }\n"
    "table { border-collapse: collapse; margin: 1em 0; font-size: 0.9em;"
    " font-variant-numeric: tabular-nums }\n"
    "th, td { padding: 0.2em 0.7em; border-bottom: 1px solid #ddd; text-align: right }\n"
    "thead th { border-bottom: 1px solid #222; vertical-align: bottom }\n"
    ".text { text-align: left; min-width: 7em } .problem { color: #b00020; font-weight: bold }\n"
    "figure { margin: 1.5em 0 0.5em; break-inside: avoid } svg { max-width: 100%; height: auto }\n"
    "figcaption, summary { font-size: 0.9em; color: #555 }\n</style>\n";

/* Takes over the text. */
static void print_element(FILE *out, const char *tag, const char *class, char *text)
{
    fprintf(out, class ? "<%s class=\"%s\">" : "<%s>", tag, class);
    text_print_markup(out, text);
    fprintf(out, "</%s>", tag);
    free(text);
}

static void print_facts(FILE *out, json_t *facts)
{
    const char *key;
    json_t *cell;
    fputs("<table>\n", out);
    json_object_foreach (facts, key, cell) {
        fputs("<tr>", out);
        print_element(out, "th", "text", key_text(key));
        print_element(out, "td", "text", cell_text(cell, true));
        fputs("</tr>\n", out);
    }
    fputs("</table>\n", out);
}

static void print_table(FILE *out, json_t *table)
{
    fputs("<div class=\"scroll\"><table>\n<thead>", out);
    for (size_t line = 0; line <= json_array_size(table); line++) {
        const char *key;
        json_t *cell, *record = json_array_get(table, line > 0 ? line - 1 : 0);
        fputs("<tr>", out);
        json_object_foreach (record, key, cell)
            print_element(out, line > 0 ? "td" : "th", cell_is_number(cell) ? NULL : "text",
                          line > 0 ? cell_text(cell, true) : key_text(key));
        fputs(line > 0 ? "</tr>\n" : "</tr></thead>\n", out);
    }
    fputs("</table></div>\n", out);
}

void page_print(FILE *out, const struct study *study, const json_t *plots)
{
    const char *subject = json_string_value(json_object_get(study->data, "subject"));
    fputs(head, out);
    print_element(out, "title", NULL, text_printf("samesum study: %s", subject));
    fputs("\n</head>\n<body>\n", out);
    print_element(out, "h1", NULL, text_printf("Rounding errors in %s", subject));
    size_t index, figures = 0;
    json_t *problem;
    json_array_foreach (json_object_get(study->data, "problems"), index, problem)
        print_element(out, "p", "problem", cell_text(problem, true));
    print_facts(out, json_object_get(study->data, "facts"));

    for (const struct section *section = study->sections; section->table; section++) {
        json_t *table = json_object_get(study->data, section->table);
        const char *plot = json_string_value(json_object_get(plots, section->table));
        if (json_array_size(table) == 0)
            continue;
        if (section->heading)
            fprintf(out, "<h2>%s</h2>\n", section->heading);
        if (section->markup)
            fprintf(out, "%s\n", section->markup);
        if (section->plot)
            fprintf(out, "<figure>\n%s<figcaption>Figure %zu. %s</figcaption>\n</figure>\n",
                    plot ? plot : "<p class=\"problem\">gnuplot could not draw this.</p>",
                    ++figures, section->caption);
        fputs(section->is_folded ? "<details><summary>The numbers</summary>\n" : "", out);
        print_table(out, table);
        fputs(section->is_folded ? "</details>\n" : "", out);
    }
    fputs("</body>\n</html>\n", out);
}
