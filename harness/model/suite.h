/* suite.h - what to measure and where: the plain data that a project hands to the measuring. */
#ifndef PW_MODEL_SUITE_H
#define PW_MODEL_SUITE_H

#include <stdbool.h>

#include "util/index.h"

/* The steps around a server. All but the load may be NULL. */
struct pw_service {
    const char *ready; /* a command or an http:// address, tried until it succeeds */
    const char *reset; /* once it is ready */
    const char *load;
    const char *stop;
};

/* One item of the config's `benchmarks`: a program full of kernels, a command, or a service. */
struct pw_entry {
    const char *name; /* a command's name, or a prefix for a program's benchmarks (or NULL) */
    struct pw_strings env;
    const char *interleave; /* auto, slices or whole; or NULL */

    const char *pattern; /* where the timings are in what it prints; or NULL */

    const char *exe;
    struct pw_strings args;

    const char *command;
    const char
        *results;      /* the file in which it reports benchmarks of its own, or - for its output */
    const char *shell; /* NULL uses /bin/sh if the command needs one; "none" never does */
    const char *setup; /* once, before the first run */
    const char *prepare; /* before each run */
    const char *cleanup; /* once, after the last run */
    const char *input;   /* a file for its standard input, or NULL */
    const char *output;  /* pipe, which NULL also means; null; or a file */
    int expect_status;

    struct pw_service service; /* with a load, `command` starts a server */
};

/* What to call the entry as a whole. */
static inline const char *pw_entry_label(const struct pw_entry *entry)
{
    if (entry->name)
        return entry->name;
    return entry->exe ? entry->exe : entry->command;
}

/* An executable or shared library of which the build made several layouts. */
struct pw_linked {
    const char *path;
    const char *variants; /* a folder with a file for each layout, named 0, 1, 2 ... */
    const char *original; /* a copy of what the build left at `path` */
    bool shared;
};

/* Wall time spent on getting the sites ready. Sites that were built together share one. */
struct pw_site_times {
    double checkout_ns; /* all that is not the build command or the layouts */
    double build_ns;
    double link_ns; /* of layouts. It grows during the measuring, and is no part of it */
};

/* What a side has done outside its checkout, where the other may meet it. */
struct pw_site_outside {
    struct pw_index built; /* the files that its build wrote */
    double
        set_up_ns; /* when its last setup step began, since 1970; or 0 if a prepare step follows */
};

/* Where one side runs. */
struct pw_site {
    const char *folder;
    const char *repository;          /* the user's working tree, if `folder` is a checkout of it */
    struct pw_strings shared;        /* folders in that which hold nothing of the project's */
    struct pw_site_outside *outside; /* NULL without a repository */
    const char *records;             /* a folder for what benchmarks used; NULL likewise */
    bool built;                      /* by a build line */
    const struct pw_entry *entries;  /* both sides have the same number, in the same order */
    size_t entry_count;
    struct pw_linked *linked;
    size_t linked_count;
    unsigned layouts;              /* how many variants each of `linked` has */
    const char *layout_not_varied; /* why a program here would have none */
    const char *build_flags;       /* as a run records them */
    struct pw_site_times *times;   /* NULL where perfward built nothing */
    unsigned jobs;                 /* how many links may run at once */
    /*
     * Fills `linked->variants`, unless that has been done, and gives NULL; or else the reason why
     * it cannot. Any thread may call it.
     */
    const char *(*link_layouts)(const struct pw_site *site, const struct pw_linked *linked);
};

#endif
