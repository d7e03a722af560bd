/* procfs.h - what /proc tells of a live process. Of one that has gone, each answer is empty. */
#ifndef PW_MEASURE_FOOTPRINT_PROCFS_H
#define PW_MEASURE_FOOTPRINT_PROCFS_H

#include <stdint.h>
#include <sys/types.h>

#include "util/strings.h"

const char *pw_procfs_executable(struct pw_arena *arena, pid_t thread);
struct pw_strings pw_procfs_words(struct pw_arena *arena, pid_t thread);
/* The files and folders that its arguments name, such as a script. */
struct pw_strings pw_procfs_arguments(struct pw_arena *arena, pid_t thread);

struct pw_code_mapping {
    uint64_t start, size;
    uint64_t offset; /* in the file */
    const char *path;
};

struct pw_code_mappings {
    struct pw_code_mapping *items;
    size_t count;
};

/* The files that it has mapped as code: where they lie, or only their paths. */
struct pw_code_mappings pw_procfs_code(struct pw_arena *arena, pid_t thread);
struct pw_strings pw_procfs_images(struct pw_arena *arena, pid_t thread);
/* A number in its status, such as "PPid"; or 0. */
pid_t pw_procfs_status(struct pw_arena *arena, pid_t thread, const char *field);
/* The inode of the unnamed pipe that is this descriptor of it, or 0. */
ino_t pw_procfs_pipe(pid_t thread, int descriptor);

/*
 * The folder, the images and the file arguments of each process that listens at an address. That is
 * a port; or else a socket's resolved path, or its abstract name after an @.
 */
struct pw_strings pw_procfs_server_files(struct pw_arena *arena, unsigned port, const char *name);

#endif
