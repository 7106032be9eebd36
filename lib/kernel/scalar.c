#include "simd/scalar.h"

#define KERNEL_SET ssum_scalar_kernels
#include "table.h"
