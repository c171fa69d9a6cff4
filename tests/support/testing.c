#include "support/testing.h"

#include <sys/stat.h>

void require_shared(void)
{
    struct stat folder;
    if (stat(LOPE_SHARED_DIR, &folder) == 0)
        return;
    print_message("skipped: the sample models are not in %s\n", LOPE_SHARED_DIR);
    skip();
}
