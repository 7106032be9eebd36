#include "trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum style { ORDINARY, SMALL_INTEGERS, FULL_RANGE, SPECIAL, ZEROS, CANCELLING, STYLES };

static bool one_in(int n)
{
    return random_between(1, n) == 1;
}

static samesum_type any_of(samesum_type first, samesum_type last)
{
    return (samesum_type)random_between((int)first, (int)last);
}

static quad random_real(samesum_type type, enum style style)
{
    static const double specials[] = {NAN, -NAN, INFINITY, -INFINITY, 0.0, -0.0, DBL_TRUE_MIN};
    double sign = one_in(2) ? 1 : -1;
    if (style == ZEROS)
        return one_in(12) ? 0.0 : -0.0;
    if (style == SMALL_INTEGERS)
        return random_between(-3, 3);
    if (style == CANCELLING)
        return one_in(4) ? sign * ldexp(1, -20 * random_between(0, 3)) : sign * 0x1p53;
    if (style == SPECIAL && one_in(3))
        return specials[random_between(0, one_in(2) ? 1 : LENGTH(specials) - 1)];
    quad value = random_value(DBL_MANT_DIG, -3, 3);
    value += value * random_value(DBL_MANT_DIG, -58, -54);
    if (style != FULL_RANGE)
        return value;
    int reach = type == SAMESUM_F32 ? 150 : type == SAMESUM_F64 ? 1080 : 16200;
    return value * ldexpl(1, random_between(-reach, reach - reach / 16));
}

static void fill_element(const samesum_array *array, enum style style, char *element)
{
    size_t size = element_bytes(array), unit = unit_size(array->type);
    if (array->type <= SAMESUM_COMPLEX_F128) {
        for (size_t i = 0; i < size; i += unit)
            store_real(part_type(array->type), random_real(part_type(array->type), style),
                       element + i);
        return;
    }
    for (size_t i = 0; i < size; i++)
        element[i] = (char)(style == SMALL_INTEGERS ? random_between(-1, 0) : (int)random_bits());
    if ((style == SPECIAL || style == ZEROS) && size > 0) { /* one end of the integers' range */
        memset(element, style == SPECIAL ? 0 : -1, size);
        element[__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? size - 1 : 0] ^= (char)INT8_MIN;
    }
}

/* Gives the array memory of its own: dense, or with its dimensions shuffled, padded, stepped,
 * reversed or repeated. What lies between the elements reads as NaN. */
static void *lay_out(samesum_array *array, bool dense)
{
    int order[SAMESUM_MAX_RANK] = {0};
    for (int i = 0; i < array->rank; i++) {
        int other = !dense && one_in(3) ? random_between(0, i) : i;
        order[i] = order[other];
        order[other] = array->rank - 1 - i;
    }
    int64_t span = (int64_t)element_bytes(array), start = 0;
    for (int i = 0; i < array->rank; i++) {
        int64_t extent = array->shape[order[i]], *stride = &array->strides[order[i]];
        *stride = dense || !one_in(4) ? span : span * random_between(0, 3);
        span += *stride * (extent > 0 ? extent - 1 + (!dense && one_in(2)) : 0);
        if (!dense && one_in(6) && extent > 0) {
            start += *stride * (extent - 1);
            *stride = -*stride;
        }
    }
    char *memory = malloc((size_t)span + 1);
    assert_non_null(memory);
    array->data = (char *)memset(memory, -1, (size_t)span) + start;
    return memory;
}

static void fill(const samesum_array *array, bool as_mask, enum style style)
{
    for (int d = 0; d < array->rank; d++)
        if (array->shape[d] == 0)
            return;
    int64_t subscripts[SAMESUM_MAX_RANK] = {0};
    int percent = (int[]){0, 3, 50, 70, 100}[random_between(0, 4)];
    do {
        char *element = element_at(array, subscripts);
        if (!as_mask) {
            fill_element(array, style, element);
            continue;
        }
        size_t size = element_bytes(array);
        memset(element, 0, size);
        if (random_between(1, 100) <= percent)
            element[random_bits() % size] = (char)(1 << random_between(0, 7));
    } while (next_subscripts(array, ~0U, subscripts));
}

static samesum_type type_for(samesum_op op)
{
    if (op >= SAMESUM_OP_MINVAL)
        return one_in(2) ? any_of(SAMESUM_F32, one_in(2) ? SAMESUM_F64 : SAMESUM_F128)
                         : any_of(SAMESUM_I8, SAMESUM_STRING32);
    bool wide = one_in(8) && (op <= SAMESUM_OP_ABS_SUM || op == SAMESUM_OP_MEAN);
    samesum_type type =
        wide ? any_of(SAMESUM_LONG_DOUBLE, SAMESUM_F128) : any_of(SAMESUM_F32, SAMESUM_F64);
    return op != SAMESUM_OP_ABS_SUM && one_in(3) ? type + (SAMESUM_COMPLEX_F32 - SAMESUM_F32)
                                                 : type;
}

static void choose_shape(samesum_array *x, int elements)
{
    x->rank = one_in(30) ? random_between(0, SAMESUM_MAX_RANK) : random_between(1, 4);
    int left = one_in(3) ? elements : random_between(1, 1 + elements / 16);
    for (int i = 0, first = random_between(0, 20); i < x->rank; i++) {
        int most = i == x->rank - 1 || one_in(4) ? left : left < 9 ? left : 9;
        int extent = one_in(60) ? 0 : random_between(1 + most / 4, most > 0 ? most : 1);
        x->shape[(first + i) % x->rank] = extent;
        left /= extent > 0 ? extent : 1;
    }
}

void make_trial(struct trial *trial, samesum_op first, samesum_op last, int elements)
{
    *trial = (struct trial){.op = (samesum_op)random_between((int)first, (int)last)};
    samesum_array *x = &trial->arrays[TRIAL_X];
    x->type = type_for(trial->op);
    x->length = (size_t)random_between(0, 3);
    bool narrow = unit_size(x->type) <= sizeof(double);
    choose_shape(x, narrow ? elements : elements / 8);
    for (int d = 0, choice = random_between(0, 2); d < x->rank; d++) {
        x->origin[d] = one_in(2) ? 0 : (int64_t)(random_bits() >> 2);
        trial->dims |= choice > 0 && random_between(1, x->rank) <= choice ? SAMESUM_ALONG(d) : 0;
    }
    bool present[] = {true, trial->op == SAMESUM_OP_DOT || trial->op == SAMESUM_OP_DOT_CONJ,
                      narrow && one_in(3), one_in(2)};
    samesum_type types[] = {x->type, one_in(4) ? x->type + (x->type % 2 ? 1 : -1U) : x->type,
                            any_of(SAMESUM_F32, SAMESUM_F64), any_of(SAMESUM_I8, SAMESUM_I64)};
    bool dense = one_in(2);
    enum style style = one_in(3) ? ORDINARY : (enum style)random_between(0, STYLES - 1);
    for (int i = 0; i < TRIAL_ARRAYS; i++) {
        samesum_array *array = &trial->arrays[i];
        if (!present[i])
            continue;
        *array = *x;
        array->type = types[i];
        if (i >= TRIAL_WEIGHTS && one_in(10))
            array->rank = 0;
        trial->memory[i] = lay_out(array, dense);
        fill(array, i == TRIAL_MASK, i > TRIAL_X && one_in(2) ? SMALL_INTEGERS : style);
    }
    x->weights = present[TRIAL_WEIGHTS] ? &trial->arrays[TRIAL_WEIGHTS] : NULL;
    x->mask = present[TRIAL_MASK] ? &trial->arrays[TRIAL_MASK] : NULL;
    trial->x = x;
    trial->y = present[TRIAL_Y] ? &trial->arrays[TRIAL_Y] : NULL;
    model_results(trial);
    /* One byte more shows a write past the end. */
    trial->actual = malloc(trial->result_bytes + 1);
    assert_non_null(trial->actual);
    memset(trial->actual, '?', trial->result_bytes + 1);
}

void free_trial(struct trial *trial)
{
    for (int i = 0; i < TRIAL_ARRAYS; i++)
        free(trial->memory[i]);
    free(trial->expected);
    free(trial->actual);
}

bool trial_passes(const struct trial *trial)
{
    const unsigned char *actual = trial->actual, *expected = trial->expected;
    size_t byte = 0;
    while (byte < trial->result_bytes && actual[byte] == expected[byte])
        byte++;
    if (byte == trial->result_bytes && actual[byte] == '?')
        return true;
    const samesum_array *x = trial->x;
    print_error("op %d, type %d, dims %#x, mask %d, weights %d, extents:strides", trial->op,
                x->type, trial->dims, x->mask != NULL, x->weights != NULL);
    for (int d = 0; d < x->rank; d++)
        print_error(" %" PRId64 ":%" PRId64, x->shape[d], x->strides[d]);
    print_error("\nfrom byte %zu of %zu, got/expected:", byte, trial->result_bytes);
    for (size_t i = byte; i < byte + 8 && i < trial->result_bytes; i++)
        print_error(" %02x/%02x", actual[i], expected[i]);
    print_error("\n");
    return false;
}
