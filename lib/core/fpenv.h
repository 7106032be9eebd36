/* Shields the arithmetic from the caller's rounding mode, flush-to-zero and traps, and the caller
 * from the exception flags of a failed attempt. Only the inexact flag may be left raised.
 *
 * Compilers move arithmetic across these writes, so work between the two calls must take its input
 * from memory and leave its result in memory. */
#ifndef SAMESUM_FPENV_H
#define SAMESUM_FPENV_H

#include <fenv.h>

static inline void fpenv_barrier(const void *data)
{
    __asm__ volatile("" : : "r"(data) : "memory");
}

/* For any type, long double included. */
static inline fenv_t fpenv_enter_wide(const void *input)
{
    fenv_t saved;
    fegetenv(&saved);
    fesetenv(FE_DFL_ENV);
    fpenv_barrier(input);
    return saved;
}

static inline void fpenv_leave_wide(fenv_t saved, const void *result)
{
    fpenv_barrier(result);
    fesetenv(&saved);
}

/* For float and double. */
#ifdef __x86_64__
#include <xmmintrin.h>

typedef unsigned fpenv;

/* Reading MXCSR is much cheaper than writing it, and most calls need no write. */
static inline fpenv fpenv_enter(const void *input)
{
    fpenv saved = _mm_getcsr();
    if (__builtin_expect((saved & ~(unsigned)_MM_EXCEPT_MASK) != _MM_MASK_MASK, 0))
        _mm_setcsr(_MM_MASK_MASK);
    fpenv_barrier(input);
    return saved;
}

static inline void fpenv_leave(fpenv saved, const void *result)
{
    fpenv_barrier(result);
    if (__builtin_expect((_mm_getcsr() | _MM_EXCEPT_INEXACT) != (saved | _MM_EXCEPT_INEXACT), 0))
        _mm_setcsr(saved);
}
#elif defined(__aarch64__)
#include <stdint.h>

typedef struct {
    uint64_t control, status;
} fpenv;

/* The default FPCR is zero, and writing either register may stall the pipeline. */
static inline fpenv fpenv_enter(const void *input)
{
    fpenv saved;
    __asm__ volatile("mrs %0, fpcr; mrs %1, fpsr" : "=r"(saved.control), "=r"(saved.status));
    if (__builtin_expect(saved.control != 0, 0))
        __asm__ volatile("msr fpcr, xzr");
    fpenv_barrier(input);
    return saved;
}

static inline void fpenv_leave(fpenv saved, const void *result)
{
    uint64_t status;
    fpenv_barrier(result);
    __asm__ volatile("mrs %0, fpsr" : "=r"(status));
    if (__builtin_expect(saved.control != 0 || (status ^ saved.status) & ~(uint64_t)FE_INEXACT, 0))
        __asm__ volatile("msr fpsr, %0; msr fpcr, %1" : : "r"(saved.status), "r"(saved.control));
}
#else
typedef fenv_t fpenv;
#define fpenv_enter fpenv_enter_wide
#define fpenv_leave fpenv_leave_wide
#endif

#endif
