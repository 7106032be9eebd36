/* What the tests of the core share: seeded data, every kernel set, and comparison with MPFR. */
#ifndef CORE_SUPPORT_H
#define CORE_SUPPORT_H

#include "oracle/oracle.h"

#include <samesum.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>

#include <cmocka.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* Spans several blocks of every kernel, and ends in a partial vector. */
enum { LONGEST = 6500 };

/* Prints the seed, which the variable SAMESUM_TEST_SEED replaces. */
void seed_random_bits(void);

/* Runs the tests once for each kernel set that this CPU has, from the same seed. */
int run_under_every_kernel_set(const struct CMUnitTest *tests, size_t count);

uint64_t random_bits(void);
int random_between(int lowest, int highest);
/* Either sign, `precision` random bits, and an exponent from lowest to highest. */
double random_value(int precision, int lowest, int highest);
/* Shuffles x, and y in the same way if it is not NULL. */
void shuffle(double *x, double *y, size_t n);

#define assert_same_bits(actual, expected) check_bits(actual, expected, __FILE__, __LINE__)
void check_bits(double actual, double expected, const char *file, int line);

double library_f64(enum oracle_job job, const double *x, const double *y, size_t n);
float library_f32(enum oracle_job job, const float *x, const float *y, size_t n);

/* Checks a job against MPFR through its own function and through accumulators, and returns the
 * result. check_f32 first narrows the values. */
double check_f64(enum oracle_job job, const double *x, const double *y, size_t n);
float check_f32(enum oracle_job job, const double *x, const double *y, size_t n);
float check_floats(enum oracle_job job, const float *x, const float *y, size_t n);

/* Whether the fast path settles the job by itself. */
bool fast_path_settles(enum oracle_job job, bool f32, const void *x, const void *y, size_t n);

#endif
