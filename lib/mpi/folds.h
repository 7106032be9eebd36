/* The folds of one real type, REAL, named by NAME(). Included once for each type. */

#define PAIR NAME(pair)
#define LOCATED NAME(located)

/* A complex number, or a value and its location. */
typedef struct {
    REAL first, second;
} PAIR;

typedef struct {
    REAL value;
    int location;
} LOCATED;

INLINE REAL NAME(canonical)(REAL value)
{
    return value != value ? (REAL)NAN : value;
}

/* NaN propagates, and -0 < +0: in both cases the sum is the answer. */
INLINE REAL NAME(larger)(REAL a, REAL b)
{
    REAL sum = a + b, greater = a > b ? a : b;
    bool take_sum = ((a == 0) & (b == 0)) | (a != a);
    return take_sum ? sum : greater;
}

INLINE REAL NAME(extreme)(bool maximum, REAL a, REAL b)
{
    return maximum ? NAME(larger)(a, b) : -NAME(larger)(-a, -b);
}

INLINE void NAME(fold_reals)(enum operation operation, const struct matrix *matrix,
                             REAL *restrict results)
{
    const REAL *restrict row = matrix->values;
    size_t columns = matrix->columns;
#if !WIDER_THAN_DOUBLE
#pragma omp simd
#endif
    for (size_t j = 0; j < columns; j++)
        results[j] = NAME(canonical)(row[j]);
    for (size_t i = 1; i < matrix->rows; i++) {
        row += matrix->stride;
#if !WIDER_THAN_DOUBLE
#pragma omp simd
#endif
        for (size_t j = 0; j < columns; j++) {
            REAL a = results[j], b = row[j];
            results[j] =
                NAME(canonical)(operation == OP_SUM    ? a + b
                                : operation == OP_PROD ? a * b
                                                       : NAME(extreme)(operation == OP_MAX, a, b));
        }
    }
}

static void NAME(product)(const struct matrix *matrix, void *results)
{
    NAME(fold_reals)(OP_PROD, matrix, results);
}

static void NAME(max)(const struct matrix *matrix, void *results)
{
    NAME(fold_reals)(OP_MAX, matrix, results);
}

static void NAME(min)(const struct matrix *matrix, void *results)
{
    NAME(fold_reals)(OP_MIN, matrix, results);
}

static void NAME(complex_product)(const struct matrix *matrix, void *results)
{
    const PAIR *cells = matrix->values;
    for (size_t j = 0; j < matrix->columns; j++) {
        PAIR a = cells[j];
        for (size_t i = 1; i < matrix->rows; i++) {
            PAIR b = cells[i * matrix->stride + j];
            a = (PAIR){a.first * b.first - a.second * b.second,
                       a.first * b.second + a.second * b.first};
        }
        ((PAIR *)results)[j] = (PAIR){NAME(canonical)(a.first), NAME(canonical)(a.second)};
    }
}

/* Positive if a wins on value, negative if b does, and 0 if they tie. NaN beats any number. */
INLINE int NAME(compare)(bool maximum, REAL a, REAL b)
{
    if (a != a || b != b)
        return (a != a) - (b != b);
    return maximum ? (a > b) - (a < b) : (a < b) - (a > b);
}

/* Equal values take the lowest location, and then the extreme sign of zero. Only the two members
 * are stored, as the padding of the caller's element may be another variable. */
INLINE void NAME(fold_located)(bool maximum, const struct matrix *matrix, LOCATED *results)
{
    const LOCATED *cells = matrix->values;
    for (size_t j = 0; j < matrix->columns; j++) {
        LOCATED best = cells[j];
        for (size_t i = 1; i < matrix->rows; i++) {
            LOCATED next = cells[i * matrix->stride + j];
            int order = NAME(compare)(maximum, next.value, best.value);
            if (order > 0 || (order == 0 && next.location < best.location))
                best = next;
            else if (order == 0 && next.location == best.location)
                best.value = NAME(extreme)(maximum, best.value, next.value);
        }
        results[j].value = NAME(canonical)(best.value);
        results[j].location = best.location;
    }
}

/* The same, with locations ordered as MPI_MIN orders them. */
INLINE void NAME(fold_pairs)(bool maximum, const struct matrix *matrix, PAIR *results)
{
    const PAIR *cells = matrix->values;
    for (size_t j = 0; j < matrix->columns; j++) {
        PAIR best = cells[j];
        for (size_t i = 1; i < matrix->rows; i++) {
            PAIR next = cells[i * matrix->stride + j];
            int order = NAME(compare)(maximum, next.first, best.first);
            order = order != 0 ? order : NAME(compare)(false, next.second, best.second);
            if (order > 0)
                best = next;
            else if (order == 0)
                best = (PAIR){NAME(extreme)(maximum, best.first, next.first),
                              NAME(extreme)(false, best.second, next.second)};
        }
        results[j] = (PAIR){NAME(canonical)(best.first), NAME(canonical)(best.second)};
    }
}

static void NAME(maxloc)(const struct matrix *matrix, void *results)
{
    NAME(fold_located)(true, matrix, results);
}

static void NAME(minloc)(const struct matrix *matrix, void *results)
{
    NAME(fold_located)(false, matrix, results);
}

static void NAME(pair_maxloc)(const struct matrix *matrix, void *results)
{
    NAME(fold_pairs)(true, matrix, results);
}

static void NAME(pair_minloc)(const struct matrix *matrix, void *results)
{
    NAME(fold_pairs)(false, matrix, results);
}

#if WIDER_THAN_DOUBLE
static void NAME(ordered_sum)(const struct matrix *matrix, void *results)
{
    NAME(fold_reals)(OP_SUM, matrix, results);
}

static void NAME(extended_sum)(const struct matrix *matrix, void *results)
{
    for (size_t j = 0; j < matrix->columns; j++) {
        const REAL *cells = (const REAL *)matrix->values + j;
        REAL high = cells[0], low = 0, *result = (REAL *)results + j;
        for (size_t i = 1; i < matrix->rows; i++) {
            REAL term = cells[i * matrix->stride], sum = high + term, term_part = sum - high;
            low += (high - (sum - term_part)) + (term - term_part);
            high = sum;
        }
        *result = high + low;
        if (*result * 0 != 0)
            samesum_private_sum_columns(NAME(ssum).format, COLUMN_EXACT,
                                        &(struct matrix){cells, matrix->rows, 1, matrix->stride},
                                        result);
    }
}
#endif

const struct real_type NAME(ssum) = {
    .format = {FORMAT},
    .sizes = {sizeof(REAL), sizeof(PAIR), sizeof(LOCATED), sizeof(PAIR)},
    .folds =
        {[SHAPE_REAL] = {[OP_PROD] = NAME(product), [OP_MAX] = NAME(max), [OP_MIN] = NAME(min)},
         [SHAPE_COMPLEX] = {[OP_PROD] = NAME(complex_product)},
         [SHAPE_INT_LOCATED] = {[OP_MAXLOC] = NAME(maxloc), [OP_MINLOC] = NAME(minloc)},
         [SHAPE_REAL_LOCATED] = {[OP_MAXLOC] = NAME(pair_maxloc), [OP_MINLOC] = NAME(pair_minloc)}},
#if WIDER_THAN_DOUBLE
    .wide_sums = {[COLUMN_EXTENDED] = NAME(extended_sum), [COLUMN_ORDERED] = NAME(ordered_sum)},
#endif
};

#undef PAIR
#undef LOCATED
#undef REAL
#undef NAME
#undef FORMAT
#undef WIDER_THAN_DOUBLE
