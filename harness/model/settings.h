/*
 * settings.h - how to measure and judge: the defaults, then the config, then the flags.
 *
 * Each setting has one name, which is its flag, its config key and its name in the database, and
 * is read from text by pw_settings_set() wherever it came from.
 */
#ifndef PW_MODEL_SETTINGS_H
#define PW_MODEL_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

#include "model/suite.h"
#include "util/error.h"

#define PW_DEFAULT_BUDGET_NS 3e9
#define PW_MOST_LAYOUTS 32

/* How two unmodified programs share the machine. */
enum pw_interleave {
    PW_INTERLEAVE_AUTO,
    PW_INTERLEAVE_SLICES,
    PW_INTERLEAVE_WHOLE,
};

struct pw_gate {
    const char *metric;
    double threshold; /* negative for the benchmark's own */
};

/* One assignment. */
struct pw_setting {
    const char *glob; /* the benchmarks that it is for, or NULL for all */
    const char *name;
    const char *value; /* a list is separated by commas */
    bool from_flag;    /* not stored: it matters only while measuring */
};

/* Assignments in order: a later one wins. */
struct pw_settings {
    struct pw_setting *items;
    size_t count;
};

/* The settings in force. */
struct pw_rules {
    double threshold;
    double alpha;
    double precision; /* unless 0, stop once the 95% interval is this close, and not at a verdict */
    double drift;     /* how far two separate runs' times may differ, 19 times in 20 */
    struct pw_gate *gates;
    size_t gate_count;
    bool gates_chosen; /* by the user. If not, a benchmark that has no time gates on its first
                          metric */
    struct pw_strings metrics; /* empty for the default counters */
    struct pw_strings groups;
    struct pw_strings regions; /* globs; none chooses all */
    struct pw_strings gated_regions;
    bool gates_as_region; /* if this is a region, it gates */
    const char *cpus;     /* a list such as 0-3,8; or NULL */
    double budget_ns;     /* these three are 0 unless the user chose them */
    double suite_budget_ns;
    double timeout_ns;
    unsigned layouts;
    unsigned jobs;                 /* 0 for as many as there are idle CPUs */
    enum pw_interleave interleave; /* pw_settings_interleave() also heeds the entry */
    uint64_t seed;
    bool early_stop;
    bool measure_identical;
    bool strict;
    bool explain;
    bool comment_on_changes; /* and not always */
};

enum pw_setting_kind {
    PW_SETTING_TEXT,
    PW_SETTING_LIST,
    PW_SETTING_COUNT,
    PW_SETTING_SWITCH,
};

struct pw_setting_type {
    const char *name;
    enum pw_setting_kind kind;
    bool overridable; /* may differ between benchmarks */
    const char *expected;
    bool (*parse)(struct pw_arena *arena, struct pw_rules *rules, const char *value);
};

/* Ends with an entry that has no name. */
const struct pw_setting_type *pw_settings_types(void);
const struct pw_setting_type *pw_settings_type(const char *name);

/* Checks an assignment and appends it. The message says what was expected. */
enum pw_status pw_settings_set(struct pw_arena *arena, struct pw_settings *settings,
                               struct pw_setting setting, struct pw_error *err);
/* The same for a value that is known to be good, and for all benchmarks. */
void pw_settings_add(struct pw_arena *arena, struct pw_settings *settings, const char *name,
                     const char *value);
void pw_settings_extend(struct pw_arena *arena, struct pw_settings *settings,
                        const struct pw_settings *later);

/* The rules for one benchmark, or for the suite if `benchmark` is NULL. */
struct pw_rules pw_settings_resolve(struct pw_arena *arena, const struct pw_settings *settings,
                                    const char *benchmark);

/* For a region, which has its benchmark's overrides too. With no region, it is the same. */
struct pw_rules pw_settings_resolve_region(struct pw_arena *arena,
                                           const struct pw_settings *settings,
                                           const char *benchmark, const char *region);
/* A flag beats an override, which beats the entry's key, which beats the top-level key. */
enum pw_interleave pw_settings_interleave(struct pw_arena *arena,
                                          const struct pw_settings *settings,
                                          const struct pw_entry *entry, const char *benchmark);
/* Whether it is a gate in an override that names regions. */
bool pw_setting_gates_regions(const struct pw_setting *setting);

/* The gate on a metric, or NULL. */
const struct pw_gate *pw_rules_gate(const struct pw_rules *rules, const char *metric);
double pw_rules_threshold(const struct pw_rules *rules, const char *metric);

#endif
