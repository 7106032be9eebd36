/* Numbers of a type that the user names, and nothing else. */
#include "binary.h"

#include <byteswap.h>
#include <string.h>
#include <unistd.h>

/* Fortran's sequential files put a record's length in 4 bytes before it and after it. Integers
 * can look like that by chance, and a pipe cannot be checked. */
static bool has_record_markers(const struct input *input, const struct binary *binary)
{
    uint32_t before, after;
    int file = fileno(input->stream);
    if (!strchr("fc", binary->type->kind) || pread(file, &before, 4, 0) != 4)
        return false;
    off_t length = binary->swapped ? bswap_32(before) : before;
    return length > 0 && length % 4 == 0 && length < 0x30000000 && /* as a float, below 2^-31 */
           pread(file, &after, 4, 4 + length) == 4 && after == before;
}

static bool read_header(struct reader *reader)
{
    struct input *input = &reader->input;
    const char *name = reader->options.given[READER_TYPE];
    for (const struct binary_type *type = binary_types; type->name; type++) {
        if (strncmp(name, type->name, strlen(type->name)) != 0)
            continue;
        const char *order = name + strlen(type->name);
        if (*order && strcmp(order, "le") != 0 && strcmp(order, "be") != 0)
            continue;
        binary_set_type(reader, type, (char)(*order == 'l' ? '<' : *order == 'b' ? '>' : '='));
        if (has_record_markers(input, reader->state))
            return input_fail(input, "this has the record markers of a Fortran sequential file: "
                                     "write it with access='stream'");
        return input->next < input->end || input_fail(input, "no numbers in the file");
    }
    return input_fail_field(input, name,
                            "is not a --type, such as float64, float32be, complex128 or int16");
}

const struct format raw_format = {.options = 1U << READER_TYPE,
                                  .state_size = sizeof(struct binary),
                                  .read_header = read_header,
                                  .read_entry = binary_read_entry,
                                  .read_run = binary_read_run};
