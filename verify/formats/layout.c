/* A table is any title lines, then perhaps the names of its columns and their units, then rows of
 * one width. A line that could be data is never taken for a heading. */
#include "layout.h"

#include "format.h"
#include "number.h"
#include "sample.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct search {
    struct input *input;
    struct layout *layout;
    struct row *row;
    const char *name; /* of the column, if it was chosen so */
    struct sample sample;
};

const char *layout_parse(const struct layout *layout, const char *field, double *value)
{
    return layout->decimal_mark ? number_parse_grouped(field, layout->decimal_mark, value)
                                : number_parse_real(field, value);
}

bool layout_is_comment(const struct layout *layout, const char *line, struct row *row)
{
    if (!row_is_comment(line))
        return false;
    const char *text = line + strspn(line, " \t") + 1;
    if (layout->delimiter == ' ' || layout->all_columns || strchr(" \t", *text) ||
        row_split(row, text, layout->delimiter, NULL) || row->count != layout->width)
        return true;
    double value;
    return layout->column == 0 || layout_parse(layout, row->fields[layout->column], &value);
}

static size_t count_values(const struct row *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += resembles_value(row->fields[i]);
    return count;
}

bool layout_begins_with_hashes(const struct layout *layout, const char *line, struct row *row)
{
    line += strspn(line, " \t");
    size_t hashes = strspn(line, "#");
    if (hashes < 3 || row_split(row, line + hashes, layout->delimiter, NULL))
        return false;
    if (layout->delimiter != ' ')
        return !*row->fields[0] &&
               (row->count == layout->width || (layout->all_columns && row->count > 1));
    if (row->count == 0) /* "### ###" is split as a comment */
        return line[strspn(line, "# \t")] == '\0' && (layout->width == 1 || strstr(line, " #"));
    return row->count + 1 == layout->width && isblank((unsigned char)line[hashes]) &&
           count_values(row) == row->count;
}

/* Splits a line of the sample, without the # of a comment. */
static bool split(struct search *search, size_t index)
{
    const struct sample_line *line = &search->sample.lines[index];
    const char *text = line->text + (line->is_comment ? strspn(line->text, "# \t") : 0);
    return !row_split(search->row, text, search->layout->delimiter, NULL);
}

static struct input *at_line(struct search *search, size_t index)
{
    search->input->line_number = search->sample.lines[index].number;
    return search->input;
}

static bool parse_lines(struct input *input, const char *range, struct layout *layout)
{
    char first[24];
    const char *dash = strchrnul(range, '-');
    snprintf(first, sizeof first, "%.*s", (int)(dash - range), range);
    if (!*dash || (*first && number_parse_count(first, &layout->first_line)) ||
        (dash[1] && number_parse_count(dash + 1, &layout->last_line)) ||
        layout->last_line < layout->first_line)
        return input_fail_field(input, range, "is not a range of --lines, such as 3-90, 3- or -90");
    while (input->line_number + 1 < layout->first_line && input_line(input))
        continue;
    return input_refill(input);
}

static bool choose_delimiter(struct search *search, const char *const *given)
{
    struct layout *layout = search->layout;
    const char *mark = given[READER_DECIMAL], *delimiter = given[READER_DELIMITER];
    if (mark && strcmp(mark, ".") != 0 && strcmp(mark, ",") != 0)
        return input_fail_field(search->input, mark, "is not a --decimal mark: give . or ,");
    layout->decimal_mark = (char)(mark ? *mark : '\0');
    if (delimiter) {
        bool is_tab = strcmp(delimiter, "tab") == 0 || strcmp(delimiter, "\\t") == 0;
        layout->delimiter = (char)(is_tab ? '\t' : *delimiter);
        return is_tab || (strlen(delimiter) == 1 && *delimiter != '"') ||
               input_fail_field(search->input, delimiter, "is not a --delimiter of one character");
    }
    bool has_quotes = strchr(search->input->next, '"');
    bool commas_in_numbers = mark && (!given[READER_COLUMN] || (*mark == ',' && !has_quotes));
    layout->delimiter = sample_delimiter(&search->sample, commas_in_numbers ? "\t;|" : "\t;|,");
    return true;
}

/* The first line from `start` on that is a row of data, or else the count of lines. */
static size_t find_data(struct search *search, size_t start)
{
    const struct layout *layout = search->layout;
    for (; start < search->sample.count; start++) {
        if (search->sample.lines[start].is_comment)
            continue;
        bool whole = split(search, start);
        bool fits = search->name || layout->all_columns || search->row->count == layout->width;
        if (whole ? fits && count_values(search->row) > 0 : search->name != NULL)
            break;
    }
    return start;
}

/* A tab before every row may indent it or end an empty cell, which changes what a column's number
 * means. */
static bool settle_leading_tabs(struct search *search, const char *choice)
{
    struct layout *layout = search->layout;
    const struct sample *sample = &search->sample;
    uint64_t number;
    if (!choice || number_parse_count(choice, &number) || layout->delimiter == '\t' ||
        layout->width == 0 ||
        (layout->delimiter == ' ' && layout->width > 1 && !layout->decimal_mark))
        return true;
    for (size_t i = find_data(search, 0); i < sample->count; i++)
        if (sample->lines[i].is_numeric && *sample->lines[i].text != '\t')
            return true;
    if (layout->width > 1 || number == 1)
        return input_fail_file(search->input,
                               "the tab before each row may indent it or end an empty column: "
                               "pass --delimiter '%c' or --delimiter tab",
                               layout->delimiter);
    layout->delimiter = '\t';
    layout->width = sample_width(sample, '\t', search->row);
    return true;
}

static bool fail_listing_columns(struct search *search, const char *problem)
{
    search->name = NULL;
    size_t data = find_data(search, 0), shown = data;
    if (data > 0 && split(search, data - 1) &&
        (search->row->count == search->layout->width || data == search->sample.count))
        shown = data - 1;
    if (shown == search->sample.count)
        return input_fail_file(search->input, "%s", problem);
    split(search, shown);
    char list[1024] = "";
    for (size_t i = 0, used = 0; i < search->row->count && used < sizeof list; i++)
        used += (size_t)snprintf(list + used, sizeof list - used, "%s %zu '%s'", i ? "," : "",
                                 i + 1, excerpt_of(search->row->fields[i]).text);
    bool may_be_one_number = search->layout->delimiter == ',' && shown == data;
    return input_fail(at_line(search, shown), "%s. Pass --column with one of%s, or 'all'%s",
                      problem, list,
                      may_be_one_number ? ". If a comma is part of a number, pass --decimal=, for "
                                          "decimals or --decimal=. for thousands"
                                        : "");
}

/* How many fields have the name. A match in the same case puts the others out of the running. */
static size_t find_name(const struct row *row, const char *name, size_t *column)
{
    size_t matches = 0;
    for (int pass = 0; pass < 2 && matches == 0; pass++)
        for (size_t i = 0; i < row->count; i++)
            if ((pass == 0 ? strcmp : strcasecmp)(row->fields[i], name) == 0)
                *column = i, matches++;
    return matches;
}

/* A word of a title may be the name too, as in "Flux by site" above "site year flux". */
static bool check_later_headers(struct search *search, size_t header)
{
    const struct sample *sample = &search->sample;
    const struct row *row = search->row;
    for (size_t i = header + 1, column, data = find_data(search, i); i < data; i++)
        if (split(search, i) && row->filled == search->layout->width &&
            find_name(row, search->name, &column) == 1 && column != search->layout->column)
            return input_fail(at_line(search, i),
                              "this line and line %" PRIu64 " have '%s' in different columns: pass "
                              "--lines %" PRIu64
                              "- if the names are here, or give --column a number",
                              sample->lines[header].number, excerpt_of(search->name).text,
                              sample->lines[i].number);
    return true;
}

/* Finds the line after the one that names the column, and takes the width from that. */
static bool find_header(struct search *search, size_t *start)
{
    struct layout *layout = search->layout;
    const struct row *row = search->row;
    size_t misfit = SIZE_MAX;
    for (size_t i = 0; i < search->sample.count; i++) {
        size_t matches = split(search, i) ? find_name(row, search->name, &layout->column) : 0;
        if (matches == 0)
            continue;
        if (layout->width == 0)
            layout->width = row->count;
        if (row->count != layout->width && row->filled != layout->width) {
            misfit = i;
            continue;
        }
        *start = i + 1;
        if (matches == 1)
            return check_later_headers(search, i);
        return input_fail(at_line(search, i), "%zu columns are named '%s': give --column a number",
                          matches, excerpt_of(search->name).text);
    }
    if (misfit != SIZE_MAX)
        return input_fail(at_line(search, misfit),
                          "these names do not line up with the %zu fields of the rows below: give "
                          "--column a number, or --decimal if a comma is part of a number",
                          layout->width);
    char problem[sizeof(struct excerpt) + 32];
    snprintf(problem, sizeof problem, "no column is named '%s'", excerpt_of(search->name).text);
    return fail_listing_columns(search, problem);
}

static bool choose_column(struct search *search, const char *choice, size_t *start)
{
    struct layout *layout = search->layout;
    uint64_t number;
    if (!choice) {
        size_t data = find_data(search, 0);
        if (data < search->sample.count && split(search, data) && search->row->filled > 1)
            return fail_listing_columns(search, "several columns, and none is chosen");
    } else if (!number_parse_count(choice, &number) && number >= 1 && number <= layout->width) {
        layout->column = number - 1;
    } else if (strcmp(choice, "all") == 0) {
        layout->all_columns = true;
    } else {
        search->name = choice;
        return find_header(search, start);
    }
    return true;
}

/* "Run 42" above two columns of numbers, or the ",0,1" that pandas writes, would pass for a row. */
static bool check_first_row(struct search *search, size_t data)
{
    size_t next = find_data(search, data + 1);
    if (next == search->sample.count || !split(search, next) ||
        !resembles_value(search->row->fields[0]) || !split(search, data) ||
        resembles_value(search->row->fields[0]))
        return true;
    return input_fail(at_line(search, data),
                      "this may be a heading or data: pass --lines %" PRIu64 "- or --lines %" PRIu64
                      "-",
                      search->sample.lines[next].number, search->sample.lines[data].number);
}

/* "1,5 2,5" splits at its commas into a whole number and a field that is two of them. */
static bool check_commas(struct search *search, size_t data)
{
    if (search->layout->delimiter != ',' || search->name || !split(search, data))
        return true;
    const struct row *row = search->row;
    for (size_t i = 1; i + 1 < row->count; i++) {
        const char *field = row->fields[i];
        if (isdigit((unsigned char)*field) && strchr(field, ' ') &&
            strspn(field, "0123456789eE+- ") == strlen(field))
            return input_fail(at_line(search, data),
                              "these commas may mark decimals or columns: pass --decimal=, or "
                              "--delimiter ,");
    }
    return true;
}

/* Whether a line above the data may be a damaged row. Numbers are harmless in a title that has
 * another heading below it. */
static bool may_be_data(struct search *search, size_t index, bool is_last)
{
    const struct layout *layout = search->layout;
    const struct row *row = search->row;
    const struct sample_line *line = &search->sample.lines[index];
    bool is_numeric = line->is_numeric;
    if (!split(search, index))
        return is_last && is_numeric;
    if ((row->count > 0 && resembles_value(row->fields[0])) || (search->name && is_numeric))
        return true;
    if (!is_last)
        return false;
    if (layout->width == 1 && layout->delimiter == ' ') { /* "Run 42", or "about 1.5" */
        bool is_below_name =
            index > 0 && !line[-1].is_comment && line[-1].number + 1 == line->number;
        return is_numeric && (is_below_name || strchr(line->text, '.'));
    }
    return count_values(row) > 0 ||
           (index > 0 && row->count == layout->width && !*row->fields[layout->column]);
}

/* Above the data, hashes with nothing beside them are a banner. */
static bool comment_may_be_data(struct search *search, const char *line)
{
    if (layout_begins_with_hashes(search->layout, line, search->row))
        return search->row->filled > 0;
    return !layout_is_comment(search->layout, line, search->row);
}

/* A banner that closes no other comment might also be the first cell. */
static void note_lone_banner(struct search *search, size_t data)
{
    const struct sample_line *lines = search->sample.lines;
    size_t first = 0;
    while (first < data && !lines[first].is_comment)
        first++;
    for (size_t i = first; i < data; i++)
        if (!layout_begins_with_hashes(search->layout, lines[i].text, search->row))
            return;
    char *note = search->input->note;
    size_t used = strlen(note);
    if (first < data)
        snprintf(note + used, sizeof search->input->note - used,
                 "%stook the hashes down to line %" PRIu64 " as a comment, not as cells",
                 used ? "; " : "", lines[data - 1].number);
}

/* Leaves a note of the heading from start up to data. Returns where reading begins: earlier than
 * data if a line is in doubt, so that it is refused as a row. */
static size_t pass_heading(struct search *search, size_t start, size_t data)
{
    const struct sample_line *lines = search->sample.lines;
    size_t count = 0, last = 0;
    for (size_t i = start; i < data; i++)
        if (!lines[i].is_comment)
            count++, last = i;
    for (size_t i = start; i < data; i++)
        if (lines[i].is_comment ? comment_may_be_data(search, lines[i].text)
                                : may_be_data(search, i, i == last))
            return i;
    if (count > 0)
        snprintf(search->input->note, sizeof search->input->note,
                 "took %zu line%s as a heading, down to line %" PRIu64 ", '%s'", count,
                 count == 1 ? "" : "s", lines[last].number, excerpt_of(lines[last].text).text);
    note_lone_banner(search, data);
    return data;
}

static bool search_sample(struct search *search, const char *const *given)
{
    struct layout *layout = search->layout;
    const struct sample *sample = &search->sample;
    if (!choose_delimiter(search, given))
        return false;
    layout->width = sample_width(sample, layout->delimiter, search->row);
    if (!given[READER_DELIMITER] && !settle_leading_tabs(search, given[READER_COLUMN]))
        return false;
    size_t start = 0;
    if (!choose_column(search, given[READER_COLUMN], &start))
        return false;
    size_t data = find_data(search, start);
    if (data == sample->count) { /* reading the rest will show what is wrong with it */
        layout->width = layout->width ? layout->width : 1;
        layout->first_line = start > 0 ? sample->lines[start - 1].number + 1 : 0;
        return true;
    }
    if (!search->name && layout->first_line == 0 && !check_first_row(search, data))
        return false;
    if (!given[READER_DELIMITER] && !check_commas(search, data))
        return false;
    layout->first_line = sample->lines[pass_heading(search, start, data)].number;
    return true;
}

bool layout_find(struct reader *reader, struct layout *layout, struct row *row)
{
    struct input *input = &reader->input;
    const char *const *given = reader->options.given;
    *layout = (struct layout){.last_line = UINT64_MAX};
    if (given[READER_LINES] && !parse_lines(input, given[READER_LINES], layout))
        return false;
    struct search *search = malloc(sizeof *search);
    if (!search)
        return input_fail(input, "out of memory");
    search->input = input, search->layout = layout, search->row = row, search->name = NULL;
    sample_take(&search->sample, input, layout->last_line, given[READER_DELIMITER]);
    bool found = search_sample(search, given);
    free(search);
    return found;
}
