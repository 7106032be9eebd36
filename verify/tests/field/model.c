/* The definitions in samesum_array.h, one element at a time. */
#include "trial.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>
#include <string.h>

enum { QUAD_PRECISION = 113, TERM_PRECISION = 3 * QUAD_PRECISION, REAL = 0, IMAGINARY, DIVISOR };

struct line {
    const struct trial *trial;
    unsigned dims;
    bool started, ended;
    int64_t at[SAMESUM_MAX_RANK];
};

static bool next_selected(struct line *line)
{
    const samesum_array *x = line->trial->x;
    while (!line->ended) {
        line->ended = line->started && !next_subscripts(x, line->dims, line->at);
        line->started = true;
        if (!line->ended && (!x->mask || memcmp(element_at(x->mask, line->at), &(int64_t){0},
                                                element_bytes(x->mask)) != 0))
            return true;
    }
    return false;
}

static quad read_number(samesum_type type, const char *element, size_t index)
{
    const void *from = element + index * unit_size(type);
    switch (part_type(type)) {
    case SAMESUM_F32:
        return *(const float *)from;
    case SAMESUM_F64:
        return *(const double *)from;
    case SAMESUM_LONG_DOUBLE:
        return *(const long double *)from;
    case SAMESUM_I8:
        return *(const int8_t *)from;
    case SAMESUM_I16:
        return *(const int16_t *)from;
    case SAMESUM_I32:
        return *(const int32_t *)from;
    case SAMESUM_I64:
        return (quad) * (const int64_t *)from;
    case SAMESUM_STRING8:
        return *(const uint8_t *)from;
    case SAMESUM_STRING16:
        return *(const uint16_t *)from;
    case SAMESUM_STRING32:
        return *(const uint32_t *)from;
    default:
        return *(const quad *)from;
    }
}

static quad part_of(const samesum_array *array, const struct line *line, size_t part)
{
    return array ? read_number(array->type, element_at(array, line->at), part) : 1;
}

/* Only the first factor can be wider than a double. */
static void add_term(mpfr_t total, quad a, quad b, quad c)
{
    MPFR_DECL_INIT(term, TERM_PRECISION);
    MPFR_DECL_INIT(rest, QUAD_PRECISION);
    long double leading = (long double)a;
    mpfr_set_ld(term, leading, MPFR_RNDN);
    if (isfinite(leading) && a != leading) {
        mpfr_set_ld(rest, (long double)(a - leading), MPFR_RNDN);
        mpfr_add(term, term, rest, MPFR_RNDN);
    }
    mpfr_mul_d(term, term, (double)b, MPFR_RNDN);
    mpfr_mul_d(term, term, (double)c, MPFR_RNDN);
    mpfr_add(total, total, term, MPFR_RNDN);
}

static void add_element(mpfr_t *totals, const struct line *line)
{
    const samesum_array *x = line->trial->x, *y = line->trial->y;
    samesum_op op = line->trial->op;
    quad weight = part_of(x->weights, line, 0), real = part_of(x, line, REAL);
    add_term(totals[DIVISOR], weight, 1, 1);
    if (op == SAMESUM_OP_ABS_SUM && signbit((double)real))
        real = -real;
    add_term(totals[REAL], real, op == SAMESUM_OP_NORM2 ? real : part_of(y, line, REAL), weight);
    if (!is_complex(x->type))
        return;
    quad imaginary = part_of(x, line, IMAGINARY);
    imaginary = op == SAMESUM_OP_DOT_CONJ ? -imaginary : imaginary;
    add_term(totals[IMAGINARY], imaginary, part_of(y, line, REAL), weight);
    if (op == SAMESUM_OP_NORM2)
        add_term(totals[REAL], imaginary, imaginary, weight);
    if (y) {
        add_term(totals[REAL], -imaginary, part_of(y, line, IMAGINARY), weight);
        add_term(totals[IMAGINARY], real, part_of(y, line, IMAGINARY), weight);
    }
}

static quad rounded(samesum_type type, mpfr_t value)
{
    if (mpfr_nan_p(value))
        return NAN;
    if (type != SAMESUM_F128)
        return type == SAMESUM_F32   ? mpfr_get_flt(value, MPFR_RNDN)
               : type == SAMESUM_F64 ? mpfr_get_d(value, MPFR_RNDN)
                                     : mpfr_get_ld(value, MPFR_RNDN);
    MPFR_DECL_INIT(rest, QUAD_PRECISION);
    MPFR_DECL_INIT(piece, QUAD_PRECISION);
    mpfr_set(rest, value, MPFR_RNDN);
    long double leading = mpfr_get_ld(rest, MPFR_RNDN);
    mpfr_set_ld(piece, leading, MPFR_RNDN);
    mpfr_sub(rest, rest, piece, MPFR_RNDN);
    return mpfr_regular_p(rest) ? (quad)leading + mpfr_get_ld(rest, MPFR_RNDN) : leading;
}

static char *model_sum(struct line line, char *result)
{
    samesum_op op = line.trial->op;
    samesum_type type = line.trial->x->type;
    mpfr_t totals[DIVISOR + 1]; /* so long that no addition rounds */
    for (int i = 0; i <= DIVISOR; i++) {
        mpfr_init2(totals[i], unit_size(type) > sizeof(double) ? 33000 : 6400);
        mpfr_set_zero(totals[i], 1);
    }
    for (bool first = true; next_selected(&line); first = false) {
        for (int i = 0; first && i <= DIVISOR; i++)
            mpfr_set_zero(totals[i], -1); /* the identity of addition */
        add_element(totals, &line);
    }
    for (int part = 0; part <= (is_complex(type) && op != SAMESUM_OP_NORM2); part++) {
        MPFR_DECL_INIT(odd, TERM_PRECISION); /* rounded to odd, it can be rounded again */
        int cut = op == SAMESUM_OP_NORM2  ? mpfr_sqrt(odd, totals[part], MPFR_RNDZ)
                  : op == SAMESUM_OP_MEAN ? mpfr_div(odd, totals[part], totals[DIVISOR], MPFR_RNDZ)
                                          : mpfr_set(odd, totals[part], MPFR_RNDZ);
        if (cut != 0 && mpfr_min_prec(odd) < TERM_PRECISION)
            (cut < 0 ? mpfr_nextabove : mpfr_nextbelow)(odd);
        if (op == SAMESUM_OP_MEAN && mpfr_zero_p(totals[DIVISOR]))
            mpfr_set_nan(odd);
        store_real(part_type(type), rounded(part_type(type), odd), result);
        result += unit_size(type);
    }
    mpfr_clears(totals[REAL], totals[IMAGINARY], totals[DIVISOR], (mpfr_ptr)NULL);
    return result;
}

static bool improves(samesum_op op, const samesum_array *x, const char *element, const char *best)
{
    bool greatest = op == SAMESUM_OP_MAXVAL || op == SAMESUM_OP_MAXLOC;
    for (size_t i = 0; i * unit_size(x->type) < element_bytes(x); i++) {
        quad a = read_number(x->type, element, i), b = read_number(x->type, best, i);
        if (isnan((double)a) || isnan((double)b))
            return !isnan((double)a);
        if (a != b)
            return greatest == (a > b);
        if (a == 0 && op <= SAMESUM_OP_MAXVAL && x->type <= SAMESUM_F128)
            return greatest == !signbit((double)a);
    }
    return false;
}

static void store_extreme(const samesum_array *x, bool greatest, char *result)
{
    size_t size = element_bytes(x);
    quad huge[] = {FLT_MAX, DBL_MAX, LDBL_MAX, (2 - (quad)0x1p-112) * 0x1p16383L};
    if (x->type <= SAMESUM_F128) {
        store_real(x->type, (greatest ? -1 : 1) * huge[x->type - SAMESUM_F32], result);
        return;
    }
    memset(result, greatest ? 0 : -1, size);
    if (x->type <= SAMESUM_I64)
        result[__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? size - 1 : 0] =
            (char)(greatest ? INT8_MIN : INT8_MAX);
}

static char *model_extremum(struct line line, char *result)
{
    const samesum_array *x = line.trial->x;
    samesum_op op = line.trial->op;
    const char *best = NULL;
    struct line found = line;
    while (next_selected(&line)) {
        if (!best || improves(op, x, element_at(x, line.at), best)) {
            best = element_at(x, line.at);
            found = line;
        }
    }
    if (op >= SAMESUM_OP_MINLOC) {
        int64_t *location = (int64_t *)(void *)result;
        for (int d = 0; d < x->rank; d++)
            if (is_reduced(line.trial, d))
                *location++ = best ? x->origin[d] + found.at[d] : -1;
        return (char *)location;
    }
    if (!best) {
        store_extreme(x, op == SAMESUM_OP_MAXVAL, result);
    } else if (x->type <= SAMESUM_F128) {
        quad value = read_number(x->type, best, 0);
        store_real(x->type, isnan((double)value) ? NAN : value, result);
    } else {
        memcpy(result, best, element_bytes(x));
    }
    return result + element_bytes(x);
}

void model_results(struct trial *trial)
{
    const samesum_array *x = trial->x;
    struct line line = {.trial = trial};
    size_t count = 1;
    for (int d = 0; d < x->rank; d++) {
        line.dims |= (unsigned)is_reduced(trial, d) << d;
        line.ended |= x->shape[d] == 0;
        count *= is_reduced(trial, d) ? 1 : (size_t)x->shape[d];
    }
    char *end = trial->expected = calloc(count + 1, SAMESUM_MAX_RANK * sizeof(int64_t));
    assert_non_null(end);
    for (; count > 0; count--, next_subscripts(x, ~line.dims, line.at))
        end = trial->op >= SAMESUM_OP_MINVAL ? model_extremum(line, end) : model_sum(line, end);
    trial->result_bytes = (size_t)(end - (char *)trial->expected);
}
