/* config.h - perfward.json. docs/config.md describes every key. */
#ifndef PW_PROJECT_CONFIG_CONFIG_H
#define PW_PROJECT_CONFIG_CONFIG_H

#include "model/renames.h"
#include "model/settings.h"
#include "model/suite.h"

#define PW_CONFIG_NAME "perfward.json"
/* What `init` writes where it found no value. A config that still has one is refused. */
#define PW_CONFIG_BLANK "<fill in>"
#define PW_CONFIG_MOST_BYTES (4U << 20U)

/* What becomes of the last build's files when a checkout moves to other sources. */
enum pw_rebuild {
    PW_REBUILD_CLEAN,
    PW_REBUILD_INCREMENTAL
};

struct pw_config {
    const char *build; /* or NULL */
    enum pw_rebuild rebuild;
    struct pw_entry *entries;
    size_t entry_count;
    struct pw_strings carry;
    struct pw_strings link;
    const char *baseline; /* or NULL */
    struct pw_renames renames;
    struct pw_settings settings; /* the overrides come last */
};

/* The entry's program: its "exe", or its command's first word. */
const char *pw_entry_program(struct pw_arena *arena, const struct pw_entry *entry);

/* `name` is for messages. */
enum pw_status pw_config_parse(struct pw_arena *arena, struct pw_config *out, const char *name,
                               const char *bytes, size_t length, struct pw_error *err);
enum pw_status pw_config_load(struct pw_arena *arena, struct pw_config *out, const char *path,
                              struct pw_error *err);

#endif
