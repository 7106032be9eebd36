#include "window.h"
#include "dispatch.h"
#include "fpenv.h"

enum { SAW_POSITIVE_INFINITY = 1, SAW_NEGATIVE_INFINITY = 2, SAW_NAN = 3, SAW_POSITIVE_SIGN = 4 };
enum { FIELD_SHIFT = DBL_MANT_DIG - 1, BIAS = DBL_MAX_EXP - 1, COLUMNS_AT_ONCE = 256 };

#define DIGIT_MASK ((INT64_C(1) << WINDOW_DIGIT_BITS) - 1)
#define EMPTY_WINDOW ((struct window){.top = WINDOW_DIGITS - 1, .bottom = INT16_MAX})

INLINE int16_t higher(int a, int b)
{
    return (int16_t)(a > b ? a : b);
}

INLINE int16_t lower(int a, int b)
{
    return (int16_t)(a < b ? a : b);
}

INLINE double power_of_two(int field)
{
    return PUN(int64_t, double, (int64_t)field << FIELD_SHIFT);
}

/* Adds digits that start at position `top`, dropping those below the window. */
INLINE void add_digits(struct window *window, const int64_t *digits, int count, int top)
{
    if (top > window->top) {
        int rise = top - window->top;
        for (int i = WINDOW_DIGITS; i-- > 0;)
            window->digits[i] = i >= rise ? window->digits[i - rise] : 0;
        window->top = (int16_t)top;
    }
    for (int i = 0, gap = window->top - top; i < count && gap + i < WINDOW_DIGITS; i++)
        window->digits[gap + i] += digits[i];
}

/* A sum is zero with a minus sign only if no term had a plus sign. */
INLINE void add_number(struct window *window, struct number number)
{
    window->flags |= number.negative ? 0 : SAW_POSITIVE_SIGN;
    if (number.kind != NUMBER_FINITE) {
        window->flags |= number.kind == NUMBER_NAN ? SAW_NAN
                         : number.negative         ? SAW_NEGATIVE_INFINITY
                                                   : SAW_POSITIVE_INFINITY;
        return;
    }
    uint64_t significand = (uint64_t)number.significand;
    if (significand == 0)
        return;
    unsigned last_bit = (unsigned)(number.exponent - format_lowest_exponent(BINARY64));
    unsigned first_bit = last_bit + 63 - (unsigned)__builtin_clzll(significand);
    int top = (int)(first_bit / WINDOW_DIGIT_BITS);
    /* With the top digit third from the right, every bit lands in one of three digits. */
    uint128 aligned = (uint128)significand << ((int)last_bit - (top - 2) * WINDOW_DIGIT_BITS);
    int64_t sign = number.negative ? -1 : 1;
    int64_t digits[] = {sign * (int64_t)(aligned >> 2 * WINDOW_DIGIT_BITS),
                        sign * ((int64_t)(aligned >> WINDOW_DIGIT_BITS) & DIGIT_MASK),
                        sign * ((int64_t)aligned & DIGIT_MASK)};
    add_digits(window, digits, sizeof digits / sizeof *digits, top);
    window->bottom = lower(window->bottom, top - (digits[2] != 0 ? 2 : digits[1] != 0));
}

INLINE bool is_known(struct enclosure part)
{
    return fabs(part.high) + fabs(part.low) + part.radius < 0x1p1023;
}

INLINE struct window window_of(struct enclosure part)
{
    struct window window = EMPTY_WINDOW;
    add_number(&window, format_read(BINARY64, &part.high));
    if (part.low != 0)
        add_number(&window, format_read(BINARY64, &part.low));
    if (part.radius != 0)
        window.radius_field = (int16_t)((PUN(double, int64_t, part.radius) >> FIELD_SHIFT) + 1);
    return window;
}

void samesum_private_window_from_parts(const struct enclosure *parts, size_t count,
                                       struct window *windows)
{
    fpenv saved = fpenv_enter(parts);
    for (size_t i = 0; i < count; i++)
        windows[i] = window_of(is_known(parts[i]) ? parts[i] : (struct enclosure){NAN, 0, 0});
    fpenv_leave(saved, windows);
}

static struct window window_of_each_row(struct format format, struct matrix matrix, size_t column)
{
    struct window window = EMPTY_WINDOW;
    for (size_t row = 0; row < matrix.rows; row++)
        add_number(&window, format_read(format, (const char *)matrix.values +
                                                    (row * matrix.stride + column) * format.size));
    return window;
}

void samesum_private_window_from_columns(struct format format, const struct matrix *matrix,
                                         struct window *windows)
{
    column_kernel *enclose = format.size == sizeof(double)
                                 ? ssum_kernels->columns_f64[COLUMN_ENCLOSED]
                                 : ssum_kernels->columns_f32[COLUMN_ENCLOSED];
    fpenv saved = fpenv_enter(matrix);
    for (size_t first = 0; first < matrix->columns; first += COLUMNS_AT_ONCE) {
        size_t left = matrix->columns - first, n = left < COLUMNS_AT_ONCE ? left : COLUMNS_AT_ONCE;
        struct matrix some = {(const char *)matrix->values + first * format.size, matrix->rows, n,
                              matrix->stride};
        double words[3 * COLUMNS_AT_ONCE];
        enclose(&some, words, NULL);
        for (size_t j = 0; j < n; j++) {
            struct enclosure part = {words[j], words[n + j], words[2 * n + j]};
            windows[first + j] =
                is_known(part) ? window_of(part) : window_of_each_row(format, some, j);
        }
    }
    fpenv_leave(saved, windows);
}

void samesum_private_window_merge(const struct window *from, struct window *into, size_t count)
{
    for (; count > 0; count--, from++, into++) {
        if (from->top == into->top) /* the usual case, as one vector addition */
            add_digits(into, from->digits, WINDOW_DIGITS, into->top);
        else
            add_digits(into, from->digits, WINDOW_DIGITS, from->top);
        into->bottom = lower(into->bottom, from->bottom);
        into->radius_field = higher(into->radius_field, from->radius_field);
        into->flags |= from->flags;
    }
}

/* Carried digits are exact as doubles; a unit that overflows leaves the enclosure unknown. */
INLINE struct enclosure enclosure_of(const struct window *window, double parts)
{
    struct enclosure total = {window->flags & SAW_NAN ? NAN : 0, 0,
                              parts * power_of_two(window->radius_field)};
    if (window->bottom > window->top)
        return total;
    int64_t carried[WINDOW_DIGITS], carry = 0;
    for (int i = WINDOW_DIGITS; i-- > 0;) {
        carry += window->digits[i];
        carried[i] = carry & DIGIT_MASK;
        carry >>= WINDOW_DIGIT_BITS;
    }
    double unit =
        power_of_two(window->top * WINDOW_DIGIT_BITS + format_lowest_exponent(BINARY64) + BIAS) *
        (double)(DIGIT_MASK + 1);
    total.high += (double)carry * unit;
    for (int i = 0; i < WINDOW_DIGITS; i++) {
        unit /= (double)(DIGIT_MASK + 1);
        double error, lost;
        total.high = two_sum(total.high, (double)carried[i] * unit, &error);
        total.low = two_sum(total.low, error, &lost);
        total.radius += fabs(lost);
    }
    /* Each of a part's two values dropped less than one last unit. */
    if (window->bottom <= window->top - WINDOW_DIGITS)
        total.radius += parts * unit;
    return total;
}

void samesum_private_window_enclose(const struct window *windows, size_t count, size_t parts,
                                    struct enclosure *totals)
{
    fpenv saved = fpenv_enter(windows);
    for (size_t i = 0; i < count; i++)
        totals[i] = enclosure_of(&windows[i], (double)parts);
    fpenv_leave(saved, totals);
}

INLINE bool round_window(bool f32, const struct window *window, double parts, void *sum)
{
    static const double specials[] = {-0.0, INFINITY, -INFINITY, NAN};
    int special = window->flags & SAW_NAN;
    if (!special && (window->flags || window->radius_field || window->bottom <= window->top))
        return certify(enclosure_of(window, parts), false, f32, sum);
    if (f32)
        *(float *)sum = (float)specials[special];
    else
        *(double *)sum = specials[special];
    return true;
}

size_t samesum_private_window_round(struct format format, const struct window *windows,
                                    size_t count, size_t parts, void *sums)
{
    fpenv saved = fpenv_enter(windows);
    size_t done = 0;
    while (done < count && round_window(format.size == sizeof(float), &windows[done], (double)parts,
                                        (char *)sums + done * format.size))
        done++;
    fpenv_barrier(sums);
    fpenv_leave(saved, &done);
    return done;
}
