#include "measure/drivers/registry.h"

/* Each row stands for the pw_NAME_driver that NAME.c defines. */
#define DRIVERS(ROW)                                                                               \
    ROW(service)                                                                                   \
    ROW(self_timed)                                                                                \
    ROW(command)                                                                                   \
    ROW(google)                                                                                    \
    ROW(nanobench)                                                                                 \
    ROW(catch2)                                                                                    \
    ROW(printed)                                                                                   \
    ROW(micro)

#define DECLARE(name) extern const struct pw_driver pw_##name##_driver;
#define LIST(name) &pw_##name##_driver,

DRIVERS(DECLARE)

const struct pw_driver *const *pw_drivers(void)
{
    static const struct pw_driver *const drivers[] = {DRIVERS(LIST) NULL};
    return drivers;
}
