#include "dispatch.h"
#include "setting.h"

const struct kernel_set *ssum_kernels = &ssum_scalar_kernels;

const struct kernel_set *ssum_available_kernels(size_t index)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") && index-- == 0)
        return &ssum_avx512_kernels;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && index-- == 0)
        return &ssum_avx2_kernels;
    if (index-- == 0)
        return &ssum_sse2_kernels;
#elif defined(__aarch64__)
    if (index-- == 0)
        return &ssum_neon_kernels;
#endif
    return index == 0 ? &ssum_scalar_kernels : NULL;
}

const char *samesum_isa_available(size_t index)
{
    const struct kernel_set *set = ssum_available_kernels(index);
    return set ? set->name : NULL;
}

const char *samesum_isa(void)
{
    return ssum_kernels->name;
}

static __attribute__((constructor)) void choose_kernels(void)
{
    ssum_kernels = ssum_available_kernels(
        samesum_private_setting_choice("SAMESUM_ISA", samesum_isa_available));
}
