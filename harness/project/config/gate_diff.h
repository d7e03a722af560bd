/*
 * gate_diff.h - how a change weakens the gate that judges it.
 *
 * The head's rules and entries serve both sides, so nothing else would show this.
 */
#ifndef PW_PROJECT_CONFIG_GATE_DIFF_H
#define PW_PROJECT_CONFIG_GATE_DIFF_H

#include "project/config/config.h"
#include "project/git/source.h"

/* `names` are the benchmarks, for which overrides may differ from the suite's rules. */
void pw_gate_diff_of_config(struct pw_arena *arena, struct pw_strings *warnings,
                            const struct pw_config *base, const struct pw_config *head,
                            const struct pw_strings *names);

/* `run_by_base` is the head's entries as the base ran them, with any moved program; or NULL. */
void pw_gate_diff_of_entries(struct pw_arena *arena, struct pw_strings *warnings,
                             const struct pw_config *base, const struct pw_config *head,
                             const struct pw_entry *run_by_base);

/* The base's version of the head's entry with that number, or NULL. */
const struct pw_entry *pw_gate_diff_older_entry(struct pw_arena *arena,
                                                const struct pw_config *base,
                                                const struct pw_config *head, size_t which);
/* A phrase for each key that changes how the entry runs. */
struct pw_strings pw_gate_diff_of_entry(struct pw_arena *arena, const struct pw_entry *base,
                                        const struct pw_entry *head);

/* Carried sources replace the base's, so a kernel that the head deleted runs on neither side. */
void pw_gate_diff_of_sources(struct pw_strings *warnings, const struct pw_source *base,
                             const struct pw_source *head, const struct pw_config *config);

#endif
