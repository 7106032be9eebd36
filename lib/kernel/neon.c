#include "simd/neon.h"

#define KERNEL_SET ssum_neon_kernels
#include "table.h"
