/* Text: one number a line, or one column of a table. */
#include "decimal.h"
#include "format.h"
#include "layout.h"
#include "number.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

struct text {
    struct layout layout;
    bool has_lone_numbers;
    size_t next_field, end_field; /* the fields of the row that are still to be read */
    struct row row;
};

static bool read_header(struct reader *reader)
{
    struct text *text = reader->state;
    const struct layout *layout = &text->layout;
    if (!layout_find(reader, &text->layout, &text->row))
        return false;
    while (reader->input.line_number + 1 < layout->first_line && input_line(&reader->input))
        continue;
    text->has_lone_numbers = layout->width == 1 && !layout->all_columns && !layout->decimal_mark &&
                             !reader->options.given[READER_MISSING];
    return !input_failed(&reader->input);
}

/* Takes lines that hold one ordinary number straight from the buffer. */
static size_t read_run(struct reader *reader, double *values, size_t capacity)
{
    struct input *input = &reader->input;
    const struct text *text = reader->state;
    if (!text->has_lone_numbers || input->line_number >= text->layout.last_line)
        return 0;
    if (capacity > text->layout.last_line - input->line_number)
        capacity = text->layout.last_line - input->line_number;
    const char *line = input->next;
    size_t count = 0;
    for (const char *end; count < capacity; count++, line = end + 1) {
        for (end = line; *end == ' ';)
            end++;
        end = decimal_convert(end, &values[count]);
        while (end && *end == ' ')
            end++;
        if (!end || *(end += *end == '\r') != '\n')
            break;
    }
    input->next += line - input->next;
    input->line_number += count;
    reader->shape.rows += count;
    return count;
}

static bool is_summary(const char *label)
{
    static const char *const words[] = {"total", "totals",  "subtotal", "grand total", "sum",
                                        "mean",  "average", "avg",      "median"};
    size_t length = strcspn(label, ":");
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (length == strlen(words[i]) && strncasecmp(label, words[i], length) == 0)
            return true;
    return false;
}

static bool check_row(struct input *input, const struct layout *layout, const struct row *row,
                      const char *line)
{
    for (size_t i = 0; layout->last_line == UINT64_MAX && i < row->count; i++) {
        if (row->fields[i][0] >= 'A' && is_summary(row->fields[i]))
            return input_fail(input,
                              "'%s' looks like a row of totals or averages: pass --lines -%" PRIu64
                              " to stop above it, or a later last line to count it",
                              excerpt_of(row->fields[i]).text, input->line_number - 1);
    }
    if (layout->all_columns || row->count == layout->width)
        return true;
    return input_fail(input, "%zu field%s in '%s', where other rows have %zu%s", row->count,
                      row->count == 1 ? "" : "s", excerpt_of(line).text, layout->width,
                      layout->delimiter == ',' ? ". If a comma is part of a number, see --decimal"
                                               : "");
}

/* Whether the field is empty or is in the list, as text or as a number. */
static bool is_missing(const char *list, const char *field, const double *value)
{
    for (size_t length; *list; list += length + (list[length] == ',')) {
        char item[64];
        length = strcspn(list, ",");
        snprintf(item, sizeof item, "%.*s", (int)length, list);
        double marker;
        if (strcasecmp(item, field) == 0 ||
            (value && !number_parse_real(item, &marker) && marker == *value))
            return true;
    }
    return *field == '\0';
}

/* Refuses a row that begins with ###, unless it is a lone cell that --missing names. */
static bool pass_hashes(struct reader *reader, const char *line)
{
    const char *missing = reader->options.given[READER_MISSING];
    if (!missing || !is_missing(missing, line, NULL))
        return input_fail(&reader->input,
                          "'%s' may be a comment or a spreadsheet cell too narrow for its number: "
                          "widen the column and save again, or begin a comment with '# '",
                          excerpt_of(line).text);
    reader->shape.rows++, reader->missing_count++;
    return true;
}

static bool next_row(struct reader *reader)
{
    struct input *input = &reader->input;
    struct text *text = reader->state;
    const struct layout *layout = &text->layout;
    for (const char *line; input->line_number < layout->last_line && (line = input_line(input));) {
        if (layout_begins_with_hashes(layout, line, &text->row)) {
            if (!pass_hashes(reader, line))
                return false;
            continue;
        }
        if (layout_is_comment(layout, line, &text->row))
            continue;
        if (row_is_comment(line))
            return input_fail(input,
                              "'%s' may be a comment or a row: put a blank after the # of a "
                              "comment, or quotes around the first field of a row",
                              excerpt_of(line).text);
        uint64_t first_line = input->line_number;
        const char *refusal = row_split(&text->row, line, layout->delimiter, input);
        if (refusal) {
            input->line_number = first_line;
            return input_fail(input, "%s", refusal);
        }
        if (text->row.filled == 0)
            continue;
        text->next_field = layout->column;
        text->end_field = layout->all_columns ? text->row.filled : layout->column + 1;
        /* Reading on for a quoted field may have moved the line. */
        return check_row(input, layout, &text->row,
                         input->line_number == first_line ? line : text->row.fields[0]);
    }
    return reader->shape.rows == 0 && input_fail(input, "no numbers in the file");
}

static bool refuse(struct input *input, const char *field, const char *refusal)
{
    if (*field == '\0')
        return input_fail(input, "an empty cell: to leave such cells out, pass --missing NA");
    return input_fail(input, "'%s' %s%s", excerpt_of(field).text, refusal,
                      strpbrk(field, "0123456789") && *field != '#'
                          ? ""
                          : ": see --missing for a missing value, or --lines for a heading");
}

static bool read_entry(struct reader *reader, struct entry *entry)
{
    struct text *text = reader->state;
    const char *missing = reader->options.given[READER_MISSING];
    entry->position = reader->shape.rows;
    if (read_run(reader, &entry->value, 1) > 0)
        return true;
    while (text->next_field < text->end_field || next_row(reader)) {
        const char *field = text->row.fields[text->next_field++];
        const char *refusal = layout_parse(&text->layout, field, &entry->value);
        entry->position = reader->shape.rows++;
        if (!missing || !is_missing(missing, field, refusal ? NULL : &entry->value))
            return !refusal || refuse(&reader->input, field, refusal);
        reader->missing_count++;
    }
    return false;
}

const struct format text_format = {.options = 1U << READER_COLUMN | 1U << READER_LINES |
                                              1U << READER_DELIMITER | 1U << READER_DECIMAL |
                                              1U << READER_MISSING,
                                   .state_size = sizeof(struct text),
                                   .read_header = read_header,
                                   .read_entry = read_entry,
                                   .read_run = read_run};
