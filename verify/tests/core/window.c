/* The window state: any tree of merges gives the same bytes, and what it certifies is MPFR's sum.
 */
#include "core/window.h"
#include "support.h"

#include <string.h>

enum { MOST_ROWS = 40, COLUMNS = 11, TRIALS = 1500 };

struct trial {
    bool f32;
    size_t rows;
    double wide[MOST_ROWS][COLUMNS];
    float narrow[MOST_ROWS][COLUMNS];
};

static double special_value(bool f32)
{
    const double values[] = {0,
                             -0.0,
                             INFINITY,
                             -INFINITY,
                             NAN,
                             f32 ? FLT_MAX : DBL_MAX,
                             f32 ? -FLT_MAX : -DBL_MAX,
                             f32 ? FLT_TRUE_MIN : DBL_TRUE_MIN};
    return values[random_bits() % LENGTH(values)];
}

/* Few bits make ties; cancelling pairs hide the digits that a window drops. */
static void draw_column(bool f32, double *column, size_t rows)
{
    int limit = f32 ? 127 : 1023, precision = random_between(1, f32 ? 24 : 53);
    int highest = random_between(-limit - 20, limit),
        lowest = highest - (1 << random_between(0, 8));
    int kind = random_between(0, 7);
    for (size_t row = 0; row < rows; row++) {
        column[row] = kind == 0                   ? -0.0
                      : kind == 1 && row % 8 == 0 ? special_value(f32)
                      : kind <= 4 && row % 2 && row < rows - 2
                          ? -column[row - 1]
                          : random_value(precision, lowest, highest);
        column[row] = f32 ? (float)column[row] : column[row];
    }
    if (kind == 0 && random_bits() % 2)
        column[0] = 0;
    shuffle(column, NULL, rows);
}

static void draw(struct trial *trial, double expected[COLUMNS])
{
    trial->f32 = random_bits() % 3 == 0;
    trial->rows = (size_t)random_between(1, MOST_ROWS);
    for (size_t j = 0; j < COLUMNS; j++) {
        double column[MOST_ROWS];
        draw_column(trial->f32, column, trial->rows);
        for (size_t row = 0; row < trial->rows; row++)
            trial->narrow[row][j] = (float)(trial->wide[row][j] = column[row]);
        expected[j] = trial->f32 ? oracle_f64_to_f32(ORACLE_SUM, column, NULL, trial->rows)
                                 : oracle_f64(ORACLE_SUM, column, NULL, trial->rows);
    }
}

/* Splits the rows into teams, and returns how many. */
static size_t encode_teams(const struct trial *trial, struct window teams[][COLUMNS])
{
    size_t count = 0;
    for (size_t first = 0, rows; first < trial->rows; first += rows) {
        rows = random_bits() % 2 ? 1 : 1 + random_bits() % (trial->rows - first);
        const void *values = trial->f32 ? (const void *)trial->narrow[first] : trial->wide[first];
        samesum_private_window_from_columns(trial->f32 ? BINARY32 : BINARY64,
                                            &(struct matrix){values, rows, COLUMNS, COLUMNS},
                                            teams[count++]);
    }
    return count;
}

static void merge_in_a_random_tree(struct window teams[][COLUMNS], size_t count,
                                   struct window totals[COLUMNS])
{
    struct window pool[MOST_ROWS][COLUMNS];
    memcpy(pool, teams, count * sizeof *pool);
    for (; count > 1; count--) {
        size_t from = random_bits() % count,
               into = (from + 1 + random_bits() % (count - 1)) % count;
        samesum_private_window_merge(pool[from], pool[into], COLUMNS);
        memmove(pool[from], pool[count - 1], sizeof *pool);
    }
    memcpy(totals, pool[0], sizeof *pool);
}

static void merging_is_associative_and_commutative(void **state)
{
    (void)state;
    for (int i = 0; i < TRIALS; i++) {
        struct trial trial;
        double expected[COLUMNS];
        struct window teams[MOST_ROWS][COLUMNS], one[COLUMNS], other[COLUMNS];
        draw(&trial, expected);
        size_t count = encode_teams(&trial, teams);
        merge_in_a_random_tree(teams, count, one);
        merge_in_a_random_tree(teams, count, other);
        assert_memory_equal(one, other, sizeof one);
    }
}

static void certified_columns_match_mpfr(void **state)
{
    (void)state;
    int outcomes[2][2] = {{0}}; /* by whether digits were dropped, and whether certified */
    for (int i = 0; i < TRIALS; i++) {
        struct trial trial;
        double expected[COLUMNS];
        struct window teams[MOST_ROWS][COLUMNS], totals[COLUMNS];
        draw(&trial, expected);
        merge_in_a_random_tree(teams, encode_teams(&trial, teams), totals);
        for (size_t j = 0; j < COLUMNS; j++) {
            union {
                double wide;
                float narrow;
            } sum;
            size_t done = samesum_private_window_round(trial.f32 ? BINARY32 : BINARY64, &totals[j],
                                                       1, trial.rows, &sum);
            if (done)
                assert_same_bits(trial.f32 ? sum.narrow : sum.wide, expected[j]);
            outcomes[totals[j].bottom <= totals[j].top - WINDOW_DIGITS][done]++;
        }
    }
    assert_true(outcomes[0][1] > TRIALS && outcomes[1][1] > 100);
    assert_true(outcomes[0][0] > 0 && outcomes[1][0] > 0);
}

/* Whether parts that sum to 1 + 2^-53 + rest, a tie but for the rest, are certified. */
static bool certifies(struct enclosure rest, size_t copies, double offset)
{
    struct window total, next;
    samesum_private_window_from_parts(&(struct enclosure){1, 0x1p-53, 0}, 1, &total);
    for (size_t i = 0; i <= copies; i++) {
        samesum_private_window_from_parts(i < copies ? &rest : &(struct enclosure){offset, 0, 0}, 1,
                                          &next);
        samesum_private_window_merge(&next, &total, 1);
    }
    return samesum_private_window_round(BINARY64, &total, 1, copies + 2, &(double){0});
}

/* Each copy alone is too small to matter, and together they carry the sum across the tie. */
static void dropped_digits_and_radii_count_once_for_each_part(void **state)
{
    (void)state;
    enum { COPIES = 1 << 20 };
    assert_false(certifies((struct enclosure){0, 0, 0x1p-110}, COPIES, -0x1p-91));
    assert_true(certifies((struct enclosure){0, 0, 0x1p-110}, 1, -0x1p-91));

    /* With 2^46 on both sides the last unit kept is 2^-74. */
    struct window total, next;
    const struct enclosure parts[] = {{0x1p46, 0, 0}, {-0x1p46, 0, 0}, {1, 0x1p-53 - 0x1p-65, 0}};
    samesum_private_window_from_parts(parts, 1, &total);
    for (size_t i = 1; i < LENGTH(parts) + 4096; i++) {
        samesum_private_window_from_parts(
            i < LENGTH(parts) ? &parts[i] : &(struct enclosure){0x1p-75, 0, 0}, 1, &next);
        samesum_private_window_merge(&next, &total, 1);
    }
    assert_int_equal(samesum_private_window_round(BINARY64, &total, 1, 4099, &(double){0}), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merging_is_associative_and_commutative),
        cmocka_unit_test(certified_columns_match_mpfr),
        cmocka_unit_test(dropped_digits_and_radii_count_once_for_each_part)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
