/* Shields the arithmetic from the caller's rounding mode, flush-to-zero and traps, and the caller
 * from the exception flags of a failed attempt. Only the inexact flag may be left raised.
 *
 * Compilers move arithmetic across these writes, so work between the two calls must take its input
 * from memory and leave its result in memory. */
#ifndef SAMESUM_FPENV_H
#define SAMESUM_FPENV_H

static inline void fpenv_barrier(const void *data)
{
    __asm__ volatile("" : : "r"(data) : "memory");
}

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
#else
#include <fenv.h>

typedef fenv_t fpenv;

static inline fpenv fpenv_enter(const void *input)
{
    fpenv saved;
    fegetenv(&saved);
    fesetenv(FE_DFL_ENV);
    fpenv_barrier(input);
    return saved;
}

static inline void fpenv_leave(fpenv saved, const void *result)
{
    fpenv_barrier(result);
    fesetenv(&saved);
}
#endif

#endif
