#include "reader.h"

#include "format.h"

#include <stdlib.h>

static const struct format *recognise(const struct input *input)
{
    static const struct format *const formats[] = {&matrix_market_format, NULL};
    for (const struct format *const *format = formats; *format; format++)
        if (input_starts_with(input, (*format)->signature))
            return *format;
    return &text_format;
}

bool reader_open(struct reader *reader, const char *path)
{
    reader->shape = (struct shape){0};
    reader->state = NULL;
    if (!input_open(&reader->input, path))
        return false;
    reader->format = recognise(&reader->input);
    reader->state = calloc(1, reader->format->state_size);
    if (!reader->state)
        return input_fail(&reader->input, "out of memory");
    return !reader->format->read_header || reader->format->read_header(reader);
}

void reader_close(struct reader *reader)
{
    free(reader->state);
    reader->state = NULL;
    input_close(&reader->input);
}

bool reader_next(struct reader *reader, struct entry *entry)
{
    return !input_failed(&reader->input) && reader->format->read_entry(reader, entry);
}

size_t reader_values(struct reader *reader, double *values, size_t capacity)
{
    size_t count = 0;
    for (struct entry entry; count < capacity && reader_next(reader, &entry);)
        values[count++] = entry.value;
    return count;
}

const char *reader_error(const struct reader *reader)
{
    return input_failed(&reader->input) ? reader->input.error : NULL;
}
