/* The real library on the real runtime, with no GPU in sight: an error, and never a number. */
#include "calls.h"
#include "mpi/driver.h"
#include "tests/core/support.h"

#include <cuda.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)CU_POINTER_ATTRIBUTE_CONTEXT == DRIVER_CONTEXT &&
                   (int)CU_POINTER_ATTRIBUTE_MEMORY_TYPE == DRIVER_MEMORY_TYPE &&
                   (int)CU_POINTER_ATTRIBUTE_IS_MANAGED == DRIVER_IS_MANAGED &&
                   (int)CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL == DRIVER_DEVICE &&
                   (int)CU_MEMORYTYPE_DEVICE == DRIVER_TYPE_DEVICE &&
                   sizeof(CUdeviceptr) == sizeof(uintptr_t),
               "the MPI layer's constants must be the toolkit's");

static void assert_no_device(samesum_cuda_status status)
{
    assert_int_equal(status, SAMESUM_CUDA_NO_DEVICE);
    assert_non_null(strstr(samesum_cuda_last_error(), "NVIDIA driver"));
}

static void every_call_fails(void **state)
{
    (void)state;
    static const enum oracle_job jobs[] = {ORACLE_SUM, ORACLE_DOT, ORACLE_NORM2};
    static const double x[] = {1, 2};
    samesum_cuda *gpu;
    assert_no_device(samesum_cuda_open(&gpu));
    print_message("%s\n", samesum_cuda_last_error());
    assert_null(gpu);
    for (size_t i = 0; i < 2 * LENGTH(jobs); i++) {
        struct terms terms = {jobs[i / 2], i % 2, x, x, LENGTH(x)};
        double result = 1;
        samesum_acc acc;
        samesum_acc_init(&acc);
        assert_no_device(gpu_reduce(gpu, terms, &result, NULL));
        assert_same_bits(result, NAN);
        assert_no_device(gpu_accumulate(gpu, terms, &acc, NULL));
    }
    samesum_cuda_close(gpu);
}

int main(void)
{
    setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_call_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
