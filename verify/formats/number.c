#include "number.h"

#include "decimal.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char digits[] = "0123456789";

/* Spellings from Microsoft's C library, IBM's compilers and YAML, which strtod does not know. */
static bool parse_special(const char *field, double *value)
{
    static const struct {
        const char *spelling;
        double value;
    } specials[] = {{"1.#INF", INFINITY}, {"1.#IND", NAN}, {"1.#QNAN", NAN}, {"1.#SNAN", NAN},
                    {"NaNQ", NAN},        {"NaNS", NAN},   {"qNaN", NAN},    {"sNaN", NAN},
                    {".inf", INFINITY},   {".nan", NAN}};
    const char *name = field + (*field == '-' || *field == '+');
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == '0') /* 1.#INF00 is padded to the precision */
        length--;
    for (size_t i = 0; i < sizeof specials / sizeof *specials; i++) {
        if (strlen(specials[i].spelling) == length &&
            strncasecmp(name, specials[i].spelling, length) == 0) {
            *value = *field == '-' ? -specials[i].value : specials[i].value;
            return true;
        }
    }
    return false;
}

/* The signed exponent, if `rest` is one as Fortran writes it: 1.0D+00, 1.0Q+00, or 0.1+101, where
 * a third digit has pushed the letter out. */
static const char *fortran_exponent(const char *field, const char *rest)
{
    size_t length = (size_t)(rest - field);
    if (length == 0 || strspn(field, "+-.0123456789") < length)
        return NULL;
    if (strchr("DdQq", *rest))
        return rest + 1;
    bool letter_dropped = (*rest == '+' || *rest == '-') && memchr(field, '.', length) &&
                          strspn(rest + 1, digits) == 3 && rest[4] == '\0';
    return letter_dropped ? rest : NULL;
}

/* Converts as much as strtod can. Returns the unconverted rest, or NULL if out of range. */
static const char *convert(const char *text, double *value)
{
    char *rest;
    errno = 0;
    *value = strtod(text, &rest);
    return *rest == '\0' && errno == ERANGE && (*value == 0 || isinf(*value)) ? NULL : rest;
}

static const char *parse_ascii(const char *field, double *value)
{
    static const char out_of_range[] = "is outside the range of a double";
    static const char malformed[] = "is not a number";
    const char *rest = decimal_convert(field, value);
    if (rest && *rest == '\0')
        return NULL;
    rest = convert(field, value);
    if (!rest)
        return out_of_range;
    if (*rest == '\0')
        return rest == field ? malformed : NULL;

    const char *exponent = fortran_exponent(field, rest);
    if (exponent) {
        char *respelled;
        if (asprintf(&respelled, "%.*se%s", (int)(rest - field), field, exponent) < 0)
            return "cannot be read: out of memory";
        rest = convert(respelled, value);
        const char *refusal = !rest ? out_of_range : *rest ? malformed : NULL;
        free(respelled);
        return refusal;
    }
    if (parse_special(field, value))
        return NULL;
    if (rest > field && strchr(rest, ','))
        return "has a comma, which may mark decimals, thousands or columns: "
               "pass --decimal=, or --decimal=. or --column";
    if ((unsigned char)*rest > 127)
        return "is not a number in ASCII digits and signs";
    return malformed;
}

const char *number_parse_real(const char *field, double *value)
{
    static const char minus[] = "\u2212";
    if (strncmp(field, minus, strlen(minus)) != 0 || strchr("+- \t", field[strlen(minus)]))
        return parse_ascii(field, value);
    const char *refusal = parse_ascii(field + strlen(minus), value);
    if (!refusal)
        *value = -*value;
    return refusal;
}

/* The length of the thousands separator at text, if three digits and no more follow it. */
static size_t separator_length(const char *text, char mark)
{
    const char *const separators[] = {
        mark == ',' ? "." : ",", " ", "'", "\u00a0", "\u202f", "\u2009"};
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
        size_t length = strlen(separators[i]);
        if (strncmp(text, separators[i], length) == 0 && strspn(text + length, digits) == 3)
            return length;
    }
    return 0;
}

const char *number_parse_grouped(const char *field, char mark, double *value)
{
    char *plain = strdup(field);
    if (!plain)
        return "cannot be read: out of memory";
    char *first = plain + (*plain == '-' || *plain == '+'), *rest = first + strspn(first, digits);
    if (*first != '0' && rest > first && rest - first <= 3)
        for (size_t length; (length = separator_length(rest, mark)) > 0; rest += 3)
            memmove(rest, rest + length, strlen(rest + length) + 1);
    bool stray = strchr(rest, mark == ',' ? '.' : ',');
    if (*rest == mark)
        *rest = '.';
    const char *refusal = stray || strchr(rest, ',')
                              ? "is not a number with that --decimal mark and groups of three"
                              : number_parse_real(plain, value);
    free(plain);
    return refusal;
}

const char *number_parse_count(const char *field, uint64_t *value)
{
    if (*field == '\0' || field[strspn(field, digits)] != '\0')
        return "is not a whole number without a sign";
    errno = 0;
    *value = strtoumax(field, NULL, 10);
    return errno == ERANGE ? "is too large" : NULL;
}
