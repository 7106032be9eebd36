#include "sample.h"

#include "number.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool resembles_value(const char *field)
{
    static const char *const placeholders[] = {"NA",  "N/A",     "N.A.", "null", "None",
                                               "nil", "missing", "-",    "--",   "?"};
    for (size_t i = 0; i < sizeof placeholders / sizeof *placeholders; i++)
        if (strcasecmp(field, placeholders[i]) == 0)
            return true;
    if (*field == '#' || (*field == '*' && field[strspn(field, "*")] == '\0'))
        return true;
    /* The digit may be behind signs, brackets, or a symbol that is not ASCII. */
    const char *start = field;
    while (*start && !isalnum((unsigned char)*start))
        start++;
    bool is_full_width_digit = strncmp(field, "\xef\xbc", 2) == 0;
    double value;
    return isdigit((unsigned char)*start) || is_full_width_digit ||
           !number_parse_real(field, &value);
}

static bool has_number(const char *line, const char *delimiter)
{
    char separators[] = "  \t,;|\"";
    if (delimiter && strlen(delimiter) == 1)
        separators[0] = *delimiter;
    for (size_t length; *(line += strspn(line, separators)); line += length) {
        char word[64];
        length = strcspn(line, separators);
        snprintf(word, sizeof word, "%.*s", (int)length, line);
        double value;
        if (!number_parse_real(word, &value) || length == strspn(line, "+-.0123456789eE"))
            if (strpbrk(word, "0123456789nN"))
                return true;
    }
    return false;
}

/* Whether the text ends inside a quoted field. */
static bool ends_quoted(const char *text, const char *end)
{
    bool quoted = false;
    for (const char *at = text; at < end; at++)
        if (*at == '"' && (quoted || at == text || strchr("\t,;|\"", at[-1])))
            quoted = !quoted;
    return quoted;
}

/* Extends the line just taken over the lines that its last field goes on in, if that field ends. */
static void join_quoted_lines(struct input *input, char *line)
{
    char *end = strchr(line, '\0');
    while (ends_quoted(line, end)) {
        char *quote = end < input->next ? strchr(input->next, '"') : NULL;
        while (quote && quote[1] == '"')
            quote = strchr(quote + 2, '"');
        if (!quote || !strchr("\t,;|\r\n", quote[1]))
            return;
        while (input->next <= quote) {
            memset(end, ' ', (size_t)(input->next - end));
            char *more = input_buffered_line(input);
            if (!more) {
                *end = '\0';
                return;
            }
            end = strchr(more, '\0');
        }
    }
}

void sample_take(struct sample *sample, const struct input *input, uint64_t last_line,
                 const char *delimiter)
{
    struct input *copy = &sample->input;
    *copy = *input;
    copy->next = copy->buffer + (input->next - input->buffer);
    copy->end = copy->buffer + (input->end - input->buffer);
    sample->count = 0;
    for (size_t numeric = 0; numeric < SAMPLE_NUMERIC_LINES && copy->line_number < last_line;) {
        char *text = input_buffered_line(copy);
        if (!text)
            break;
        uint64_t number = copy->line_number;
        if (!row_is_comment(text))
            join_quoted_lines(copy, text);
        if (text[strspn(text, " \t,;|\"")] == '\0')
            continue;
        bool is_comment = row_is_comment(text),
             is_numeric = !is_comment && has_number(text, delimiter);
        sample->lines[sample->count++] = (struct sample_line){text, number, is_comment, is_numeric};
        numeric += is_numeric;
    }
}

static size_t most_common(const size_t *values, size_t count, size_t otherwise)
{
    size_t best = otherwise, best_votes = 0;
    for (size_t i = 0; i < count; i++) {
        size_t votes = 0;
        for (size_t j = 0; j < count; j++)
            votes += values[j] == values[i];
        if (votes >= best_votes)
            best = values[i], best_votes = votes;
    }
    return best;
}

static char line_delimiter(const char *line, const char *candidates)
{
    const char *best = strchr(candidates, '\0');
    bool quoted = false;
    for (line += strspn(line, " \t"); *line; line++) {
        quoted ^= *line == '"';
        if (quoted)
            continue;
        const char *rest = line + strspn(line, " \t"), *candidate = strchr(candidates, *line);
        if (*rest == '\0' || (rest > line && rest[0] == '#' && isspace((unsigned char)rest[1])))
            break;
        if (candidate && candidate < best)
            best = candidate;
    }
    return (char)(*best ? *best : ' ');
}

char sample_delimiter(const struct sample *sample, const char *candidates)
{
    size_t votes[SAMPLE_NUMERIC_LINES], count = 0;
    char of_last_line = ' ';
    bool has_inner_tab = false; /* then a tab that begins a line ends an empty cell */
    for (size_t i = 0; i < sample->count && !has_inner_tab; i++)
        has_inner_tab =
            !sample->lines[i].is_comment && line_delimiter(sample->lines[i].text, "\t") == '\t';
    for (const struct sample_line *line = sample->lines; line < sample->lines + sample->count;
         line++) {
        if (!line->is_comment)
            of_last_line = line_delimiter(line->text, candidates);
        if (!line->is_comment && has_inner_tab && *line->text == '\t')
            of_last_line = '\t';
        if (line->is_numeric)
            votes[count++] = (size_t)of_last_line;
    }
    return (char)most_common(votes, count, (size_t)of_last_line);
}

size_t sample_width(const struct sample *sample, char delimiter, struct row *row)
{
    size_t votes[SAMPLE_NUMERIC_LINES], count = 0;
    for (size_t i = 0; i < sample->count; i++)
        if (sample->lines[i].is_numeric && !row_split(row, sample->lines[i].text, delimiter, NULL))
            votes[count++] = row->count;
    return most_common(votes, count, 0);
}
