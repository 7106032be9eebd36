/* The GPU against MPFR and the CPU, under several launch shapes. Built twice: on the real runtime,
 * and with ON_HOST on the stand-in. */
#include "calls.h"
#include "cuda/handle.h"
#include "formats/reader.h"
#include "tests/core/support.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_SKIP = 77 };

#ifdef ON_HOST
enum { MOST_TERMS = 50000, RANDOM_ROUNDS = 1 };
#else
enum { MOST_TERMS = 5000000, RANDOM_ROUNDS = 4 };
#endif

static struct shape_under_test {
    int blocks, threads;
    size_t exact_launch; /* if not 0, so that short arrays take several launches too */
    samesum_cuda *gpu;
} shapes[] = {
    {0, 0, 0, NULL},  {1, 1, 0, NULL},    {3, 7, 1001, NULL},
    {9, 96, 0, NULL}, {2, 1024, 0, NULL}, {300, 2, 0, NULL},
};

static cudaStream_t stream;
static double x[MOST_TERMS], y[MOST_TERMS];

/* The counts of terms and of zeros too, which show only when terms are removed later. */
static void assert_same_contents(samesum_acc actual, samesum_acc expected)
{
    samesum_private_exact_carry(actual.private_words, ACC_LAYOUT);
    samesum_private_exact_carry(expected.private_words, ACC_LAYOUT);
    assert_memory_equal(&actual, &expected, sizeof actual);
}

static void check_shapes(struct terms terms, double expected, const samesum_acc *on_cpu)
{
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        double result;
        samesum_acc acc;
        samesum_acc_init(&acc);
        if (gpu_reduce(shapes[i].gpu, terms, &result, stream) != SAMESUM_CUDA_SUCCESS ||
            gpu_accumulate(shapes[i].gpu, terms, &acc, stream) != SAMESUM_CUDA_SUCCESS)
            fail_msg("%s", samesum_cuda_last_error());
        assert_same_bits(result, expected);
        assert_same_contents(acc, *on_cpu);
    }
}

/* Checks the job on x and y, narrowed if f32, and returns its result. */
static double check(enum oracle_job job, bool f32, size_t n)
{
    static float narrow_x[MOST_TERMS], narrow_y[MOST_TERMS];
    for (size_t i = 0; f32 && i < n; i++) {
        narrow_x[i] = (float)x[i];
        narrow_y[i] = (float)y[i];
    }
    const void *host_x = f32 ? (void *)narrow_x : x, *host_y = f32 ? (void *)narrow_y : y;
    double expected = f32 ? oracle_f32(job, host_x, host_y, n) : oracle_f64(job, x, y, n);
    assert_same_bits(f32 ? library_f32(job, host_x, host_y, n) : library_f64(job, x, y, n),
                     expected);
    samesum_acc on_cpu;
    samesum_acc_init(&on_cpu);
    samesum_private_acc_add_job(
        &on_cpu, job == ORACLE_SUM ? (f32 ? SUM_F32 : SUM_F64) : (f32 ? DOT_F32 : DOT_F64), host_x,
        job == ORACLE_DOT ? host_y : host_x, n);

    size_t bytes = n * (f32 ? sizeof(float) : sizeof(double));
    void *device_x = upload(host_x, bytes, stream), *device_y = upload(host_y, bytes, stream);
    check_shapes((struct terms){job, f32, device_x, device_y, n}, expected, &on_cpu);
    cudaFree(device_x);
    cudaFree(device_y);
    return expected;
}

static void check_every_job(size_t n)
{
    static const enum oracle_job jobs[] = {ORACLE_SUM, ORACLE_DOT, ORACLE_NORM2};
    for (size_t i = 0; i < 2 * LENGTH(jobs); i++)
        check(jobs[i / 2], i % 2, n);
}

/* Appends `pairs` pairs that cancel, and shuffles. */
static size_t bury(size_t n, size_t pairs, int lowest, int highest)
{
    for (; pairs > 0; pairs--, n += 2) {
        x[n] = random_value(DBL_MANT_DIG, lowest, highest);
        x[n + 1] = -x[n];
        y[n] = y[n + 1] = random_value(DBL_MANT_DIG, -1, 0);
    }
    shuffle(x, y, n);
    return n;
}

static void random_data(void **state)
{
    (void)state;
    static const struct {
        int precision, lowest, highest;
    } kinds[] = {{53, -3, 0},      {3, 0, 60},       {53, -25, 25},      {53, -450, 450},
                 {24, -149, -120}, {53, -545, -530}, {53, -1074, -1020}, {53, -1074, 1023}};
    for (size_t i = 0; i < RANDOM_ROUNDS * LENGTH(kinds); i++) {
        size_t kind = i % LENGTH(kinds);
        for (size_t most = kind == 0 ? MOST_TERMS : MOST_TERMS / 20; most > 0; most /= 20) {
            size_t n = most - random_bits() % (most / 4 + 1);
            for (size_t k = 0; k < n; k++) {
                x[k] = random_value(kinds[kind].precision, kinds[kind].lowest, kinds[kind].highest);
                y[k] = random_value(kinds[kind].precision, kinds[kind].lowest, kinds[kind].highest);
            }
            check_every_job(n);
        }
    }
}

/* From sums that the radius easily settles to ones that it cannot: too small a radius shows
 * between.
 */
static void growing_cancellation(void **state)
{
    (void)state;
    for (int lost_bits = 30; lost_bits < 90; lost_bits++) {
        x[0] = random_value(DBL_MANT_DIG, 0, 0);
        y[0] = random_value(DBL_MANT_DIG, 0, 0);
        size_t n = bury(1, 150, lost_bits - 60, lost_bits);
        check(ORACLE_SUM, false, n);
        check(ORACLE_DOT, false, n);
        check(lost_bits % 2 ? ORACLE_SUM : ORACLE_DOT, true, n);
    }
}

static void edge_values(void **state)
{
    (void)state;
    static const double values[] = {0, -0.0, 0x1p-538, DBL_TRUE_MIN, DBL_MAX, -INFINITY, NAN};
    check_every_job(0);
    for (size_t i = 0; i < LENGTH(values) * LENGTH(values); i++) {
        size_t n = 120 + i;
        for (size_t k = 0; k < n; k++) {
            x[k] = values[i / LENGTH(values)];
            y[k] = i % 2 ? fabs(x[k]) : 1;
        }
        x[random_bits() % n] = values[i % LENGTH(values)];
        check_every_job(n);
    }
}

static void enter_cases(void)
{
    const char *folder = getenv("SAMESUM_CASES");
    if (folder && chdir(folder) == 0)
        return;
    print_message("SAMESUM_CASES names no folder of public test data\n");
    skip();
}

/* Lines of "name | expected | terms". */
static void check_case_file(const char *name, enum oracle_job job, bool f32)
{
    FILE *file = fopen(name, "r");
    assert_non_null(file);
    char *line = NULL;
    size_t capacity = 0, lines = 0;
    for (; getline(&line, &capacity, file) > 0; lines++) {
        char *text = strchr(line, '|'), *end;
        assert_non_null(text);
        double expected = strtod(text + 1, NULL);
        size_t n = 0;
        for (text = strrchr(line, '|') + 1; x[n] = strtod(text, &end), end != text; text = end)
            y[n++] = job == ORACLE_DOT ? strtod(end, &end) : 1;
        assert_same_bits(check(job, f32, n), expected);
        check(job, f32, bury(n, 100, -100, 100));
    }
    assert_true(lines > 0);
    free(line);
    fclose(file);
}

static void published_cases(void **state)
{
    (void)state;
    enter_cases();
    check_case_file("sums.txt", ORACLE_SUM, false);
    check_case_file("reports.txt", ORACLE_SUM, false);
    check_case_file("sums32.txt", ORACLE_SUM, true);
    check_case_file("dots.txt", ORACLE_DOT, false);

    glob_t files;
    assert_int_equal(glob("{mtx/*.mtx,nist/[A-Z]*.txt}", GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        static struct reader reader;
        assert_true(reader_open(&reader, files.gl_pathv[i]));
        for (size_t n; (n = reader_values(&reader, x, MOST_TERMS)) > 0;) {
            check(ORACLE_SUM, false, n);
            check(ORACLE_NORM2, false, n);
        }
        assert_null(reader_error(&reader));
        reader_close(&reader);
    }
    globfree(&files);
}

int main(void)
{
    for (struct shape_under_test *shape = shapes; shape < shapes + LENGTH(shapes); shape++) {
        samesum_cuda_status status =
            samesum_cuda_open_shaped(&shape->gpu, shape->blocks, shape->threads);
        if (status != SAMESUM_CUDA_SUCCESS) {
            printf("cannot test on a GPU: %s\n", samesum_cuda_last_error());
            return status == SAMESUM_CUDA_NO_DEVICE ? EXIT_SKIP : EXIT_FAILURE;
        }
        if (shape->exact_launch)
            shape->gpu->exact_launch = shape->exact_launch;
    }
    if (cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) != cudaSuccess)
        return EXIT_FAILURE;
    seed_random_bits();
    const struct CMUnitTest tests[] = {cmocka_unit_test(edge_values), cmocka_unit_test(random_data),
                                       cmocka_unit_test(growing_cancellation),
                                       cmocka_unit_test(published_cases)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cudaStreamDestroy(stream);
    for (size_t i = 0; i < LENGTH(shapes); i++)
        samesum_cuda_close(shapes[i].gpu);
    return failures > 0;
}
