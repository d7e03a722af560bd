#include "os/machine.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/files.h"
#include "util/text.h"

/* The value of the first line of the form `key <separator> value`, or NULL. */
static const char *field(struct pw_arena *arena, const char *text, const char *key, char separator)
{
    for (const char *line = text; line && *line; line += strcspn(line, "\n"), line += *line != 0) {
        if (!pw_text_starts(line, key))
            continue;
        const char *rest = line + strlen(key);
        rest += strspn(rest, " \t");
        if (*rest == separator)
            return pw_text_trim(arena, pw_arena_slice(arena, rest + 1, strcspn(rest + 1, "\n")));
    }
    return NULL;
}

/* Clouds give different generations one model name, so the family and model numbers count too. */
static const char *processor(struct pw_arena *arena, const char *info)
{
    const char *name = field(arena, info, "model name", ':');
    const char *family = field(arena, info, "cpu family", ':');
    const char *model = field(arena, info, "model", ':');
    const char *maker = field(arena, info, "CPU implementer", ':');
    const char *part = field(arena, info, "CPU part", ':');
    if (name && family && model)
        return pw_arena_printf(arena, "%s (family %s model %s)", name, family, model);
    if (maker && part)
        return pw_arena_printf(arena, "Arm (implementer %s part %s)", maker, part);
    return name ? name : "unknown processor";
}

struct pw_machine pw_machine_describe(struct pw_arena *arena)
{
    struct utsname system = {0};
    uname(&system);
    cpu_set_t allowed;
    const char *info = pw_file_text(arena, "/proc/cpuinfo");
    const char *flags = field(arena, info, "flags", ':');
    const char *os = field(arena, pw_file_text(arena, "/etc/os-release"), "PRETTY_NAME", '=');
    if (os && os[0] == '"')
        os = pw_arena_slice(arena, os + 1, strcspn(os + 1, "\""));

    struct pw_machine machine = {
        .cpu = processor(arena, info),
        .arch = pw_arena_copy(arena, system.machine),
        .cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                    ? CPU_COUNT(&allowed)
                    : (int)sysconf(_SC_NPROCESSORS_ONLN),
        .memory_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
        .os = os ? os : "Linux",
        .kernel = pw_arena_copy(arena, system.release),
        .host = pw_arena_copy(arena, system.nodename),
        .is_virtual =
            (flags && strstr(flags, "hypervisor")) || pw_path_exists("/sys/hypervisor/type"),
    };
    machine.name = pw_arena_printf(arena, "%s, %s, %d CPU%s", machine.cpu, machine.arch,
                                   machine.cpus, machine.cpus == 1 ? "" : "s");
    return machine;
}

/* The least that `read` finds in our control group and those above it. */
static double least_in_groups(double (*read)(struct pw_arena *arena, const char *folder))
{
    struct pw_arena *scratch = pw_arena_new();
    const char *groups = pw_file_text(scratch, "/proc/self/cgroup");
    const char *unified = groups ? strstr(groups, "0::/") : NULL;
    const char *folder =
        pw_arena_printf(scratch, "/sys/fs/cgroup%.*s",
                        unified ? (int)strcspn(unified + 3, "\n") : 0, unified ? unified + 3 : "");
    double least = HUGE_VAL;
    for (; pw_text_starts(folder, "/sys/fs/cgroup"); folder = pw_path_parent(scratch, folder))
        least = fmin(least, read(scratch, folder));
    pw_arena_free(scratch);
    return least;
}

/* A file that is missing, or says "max" or -1, sets no limit. */
static double limit_in(struct pw_arena *arena, const char *folder, const char *name, size_t word)
{
    const char *text = pw_file_text(arena, pw_path_join(arena, folder, name));
    struct pw_strings words =
        pw_strings_split(arena, text ? text : "", text ? strlen(text) : 0, ' ');
    double limit = word < words.count ? strtod(words.items[word], NULL) : 0;
    return limit > 0 ? limit : NAN;
}

static double read_quota(struct pw_arena *arena, const char *folder)
{
    return fmin(limit_in(arena, folder, "cpu.max", 0) / limit_in(arena, folder, "cpu.max", 1),
                limit_in(arena, folder, "cpu/cpu.cfs_quota_us", 0) /
                    limit_in(arena, folder, "cpu/cpu.cfs_period_us", 0));
}

static double read_memory(struct pw_arena *arena, const char *folder)
{
    return fmin(limit_in(arena, folder, "memory.max", 0),
                limit_in(arena, folder, "memory/memory.limit_in_bytes", 0));
}

double pw_machine_cpu_quota(void)
{
    return least_in_groups(read_quota);
}

double pw_machine_available_bytes(void)
{
    struct pw_arena *scratch = pw_arena_new();
    const char *info = pw_file_text(scratch, "/proc/meminfo");
    const char *line = info ? strstr(info, "MemAvailable:") : NULL;
    double bytes = line ? 1024 * strtod(strchr(line, ':') + 1, NULL) : HUGE_VAL;
    pw_arena_free(scratch);
    return fmin(bytes, least_in_groups(read_memory));
}

bool pw_machine_has_coarse_clocks(void)
{
    uint64_t latest_ns = pw_clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    unsigned steps = 0;
    for (unsigned i = 0; i < 8; i++) {
        for (uint64_t start_ns = pw_clock_now_ns(); pw_clock_since_ns(start_ns) < 10e3;)
            continue;
        uint64_t now_ns = pw_clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
        steps += now_ns > latest_ns;
        latest_ns = now_ns;
    }
    return steps < 6;
}
