#ifndef TESTS_FORMATS_FUZZ_H
#define TESTS_FORMATS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* libFuzzer's entry point. The first byte picks the options, and the others are a file. Aborts if
 * the reader contradicts itself or strtod. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
