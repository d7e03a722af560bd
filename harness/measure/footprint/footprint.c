#include "measure/footprint/footprint.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/ipc.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "measure/footprint/calls.h"
#include "measure/footprint/pipelines.h"
#include "measure/footprint/procfs.h"
#include "measure/footprint/syscall_watch.h"
#include "measure/job/failure.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/process.h"
#include "os/spawn_request.h"
#include "util/text.h"

/* Past this many files, a program is taken to touch anything. */
#define MOST_PATHS 200000

struct taking {
    struct pw_arena *arena;
    struct pw_footprint *footprint;
    const char *own_folder;
    pw_footprint_run *run;
    void *context;
    struct pw_error *err;
    enum pw_status status;
    const char *own_words;
    const struct pw_coverage_request *covering; /* or NULL */
    struct pw_covering *breakpoints;
    struct pw_arena *memory; /* for these two, during one run */
    struct pw_index seen;
    struct pw_pipelines pipelines;
};

static bool is_new(struct taking *taking, const char *key)
{
    size_t known = taking->seen.keys.count;
    return pw_index_add(taking->memory, &taking->seen, key) == known;
}

static void note(const char **reason, const char *text)
{
    *reason = *reason ? *reason : text;
}

/* As we can reach it. */
static const char *of_descriptor(struct pw_arena *arena, const struct pw_syscall *call,
                                 int descriptor)
{
    return descriptor == AT_FDCWD
               ? pw_arena_printf(arena, "/proc/%d/cwd", call->thread)
               : pw_arena_printf(arena, "/proc/%d/fd/%d", call->thread, descriptor);
}

/* The file that a call names, as we can reach it. NULL if the program's memory cannot be read. */
static const char *path_in(struct pw_arena *arena, const struct pw_syscall *call, int argument,
                           bool at)
{
    char text[PATH_MAX] = "";
    if (!pw_syscall_read(call, call->arguments[argument - 1], text, sizeof text - 1))
        return NULL;
    if (pw_text_starts(text, "/proc/self/cwd/") || pw_text_equal(text, "/proc/self/exe"))
        return pw_arena_printf(arena, "/proc/%d%s", call->thread, text + strlen("/proc/self"));
    /* These name the process's own descriptors and files, which would be ours here. */
    for (const char *const *own =
             PW_WORDS("/proc/self", "/proc/thread-self", "/dev/fd/", "/dev/std");
         *own; own++)
        if (pw_text_starts(text, *own))
            return "/dev/null";
    const char *start =
        of_descriptor(arena, call, at ? (int)call->arguments[argument - 2] : AT_FDCWD);
    return *text ? pw_path_join(arena, start, pw_arena_copy(arena, text)) : start;
}

/* The file itself need not exist. */
static const char *resolved(struct pw_arena *arena, const char *path)
{
    const char *real = path ? pw_path_resolve(arena, path) : NULL;
    const char *missing = "";
    for (const char *rest = path; path && !real && strrchr(rest, '/') > rest;) {
        missing = pw_arena_printf(arena, "/%s%s", pw_path_name(rest), missing);
        rest = pw_path_parent(arena, rest);
        real = pw_path_resolve(arena, rest);
    }
    return real ? pw_arena_printf(arena, "%s%s", real, missing) : path;
}

static bool is_harmless_device(const char *path)
{
    for (const char *const *name = PW_WORDS("null", "zero", "full", "random", "urandom", "tty");
         *name; name++)
        if (pw_text_equal(pw_path_below("/dev", path), *name))
            return true;
    return false;
}

static bool has(const struct pw_index *paths, const char *path)
{
    return pw_index_find(paths, path) != PW_INDEX_NONE;
}

/* `flags` are those with which it is opened, or that would allow as much. */
static void add_path(struct taking *taking, const char *path, uint64_t flags)
{
    struct pw_footprint *footprint = taking->footprint;
    bool writes = (flags & O_ACCMODE) != O_RDONLY || flags & (O_CREAT | O_TRUNC);
    /* An unnamed file is nobody else's. */
    if ((flags & O_TMPFILE) == O_TMPFILE)
        return;
    if (flags & (O_DIRECT | O_DSYNC))
        note(&footprint->waits, "it waits for the disk");
    if (!path || footprint->read.keys.count + footprint->written.keys.count +
                         footprint->examined.keys.count >
                     MOST_PATHS) {
        note(&footprint->unknown,
             path ? "it uses too many files to follow" : "the files that it uses cannot be seen");
        return;
    }
    if (is_harmless_device(path) || pw_path_below(taking->own_folder, path))
        return;
    if (flags & O_PATH) {
        pw_index_add(taking->arena, &footprint->examined, path);
        return;
    }
    struct stat info = {0};
    bool exists = stat(path, &info) == 0;
    if (exists && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode))
        note(&footprint->shares, pw_arena_printf(taking->arena, "it uses %s", path));
    if (pw_text_equal(path, "/proc"))
        note(&footprint->shares, "it looks at other processes");
    if (writes && exists && S_ISREG(info.st_mode) && !has(&footprint->written, path) &&
        (!(flags & O_TRUNC) || has(&footprint->read, path) || has(&footprint->examined, path)))
        pw_index_add(taking->arena, &footprint->updated, path);
    struct pw_index *paths = writes                  ? &footprint->written
                             : S_ISDIR(info.st_mode) ? &footprint->listed
                                                     : &footprint->read;
    pw_index_add(taking->arena, paths, path);
}

static bool is_library(const char *name)
{
    const char *suffix = strstr(name, ".so");
    return suffix && (!suffix[3] || suffix[3] == '.') && !pw_text_starts(name, "ld.so.");
}

static void add_loaded(struct pw_arena *arena, struct pw_footprint *footprint,
                       struct pw_loaded file)
{
    PW_EACH(known, footprint->loaded, footprint->loaded_count)
        if (pw_text_equal(known->path, file.path) && pw_text_equal(known->loader, file.loader))
            return;
    if (pw_path_exists(file.path) && !pw_text_equal(file.path, "/dev/null"))
        *PW_APPEND(arena, footprint->loaded, footprint->loaded_count) =
            (struct pw_loaded){pw_arena_copy(arena, file.name), pw_arena_copy(arena, file.path),
                               file.loader ? pw_arena_copy(arena, file.loader) : NULL};
}

/* The kernel itself loads a script's interpreter and a program's loader, with no call to see. */
static void add_images(struct pw_arena *scratch, struct taking *taking, pid_t thread)
{
    struct pw_footprint *footprint = taking->footprint;
    const char *program = pw_procfs_executable(scratch, thread);
    struct pw_strings images = pw_procfs_images(scratch, thread);
    PW_EACH(path, images.items, images.count) {
        if (has(&footprint->read, *path))
            continue;
        add_path(taking, *path, O_RDONLY);
        const char *name = pw_path_name(*path);
        if (pw_text_equal(*path, program) || is_library(name))
            add_loaded(taking->arena, footprint,
                       (struct pw_loaded){name, *path, is_library(name) ? program : NULL});
    }
}

/* While it waits to connect, since another server may have the address later. */
static void add_server(struct pw_arena *scratch, struct taking *taking,
                       const struct pw_syscall *call)
{
    union {
        struct sockaddr_un local;
        struct sockaddr_in internet; /* IPv6 has its port in the same place */
        char room[sizeof(struct sockaddr_un) + 1];
    } address = {.room = {0}};
    size_t most = sizeof address.local;
    pw_syscall_read(call, call->arguments[1], &address,
                    call->arguments[2] < most ? call->arguments[2] : most);
    const char *path = address.local.sun_path;
    const char *name = NULL;
    if (address.local.sun_family == AF_UNIX)
        name = *path ? resolved(scratch,
                                pw_path_join(scratch, of_descriptor(scratch, call, AT_FDCWD), path))
                     : pw_arena_printf(scratch, "@%s", path + 1);
    unsigned port = name ? 0 : ntohs(address.internet.sin_port);
    if (!is_new(taking, pw_arena_printf(scratch, "address %u %s", port, name ? name : "")))
        return;
    struct pw_strings files = pw_procfs_server_files(scratch, port, name);
    PW_EACH(file, files.items, files.count)
        pw_index_add(taking->arena, &taking->footprint->served_by, *file);
}

/* The C library tries the name service's socket, whether or not there is one. */
static bool reaches_a_server(const struct pw_syscall *call)
{
    struct sockaddr_un address = {0};
    size_t bytes = call->arguments[2] < sizeof address ? call->arguments[2] : sizeof address - 1;
    pw_syscall_read(call, call->arguments[1], &address, bytes);
    return address.sun_family != AF_NETLINK &&
           (address.sun_family != AF_UNIX || !strstr(address.sun_path, "/nscd/"));
}

static void add_lock(struct pw_arena *scratch, struct taking *taking, const struct pw_syscall *call)
{
    const char *path =
        pw_path_resolve(scratch, of_descriptor(scratch, call, (int)call->arguments[0]));
    /* One that has been removed is nobody else's. */
    if (path)
        add_path(taking, path, O_RDWR);
}

static bool gains_privileges(const char *program)
{
    struct stat info;
    return stat(program, &info) == 0 && S_ISREG(info.st_mode) &&
           (info.st_mode & (S_ISUID | S_ISGID) ||
            getxattr(program, "security.capability", NULL, 0) > 0);
}

static void add_links(struct pw_arena *scratch, struct taking *taking, const char *named)
{
    for (const char *path = named; path && !pw_text_equal(path, "/");
         path = pw_path_parent(scratch, path)) {
        struct stat info;
        const char *folder = lstat(path, &info) == 0 && S_ISLNK(info.st_mode)
                                 ? pw_path_resolve(scratch, pw_path_parent(scratch, path))
                                 : NULL;
        if (folder && !pw_text_starts(folder, "/proc") && !pw_path_below(taking->own_folder, path))
            pw_index_add(taking->arena, &taking->footprint->links,
                         pw_path_join(scratch, folder, pw_path_name(path)));
    }
}

static void add_files(struct pw_arena *scratch, struct taking *taking,
                      const struct pw_call_rule *rule, const struct pw_syscall *call)
{
    for (size_t i = 0; i < PW_COUNT(rule->paths) && rule->paths[i]; i++) {
        const char *named = path_in(scratch, call, rule->paths[i], rule->at);
        const char *path = resolved(scratch, named);
        uint64_t flags = call->arguments[rule->paths[i]];
        if (rule->effect == PW_CALL_OPENS_HOW)
            pw_syscall_read(call, flags, &flags, sizeof flags);
        if (rule->effect != PW_CALL_OPENS && rule->effect != PW_CALL_OPENS_HOW)
            flags = rule->effect == PW_CALL_WRITES     ? O_RDWR
                    : rule->effect == PW_CALL_EXAMINES ? O_PATH
                                                       : O_RDONLY;
        add_path(taking, path, flags);
        add_links(scratch, taking, named);
        if (path && rule->effect == PW_CALL_EXECUTES && gains_privileges(path)) {
            taking->footprint->lacked_privileges = true;
            note(&taking->footprint->unknown, "it runs a program with other privileges");
        }
        bool loads = path && !(flags & (O_ACCMODE | O_PATH)) && is_library(pw_path_name(named));
        if (path && !loads && !(flags & O_PATH) && rule->effect != PW_CALL_EXECUTES &&
            taking->covering && has(&taking->footprint->read, path))
            pw_index_add(taking->arena, &taking->footprint->opened, path);
        if (path && (loads || rule->effect == PW_CALL_EXECUTES))
            add_loaded(taking->arena, taking->footprint,
                       (struct pw_loaded){pw_path_name(named), path,
                                          rule->effect == PW_CALL_EXECUTES
                                              ? NULL
                                              : pw_procfs_executable(scratch, call->thread)});
    }
    int command = (int)call->arguments[1];
    if (rule->effect == PW_CALL_LOCKS ||
        (rule->effect == PW_CALL_CONTROLS && (command == F_SETLK || command == F_SETLKW ||
                                              command == F_OFD_SETLK || command == F_OFD_SETLKW)))
        add_lock(scratch, taking, call);
}

/* Which stands still while a program is stopped. Those of other threads are negative. */
static bool is_cpu_clock(clockid_t clock)
{
    return clock < 0 || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
}

static void add_effect(struct pw_footprint *footprint, enum pw_call_effect effect,
                       const struct pw_syscall *call)
{
    int operation = (int)call->arguments[1] & FUTEX_CMD_MASK;
    bool network = effect == PW_CALL_MAKES_SOCKET && call->arguments[0] != AF_UNIX &&
                   call->arguments[0] != AF_NETLINK;
    if (network)
        note(&footprint->shares, "it uses the network");
    else if ((effect == PW_CALL_BINDS || effect == PW_CALL_CONNECTS) && reaches_a_server(call))
        note(&footprint->shares, "it uses a socket");
    else if (effect == PW_CALL_USES_KEY || effect == PW_CALL_USES_QUEUE)
        note(&footprint->shares, "it uses shared memory, a semaphore or a queue that has a name");
    else if (effect == PW_CALL_HIDES_CALLS)
        note(&footprint->unknown, "it uses io_uring, which hides the files that it uses");
    else if (effect == PW_CALL_SLEEPS)
        note(&footprint->timed_wait, "it sleeps");
    else if (effect == PW_CALL_SETS_ALARM)
        note(&footprint->timed_wait, "it sets a timer");
    else if (effect == PW_CALL_MAKES_TIMER && !is_cpu_clock((clockid_t)call->arguments[0]))
        note(&footprint->waits, "it sets a timer");
    else if (effect == PW_CALL_SYNCS)
        note(&footprint->waits, "it waits for the disk");
    else if (effect == PW_CALL_LEAVES_GROUP)
        note(&footprint->escapes, "it starts process groups of its own");
    footprint->timed_waits += effect == PW_CALL_SLEEPS || effect == PW_CALL_SETS_ALARM;
    /* An arm64 loader adds a further flag to a library's code, for branch protection. */
    footprint->generates_code |=
        (effect == PW_CALL_MAKES_CODE &&
         call->arguments[2] <= (PROT_READ | PROT_WRITE | PROT_EXEC)) ||
        (effect == PW_CALL_MAPS_CODE &&
         (call->arguments[2] & PROT_WRITE || call->arguments[3] & (MAP_ANONYMOUS | MAP_SHARED)));
    footprint->uses_network |= network;
    footprint->pins |= effect == PW_CALL_PINS;
    footprint->has_timeouts |= effect == PW_CALL_WAITS_ON_FUTEX &&
                               (operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET);
}

/* With spaces between. */
static const char *words_of(struct pw_arena *arena, pid_t thread)
{
    struct pw_strings words = pw_procfs_words(arena, thread);
    return pw_strings_join(arena, &words, " ");
}

static bool starts_launcher(const struct pw_syscall *call)
{
    char path[sizeof "/proc/self/exe"] = "";
    pw_syscall_read(call, call->arguments[0], path, sizeof path);
    return memcmp(path, "/proc/self/exe", sizeof path) == 0;
}

static void show(void *context, const struct pw_syscall *call)
{
    struct taking *taking = context;
    struct pw_arena *scratch = pw_arena_new();
    /* The launcher, and any child until it executes, are ours. */
    const char *words = words_of(scratch, call->thread);
    bool ours = pw_text_equal(words, "perfward " PW_LAUNCHER_ARGUMENT) ||
                pw_text_equal(words, taking->own_words);
    if (!ours && is_new(taking, pw_arena_printf(scratch, "%d %s", call->thread, words))) {
        add_images(scratch, taking, call->thread);
        pw_pipelines_start(taking->memory, &taking->pipelines, call->thread);
    }
    if (call->number == PW_SYSCALL_FOREIGN)
        note(&taking->footprint->unknown, "it runs a program for another architecture");
    taking->footprint->calls += !ours;
    PW_EACH(rule, pw_call_rules, pw_call_rule_count) {
        if (rule->number != call->number ||
            (ours && (rule->effect != PW_CALL_EXECUTES || starts_launcher(call))))
            continue;
        if (ours && taking->breakpoints &&
            is_new(taking, pw_arena_printf(scratch, "traced %d", call->thread)))
            pw_covering_follow(taking->breakpoints, call->thread);
        add_files(scratch, taking, rule, call);
        add_effect(taking->footprint, rule->effect, call);
        if (rule->effect == PW_CALL_CONNECTS && reaches_a_server(call))
            add_server(scratch, taking, call);
        else if (rule->effect == PW_CALL_CLOSES_INPUT)
            pw_pipelines_close_input(&taking->pipelines, call->thread);
        else if (rule->effect == PW_CALL_EXITS)
            pw_pipelines_exit(&taking->pipelines, call->thread, (int)(call->arguments[0] & 255U));
    }
    pw_arena_free(scratch);
}

static bool makes_or_reads(const struct pw_call_rule *rule)
{
    return rule->paths[0] && rule->effect != PW_CALL_EXAMINES;
}

/* Each compilation looks for the same few hundred headers, and resolving a path is slow. */
static bool opens_anew(struct pw_arena *scratch, struct taking *taking,
                       const struct pw_call_rule *rule, const struct pw_syscall *call)
{
    const char *named = path_in(scratch, call, rule->paths[0], rule->at);
    unsigned flags = (unsigned)call->arguments[rule->paths[0]];
    if (!named || flags & O_APPEND)
        return !named;
    const char *cwd = of_descriptor(scratch, call, AT_FDCWD);
    const char *relative = pw_path_below(cwd, named);
    char folder[PATH_MAX] = "";
    if (relative ? readlink(cwd, folder, sizeof folder - 1) < 0 : pw_text_starts(named, "/proc/"))
        return true;
    return is_new(taking,
                  pw_arena_printf(scratch, "%x %s/%s", flags, folder, relative ? relative : named));
}

static void show_files(void *context, const struct pw_syscall *call)
{
    struct taking *taking = context;
    struct pw_arena *scratch = pw_arena_new();
    PW_EACH(rule, pw_call_rules, pw_call_rule_count)
        if (rule->number == call->number &&
            (rule->effect != PW_CALL_OPENS || opens_anew(scratch, taking, rule, call)))
            add_files(scratch, taking, rule, call);
    pw_arena_free(scratch);
}

static void run_watched(void *argument)
{
    struct taking *taking = argument;
    taking->status = taking->run(taking->context, true, taking->err);
}

/* Runs it once, and adds to the footprint. False if it could not be watched. */
static bool take(struct taking *taking, bool files_only)
{
    taking->memory = pw_arena_new();
    struct pw_syscall_choice *choices =
        pw_arena_alloc(taking->memory, pw_call_rule_count, sizeof *choices);
    size_t count = 0;
    PW_EACH(rule, pw_call_rules, pw_call_rule_count)
        if (!files_only || makes_or_reads(rule))
            choices[count++] =
                (struct pw_syscall_choice){rule->number, rule->unless_zero, rule->bits,
                                           .if_zero = rule->effect == PW_CALL_CLOSES_INPUT};
    const char *real = pw_path_resolve(taking->arena, taking->own_folder);
    taking->own_folder = real ? real : taking->own_folder;
    taking->own_words = words_of(taking->arena, getpid());
    taking->seen = (struct pw_index){0};
    taking->pipelines = (struct pw_pipelines){0};
    const struct pw_syscall_watch watch = {choices, count,       files_only ? show_files : show,
                                           taking,  run_watched, taking};
    struct pw_footprint *footprint = taking->footprint;
    memset(footprint->coverage, 0, sizeof footprint->coverage);
    footprint->calls = 0;
    taking->breakpoints =
        taking->covering && !*taking->covering->is_harmful
            ? pw_covering_begin(taking->arena, taking->covering, footprint->coverage)
            : NULL;
    const char *refusal = NULL;
    enum pw_syscall_watched watched = pw_syscall_watch(&watch, &refusal);
    if (taking->breakpoints)
        pw_covering_end(taking->breakpoints);
    if (watched == PW_WATCH_REFUSED)
        footprint->unknown = pw_arena_printf(
            taking->arena, "the files that it uses cannot be seen, since %s", refusal);
    if (watched == PW_WATCH_OUTLIVED)
        note(&footprint->escapes, "it leaves a process running");
    footprint->failed_stage = pw_pipelines_failure(taking->arena, &taking->pipelines);
    pw_arena_free(taking->memory);
    return watched != PW_WATCH_REFUSED;
}

enum pw_status pw_footprint_take_files(struct pw_arena *arena, struct pw_footprint *out,
                                       const char *own_folder, pw_footprint_run *run, void *context,
                                       struct pw_error *err)
{
    struct taking taking = {arena, out, own_folder, run, context, .err = err};
    *out = (struct pw_footprint){0};
    take(&taking, true);
    return taking.status;
}

enum pw_status pw_footprint_take(struct pw_arena *arena, struct pw_footprint *out,
                                 const char *own_folder, double timeout_ns,
                                 struct pw_coverage_request *covering, pw_footprint_run *run,
                                 void *context, struct pw_error *err)
{
    struct taking taking = {arena, out, own_folder, run, context, .err = err, .covering = covering};
    *out = (struct pw_footprint){0};
    uint64_t start_ns = pw_clock_now_ns();
    if (!take(&taking, false))
        return taking.status;
    if (taking.status == PW_OK || taking.status == PW_EINTERRUPTED ||
        pw_clock_since_ns(start_ns) > timeout_ns)
        return taking.status;
    const enum pw_status failed = taking.status;
    struct pw_failure pending = {0};
    pw_failure_judge(&pending, &(struct pw_failure){.reason = pw_arena_copy(arena, err->message)},
                     true);
    take(&taking, false);
    if (taking.status == PW_EINTERRUPTED)
        return taking.status;
    struct pw_failure latest = {.reason = taking.status == PW_OK ? NULL : err->message};
    if (pw_failure_judge(&pending, &latest, true) == PW_FAULT_OWN)
        return pw_fail(err, failed, "%s", latest.reason);
    if (covering && !*covering->is_harmful &&
        (out->coverage[PW_BASE].image_count || out->coverage[PW_HEAD].image_count)) {
        *covering->is_harmful = true;
        take(&taking, false);
        if (taking.status == PW_OK || taking.status == PW_EINTERRUPTED)
            return taking.status;
    }
    note(&out->unknown, "it fails while its files are being watched");
    return run(context, false, err);
}

struct pw_footprint pw_footprint_of_descendants(struct pw_arena *arena, pid_t ancestor)
{
    struct pw_footprint footprint = {0};
    struct taking taking = {arena, &footprint, .own_folder = "/proc"};
    struct pw_pids family = pw_process_descendants(arena, ancestor);
    PW_EACH(pid, family.items, family.count) {
        add_images(arena, &taking, *pid);
        struct pw_strings files = pw_procfs_arguments(arena, *pid);
        PW_EACH(file, files.items, files.count)
            pw_index_add(arena, &footprint.read, *file);
    }
    footprint.unknown = "it is a service";
    return footprint;
}
