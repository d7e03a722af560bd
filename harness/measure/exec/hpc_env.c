#include "measure/exec/hpc_env.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "os/process.h"
#include "os/spawn_request.h"
#include "util/text.h"

#define LIKWID_LIBRARY "perfward/likwid/libperfward-likwid.so.1"
#define MOST_SCRIPT_BYTES 65536

static bool mentions(const char *command, const char *const *words)
{
    for (; command && *words; words++)
        if (strstr(command, *words))
            return true;
    return false;
}

static bool starts_ranks(const struct pw_entry *entry)
{
    return mentions(entry->command, PW_WORDS("mpirun", "mpiexec", "srun ", "aprun ", "jsrun "));
}

static bool is_this_host(const char *name, size_t length)
{
    char own[HOST_NAME_MAX + 1] = "";
    gethostname(own, sizeof own - 1);
    for (const char *const *each = PW_WORDS("localhost", "127.0.0.1", own); *each; each++)
        if (strncmp(*each, name, length) == 0 && (!(*each)[length] || (*each)[length] == '.'))
            return true;
    return false;
}

/* A list such as a:2,b:2. */
static bool are_all_here(const char *hosts)
{
    bool here = true;
    for (const char *at = hosts; *at; at += strcspn(at, ","), at += *at == ',')
        here &= is_this_host(at, strcspn(at, ":,"));
    return here;
}

/* Which ranks are children of a daemon, and not of the command; or NULL if none is. */
static const char *ranks_elsewhere(const struct pw_entry *entry)
{
    if (!starts_ranks(entry))
        return NULL;
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_strings words =
        pw_strings_split(scratch, entry->command, strlen(entry->command), ' ');
    const char *which = NULL;
    PW_EACH(word, words.items, words.count) {
        const char *flag = *word + (pw_text_starts(*word, "--") ? 1 : 0);
        const char *name = pw_arena_slice(scratch, flag, strcspn(flag, "="));
        const char *value = strchr(flag, '=')                      ? strchr(flag, '=') + 1
                            : word + 1 < words.items + words.count ? word[1]
                                                                   : "";
        if (pw_text_equal(pw_path_name(*word), "srun") ||
            pw_text_equal(pw_path_name(*word), "jsrun"))
            which = "that the batch system starts";
        else if (!which &&
                 (pw_text_equal(name, "-hostfile") || pw_text_equal(name, "-machinefile") ||
                  ((pw_text_equal(name, "-host") || pw_text_equal(name, "-hosts") ||
                    pw_text_equal(name, "-H")) &&
                   !are_all_here(value))))
            which = "that run on other hosts";
    }
    pw_arena_free(scratch);
    return which;
}

bool pw_hpc_env_span_hosts(const struct pw_entry *entry)
{
    bool in_job = getenv("SLURM_JOB_ID") || getenv("PBS_JOBID") || getenv("LSB_JOBID");
    return entry->command && (in_job || ranks_elsewhere(entry));
}

static const char *assigned(const struct pw_strings *env, const char *name)
{
    for (size_t i = env->count; i-- > 0;)
        if (pw_text_starts(env->items[i], name) && env->items[i][strlen(name)] == '=')
            return env->items[i] + strlen(name) + 1;
    return NULL;
}

/* The value that the entry's process would have, or NULL. */
static const char *value_of(const struct pw_entry *entry, const char *name)
{
    return assigned(&entry->env, name) ? assigned(&entry->env, name) : getenv(name);
}

static void find_programs(struct pw_arena *arena, struct pw_strings *out, const char *folder,
                          const char *text, bool in_script)
{
    for (const char *at = text; *at;) {
        size_t length = strcspn(at, " \t\n;&|()<>'\"=");
        const char *word = pw_arena_slice(arena, at, length);
        const char *path = pw_path_join(arena, folder, word);
        at += length + (at[length] != '\0');
        if (!length || pw_path_is_folder(path))
            continue;
        if (!pw_path_exists(path) && !strchr(word, '/'))
            path = pw_process_find(arena, word, NULL);
        if (!path || access(path, X_OK) != 0 || pw_text_starts(path, "/bin/") ||
            pw_text_starts(path, "/usr/bin/"))
            continue;
        struct pw_buffer script = pw_buffer_new(arena);
        struct pw_error ignored;
        if (pw_file_read(&script, path, MOST_SCRIPT_BYTES, &ignored) != PW_OK ||
            !pw_text_starts(script.data, "#!"))
            pw_strings_add_once(arena, out, path);
        else if (!in_script)
            find_programs(arena, out, folder, script.data, true);
    }
}

struct pw_strings pw_hpc_env_programs(struct pw_arena *arena, const char *folder,
                                      const char *command)
{
    struct pw_strings programs = {0};
    find_programs(arena, &programs, folder, command, false);
    return programs;
}

static bool links_likwid(const struct pw_site *site, const struct pw_entry *entry)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_strings argv = {0};
    pw_strings_add(scratch, &argv, "ldd");
    if (entry->command)
        find_programs(scratch, &argv, site->folder, entry->command, false);
    const struct pw_spawn_request spawn = {argv.items, .folder = site->folder,
                                           .env = entry->env.items};
    struct pw_capture capture;
    struct pw_error ignored;
    bool links = argv.count > 1 &&
                 pw_process_run(scratch, &capture, spawn, true, 10e9, &ignored) == PW_OK &&
                 strstr(capture.output.data, "liblikwid.so");
    pw_arena_free(scratch);
    return links;
}

static void append(struct pw_arena *arena, struct pw_strings *env, const struct pw_entry *entry,
                   const char *name, const char *item)
{
    const char *others = assigned(env, name) ? assigned(env, name) : value_of(entry, name);
    pw_strings_add(
        arena, env,
        pw_arena_printf(arena, "%s=%s%s%s", name, others ? others : "", others ? ":" : "", item));
}

void pw_hpc_env_preload(struct pw_arena *arena, struct pw_strings *env,
                        const struct pw_entry *entry, const char *library)
{
    append(arena, env, entry, "LD_PRELOAD", library);
    append(arena, env, entry, "ASAN_OPTIONS", "verify_asan_link_order=0");
}

/* Ours then comes first, and takes the marker calls. All else still goes to the real library. */
static void preload_likwid(struct pw_sink *sink, enum pw_side side, struct pw_strings *env)
{
    struct pw_arena *arena = sink->arena;
    const char *library = pw_path_installed(arena, LIKWID_LIBRARY);
    if (!library || strpbrk(library, " :"))
        pw_sink_warn(sink, side,
                     "its LIKWID regions are not measured, since " LIKWID_LIBRARY
                     " is missing, or has a space or a colon in its path. Install perfward again");
    else
        pw_hpc_env_preload(arena, env, sink->job->entries[side], library);
}

struct pw_strings pw_hpc_env_of(struct pw_sink *sink, enum pw_side side)
{
    struct pw_arena *arena = sink->arena;
    const struct pw_entry *entry = sink->job->entries[side];
    struct pw_strings env = {0};
    if (links_likwid(pw_job_site(sink->job, side), entry))
        preload_likwid(sink, side, &env);
    if (ranks_elsewhere(entry))
        pw_sink_warn(
            sink, side,
            pw_arena_printf(arena,
                            "its own CPU time, memory and counters leave out ranks %s. Its "
                            "time and its regions cover them",
                            ranks_elsewhere(entry)));
    if (!sink->job->rules.cpus)
        return env;
    /* Open MPI would bind ranks to CPUs of its own choosing. */
    if (!value_of(entry, "OMPI_MCA_hwloc_base_binding_policy"))
        pw_strings_add(arena, &env, "OMPI_MCA_hwloc_base_binding_policy=none");
    /* The first thread of every rank would take the same place. */
    if (!starts_ranks(entry) && !value_of(entry, "OMP_PROC_BIND") && !value_of(entry, "OMP_PLACES"))
        pw_strings_extend(arena, &env, PW_WORDS("OMP_PROC_BIND=close", "OMP_PLACES=threads"));
    return env;
}
