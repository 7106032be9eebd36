#include "simd/avx512.h"

#define KERNEL_SET ssum_avx512_kernels
#include "table.h"
