#include "simd/avx2.h"

#define KERNEL_SET ssum_avx2_kernels
#include "table.h"
