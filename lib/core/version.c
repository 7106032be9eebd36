#include <samesum.h>

const char *samesum_version(void)
{
    return PACKAGE_VERSION;
}
