/* Memory that stands in for a GPU's: the host faults on it, and so does a read past its end. */
#ifndef TESTS_DEVICE_MEMORY_H
#define TESTS_DEVICE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* None of these locks. */
void *device_allocate(size_t bytes);
void device_free(void *memory);
bool device_holds(const void *address);

/* While the "GPU" is at work, all of its memory is within reach. */
void device_set_working(bool working);

#endif
