/* The plain loops over the type REAL. */

#define VECTOR TYPED(vector)
#define LANES (VECTOR_BYTES / sizeof(REAL))

typedef REAL VECTOR __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(REAL)), may_alias));

INLINE REAL TYPED(scalar_term)(enum term term, const REAL *x, const REAL *y)
{
    return term == PRODUCT ? *x * *y : term == MAGNITUDE ? fabs(*x) : *x;
}

INLINE VECTOR TYPED(add_vector_term)(VECTOR sum, enum term term, const REAL *x, const REAL *y)
{
    typedef int32_t bits __attribute__((vector_size(VECTOR_BYTES)));
    const bits sign = (bits)(-(VECTOR){0});
    VECTOR values = *(const VECTOR *)x;
    if (term == PRODUCT)
        return sum + values * *(const VECTOR *)y;
    return sum + (term == MAGNITUDE ? (VECTOR)((bits)values & ~sign) : values);
}

INLINE REAL TYPED(add_lanes)(VECTOR sum)
{
    typedef REAL narrow __attribute__((vector_size(16)));
    union {
        VECTOR whole;
        narrow parts[VECTOR_BYTES / sizeof(narrow)];
    } split = {sum};
    narrow folded = split.parts[0];
    for (size_t k = 1; k < VECTOR_BYTES / sizeof(narrow); k++)
        folded += split.parts[k];
    REAL total = folded[0];
    for (size_t k = 1; k < sizeof(narrow) / sizeof(REAL); k++)
        total += folded[k];
    return total;
}

INLINE REAL TYPED(reduce)(enum term term, const REAL *x, const REAL *y, size_t n)
{
    REAL ends = 0;
    VECTOR sums[ACCUMULATORS] = {{0}};
    size_t i = 0;
    for (; n >= WORTH_ALIGNING && (uintptr_t)(x + i) % VECTOR_BYTES != 0; i++)
        ends += TYPED(scalar_term)(term, x + i, y + i);
    while (i + ACCUMULATORS * LANES <= n)
        for (size_t k = 0; k < ACCUMULATORS; k++, i += LANES)
            sums[k] = TYPED(add_vector_term)(sums[k], term, x + i, y + i);
    VECTOR sum =
        ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
    for (; i + LANES <= n; i += LANES)
        sum = TYPED(add_vector_term)(sum, term, x + i, y + i);
    for (; i < n; i++)
        ends += TYPED(scalar_term)(term, x + i, y + i);
    return TYPED(add_lanes)(sum) + ends;
}

REAL TYPED(plain_sum)(const REAL *x, size_t n)
{
    return TYPED(reduce)(VALUE, x, x, n);
}

REAL TYPED(plain_abs_sum)(const REAL *x, size_t n)
{
    return TYPED(reduce)(MAGNITUDE, x, x, n);
}

REAL TYPED(plain_dot)(const REAL *x, const REAL *y, size_t n)
{
    return TYPED(reduce)(PRODUCT, x, y, n);
}

REAL TYPED(plain_norm2)(const REAL *x, size_t n)
{
    return sqrt(TYPED(reduce)(PRODUCT, x, x, n));
}

INLINE void TYPED(sum_strip)(size_t vectors, const REAL *x, size_t rows, size_t stride, REAL *out)
{
    VECTOR sums[ACCUMULATORS] = {{0}};
    for (size_t i = 0; i < rows; i++)
        for (size_t k = 0; k < vectors; k++)
            sums[k] += *(const VECTOR *)(x + i * stride + k * LANES);
    for (size_t k = 0; k < vectors; k++)
        *(VECTOR *)(out + k * LANES) = sums[k];
}

/* Needs n >= LANES: the last vector overlaps the one before it. */
void TYPED(plain_sum_columns)(const REAL *x, size_t rows, size_t n, size_t stride, REAL *sums)
{
    size_t j = 0;
    for (; j + ACCUMULATORS * LANES <= n; j += ACCUMULATORS * LANES)
        TYPED(sum_strip)(ACCUMULATORS, x + j, rows, stride, sums + j);
    for (; j < n; j += LANES) {
        size_t start = j + LANES <= n ? j : n - LANES;
        TYPED(sum_strip)(1, x + start, rows, stride, sums + start);
    }
}

void TYPED(plain_prefix_sum)(REAL sum, const REAL *x, size_t n, REAL *sums)
{
    for (size_t i = 0; i < n; i++)
        sums[i] = sum += x[i];
}

#undef LANES
#undef VECTOR
#undef REAL
#undef TYPED
