#include "hostile.h"
#include "harness.h"

#include <fenv.h>

#ifdef __x86_64__
#include <fpu_control.h>
#include <pmmintrin.h>

static uint64_t read_control(void)
{
    fpu_control_t x87;
    _FPU_GETCW(x87);
    return (uint64_t)x87 << 32 | (_mm_getcsr() & ~(unsigned)_MM_EXCEPT_MASK);
}

static void lose_accuracy(void)
{
    fpu_control_t x87;
    _FPU_GETCW(x87);
    x87 &= (fpu_control_t)~_FPU_EXTENDED;
    _FPU_SETCW(x87);
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
}
#elif defined __aarch64__
#define read_control __builtin_aarch64_get_fpcr
#define lose_accuracy() __builtin_aarch64_set_fpcr(read_control() | 1U << 24)
#else
#define read_control() ((uint64_t)fegetround())
#define lose_accuracy() (void)0
#endif

/* MPI libraries do inexact arithmetic of their own, on times and sizes. */
enum { ERRORS = FE_ALL_EXCEPT & ~FE_INEXACT };

uint64_t hostile_enter(uint64_t *stream)
{
    static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    uint64_t choice = random_next(stream);
    fesetenv(FE_DFL_ENV);
    fesetround(roundings[choice & 3]);
    if (choice & 4)
        lose_accuracy();
    if (choice & 8)
        feenableexcept(ERRORS);
    return read_control();
}

void hostile_leave(uint64_t entered)
{
    uint64_t control = read_control();
    int raised = fetestexcept(ERRORS);
    fesetenv(FE_DFL_ENV);
    assert_int_equal(control, entered);
    assert_int_equal(raised, 0);
}
