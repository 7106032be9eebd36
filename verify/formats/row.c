#include "row.h"

#include <string.h>

#ifdef HAVE_LIBCSV
#include <csv.h>
#endif

bool row_is_comment(const char *text)
{
    text += strspn(text, " \t");
    if (*text != '#')
        return false;
    size_t length = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    bool ends_as_error = length >= 3 && (text[1 + length] == '!' || text[1 + length] == '?');
    return !ends_as_error && strncmp(text, "#N/A", 4) != 0;
}

/* A row is shorter than the buffer, and each field replaces at least its own delimiter. */
static void add_field(struct row *row, const char *field, size_t length)
{
    for (; length > 0 && (*field == ' ' || *field == '\t'); length--)
        field++;
    while (length > 0 && (field[length - 1] == ' ' || field[length - 1] == '\t'))
        length--;
    row->fields[row->count++] = memcpy(row->text + row->used, field, length);
    row->used += length;
    row->text[row->used++] = '\0';
    if (length > 0)
        row->filled = row->count;
}

/* A spreadsheet's ### for a number that did not fit, rather than the start of a remark. */
static bool is_too_wide(const char *text)
{
    size_t hashes = strspn(text, "#");
    return hashes >= 3 && strchr("+-.#0123456789", text[hashes + strspn(text + hashes, " \t")]);
}

static void split_plain(struct row *row, const char *line, char delimiter)
{
    if (delimiter == ' ') {
        for (size_t length; *(line += strspn(line, " \t")); line += length) {
            if (*line == '#' && row_is_comment(line) && !(row->count > 0 && is_too_wide(line)))
                return;
            add_field(row, line, length = strcspn(line, " \t"));
        }
        return;
    }
    for (const char *end; line; line = *end ? end + 1 : NULL) {
        end = strchrnul(line, delimiter);
        add_field(row, line, (size_t)(end - line));
    }
}

#ifdef HAVE_LIBCSV
struct quoted_row {
    struct row *row;
    char delimiter;
    bool ended;
};

static void end_field(void *field, size_t length, void *context)
{
    struct quoted_row *quoted = context;
    if (field || quoted->delimiter != ' ')
        add_field(quoted->row, field ? field : "", length);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((struct quoted_row *)context)->ended = true;
}

static const char *split_quoted(struct row *row, const char *line, char delimiter,
                                struct input *more)
{
    struct quoted_row quoted = {row, delimiter, false};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    const char *refusal = NULL;
    for (size_t total = 0; !refusal;) {
        size_t length = line ? strlen(line) : 0;
        total += length + 1;
        if (!line || total > INPUT_BUFFER_SIZE)
            refusal = "a quote is not closed";
        else if (csv_parse(&parser, line, length, end_field, end_row, &quoted) != length ||
                 csv_parse(&parser, "\n", 1, end_field, end_row, &quoted) != 1)
            refusal = "a quote in the middle of a field";
        else if (quoted.ended)
            break;
        else
            line = more ? input_line(more) : NULL;
    }
    csv_free(&parser);
    return refusal;
}
#else
static const char *split_quoted(struct row *row, const char *line, char delimiter,
                                struct input *more)
{
    (void)row, (void)line, (void)delimiter, (void)more;
    return "a quoted field, and this samesum was built without libcsv";
}
#endif

const char *row_split(struct row *row, const char *line, char delimiter, struct input *more)
{
    row->count = row->filled = row->used = 0;
    const char *quote = strchr(line, '"');
    const char *comment = quote && delimiter == ' ' ? strchr(line, '#') : NULL;
    if (quote && !(comment && comment < quote))
        return split_quoted(row, line, delimiter, more);
    split_plain(row, line, delimiter);
    return NULL;
}
