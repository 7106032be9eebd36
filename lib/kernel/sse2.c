#include "simd/sse2.h"

#define KERNEL_SET ssum_sse2_kernels
#include "table.h"
