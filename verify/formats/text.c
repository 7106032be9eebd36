/* Text with one number a line, and comments that begin with #. */
#include "format.h"

static bool read_entry(struct reader *reader, struct entry *entry)
{
    struct input *input = &reader->input;
    uint64_t *numbers_read = reader->state;
    char *field;
    size_t count = input_fields(input, '#', &field, 1);
    if (count == 0)
        return *numbers_read == 0 && input_fail(input, "no numbers in the file");
    if (!format_real(input, field, &entry->value))
        return false;
    if (count > 1)
        return input_fail(input, "%zu fields on a line: write one number a line", count);
    entry->position = (*numbers_read)++;
    return true;
}

const struct format text_format = {.state_size = sizeof(uint64_t), .read_entry = read_entry};
