/* The library reads SAMESUM_THREADS as it is loaded, and leaves no thread to outlive it. */
#include <dlfcn.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static const char library_path[] = "lib/.libs/libsamesum.so";

static void threads_end_before_the_library_is_unloaded(void **state)
{
    (void)state;
    enum { TERMS = 1 << 20 };
    static double x[TERMS];
    x[0] = 1;
    x[TERMS - 1] = 2;
    setenv("SAMESUM_THREADS", "3", 1);
    for (int round = 0; round < 3; round++) {
        void *library = dlopen(library_path, RTLD_NOW);
        assert_non_null(library);
        int (*get_threads)(void);
        double (*sum)(const double *, size_t);
        *(void **)&get_threads = dlsym(library, "samesum_get_threads");
        *(void **)&sum = dlsym(library, "samesum_sum_f64");
        assert_int_equal(get_threads(), 3);
        assert_true(sum(x, TERMS) == 3);
        assert_int_equal(dlclose(library), 0);
        assert_null(dlopen(library_path, RTLD_NOW | RTLD_NOLOAD));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_end_before_the_library_is_unloaded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
