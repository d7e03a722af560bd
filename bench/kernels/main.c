#include <perfward.h>

PW_MAIN()
