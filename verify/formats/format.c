#include "format.h"

#include "number.h"

bool format_real(struct input *input, const char *field, double *value)
{
    const char *refusal = number_parse_real(field, value);
    return !refusal || input_fail_field(input, field, refusal);
}

bool format_count(struct input *input, const char *field, uint64_t *value)
{
    const char *refusal = number_parse_count(field, value);
    return !refusal || input_fail_field(input, field, refusal);
}
