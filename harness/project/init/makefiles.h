/* makefiles.h - what make would build and run, read from the commands that `make -n` prints. */
#ifndef PW_PROJECT_INIT_MAKEFILES_H
#define PW_PROJECT_INIT_MAKEFILES_H

#include "project/init/inquiry.h"

struct pw_build_plan pw_makefiles_ask(const struct pw_inquiry *inquiry);

/* The same, after a configure script, which Autotools may have to write first. */
struct pw_build_plan pw_makefiles_configure(const struct pw_inquiry *inquiry);

#endif
