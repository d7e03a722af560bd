#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/watchlist.h"
#include "util/text.h"

/* Shared with a child that has no hook, which runs in our memory until it executes. */
struct launch {
    const struct pw_spawn_request *spawn;
    const char *file;
    const char *const *env;
    pid_t parent;
    int *failure;
};

/* Such as the reader of `perfward > >(tee log)`, which the shell started before it became us. */
static struct pw_pids inherited_children;

static bool same_variable(const char *a, const char *b)
{
    size_t length = strcspn(a, "=");
    return strncmp(a, b, length) == 0 && (b[length] == '=' || b[length] == '\0');
}

static struct pw_strings changed_environment(struct pw_arena *arena, const char *const *changes)
{
    struct pw_strings all = {0};
    pw_strings_extend(arena, &all, (const char *const *)environ);
    size_t inherited = all.count;
    pw_strings_extend(arena, &all, changes);

    struct pw_strings kept = {0};
    for (size_t i = 0; i < all.count; i++) {
        bool keep = strchr(all.items[i], '=') != NULL;
        for (size_t later = i < inherited ? inherited : i + 1; keep && later < all.count; later++)
            keep = !same_variable(all.items[i], all.items[later]);
        if (keep)
            pw_strings_add(arena, &kept, all.items[i]);
    }
    return kept;
}

/* execvpe() searches our PATH, and not the one that it is given. */
static const char *find_on_own_path(struct pw_arena *arena, const struct pw_spawn_request *spawn)
{
    const char *name = spawn->argv[0];
    const char *path = NULL;
    for (const char *const *change = spawn->env; change && *change; change++)
        path = pw_text_starts(*change, "PATH=") ? *change + strlen("PATH=") : path;
    if (!path || strchr(name, '/'))
        return name;
    struct pw_strings folders = pw_strings_split(arena, path, strlen(path), ':');
    const char *here = pw_path_absolute(arena, spawn->folder ? spawn->folder : ".");
    PW_EACH(folder, folders.items, folders.count) {
        const char *file = pw_path_join(arena, pw_path_join(arena, here, *folder), name);
        if (access(file, X_OK) == 0 && !pw_path_is_folder(file))
            return file;
    }
    return name;
}

#define IN_CHILD __attribute__((no_sanitize_address))

IN_CHILD static bool redirect(int stream, const char *path, int descriptor, bool attached)
{
    if (path)
        descriptor = open(
            path, O_CLOEXEC | (stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC),
            0666);
    else if (!descriptor && !attached)
        descriptor = open("/dev/null", O_RDWR | O_CLOEXEC);
    return descriptor == 0 || dup2(descriptor, stream) >= 0;
}

IN_CHILD static int become_child(void *argument)
{
    const struct launch *launch = argument;
    const struct pw_spawn_request *spawn = launch->spawn;
    /* First, since later calls may be watched, and would wait for ever for a parent that died. */
    bool bound =
        (spawn->survives || prctl(PR_SET_PDEATHSIG, SIGKILL) == 0) && getppid() == launch->parent;
    bool grouped =
        bound && !spawn->attached && (spawn->no_terminal ? setsid() > 0 : setpgid(0, 0) == 0);
    if (grouped && !spawn->survives)
        pw_watchlist_add_group(getpid());
    if (bound && (grouped || spawn->attached) &&
        redirect(STDIN_FILENO, spawn->input_path, 0, spawn->attached) &&
        redirect(STDOUT_FILENO, spawn->output_path, spawn->output, spawn->attached) &&
        redirect(STDERR_FILENO, spawn->errors_path, spawn->errors, spawn->attached) &&
        (!spawn->channel || (dup2(spawn->channel, PW_WIRE_DESCRIPTOR) >= 0 &&
                             fcntl(PW_WIRE_DESCRIPTOR, F_SETFD, 0) == 0)) &&
        (!spawn->folder || chdir(spawn->folder) == 0)) {
        if (spawn->hook)
            spawn->hook->call(spawn->hook->data);
        execvpe(launch->file, (char *const *)spawn->argv, (char *const *)launch->env);
    }
    *launch->failure = errno ? errno : ESRCH;
    return 127;
}

enum pw_status pw_process_start(pid_t *out, const struct pw_spawn_request *spawn,
                                struct pw_error *err)
{
    enum {
        STACK_BYTES = 65536
    };
    struct pw_arena *scratch = pw_arena_new();
    int failure = 0;
    struct launch launch = {
        .spawn = spawn,
        .file = spawn->file ? spawn->file : find_on_own_path(scratch, spawn),
        .env = changed_environment(scratch, spawn->env).items,
        .parent = getpid(),
        .failure = spawn->hook ? &spawn->hook->failure : &failure,
    };
    *launch.failure = 0;
    if (spawn->hook) {
        *out = fork();
        if (*out == 0)
            _exit(become_child(&launch));
    } else {
        /* posix_spawn() cannot set the death signal, and fork() would copy our page tables. */
        char *stack = pw_arena_alloc(scratch, STACK_BYTES, 1);
        pthread_mutex_lock(&pw_file_copying);
        *out = clone(become_child, stack + STACK_BYTES, CLONE_VM | CLONE_VFORK | SIGCHLD, &launch);
        pthread_mutex_unlock(&pw_file_copying);
    }
    if (*out < 0)
        failure = *launch.failure = errno;
    pw_arena_free(scratch);
    if (!failure)
        return PW_OK;
    if (*out > 0)
        pw_process_wait(*out);
    *out = 0;
    return pw_process_refuse(spawn->argv[0], failure, err);
}

enum pw_status pw_process_refuse(const char *program, int failure, struct pw_error *err)
{
    bool exhausted = failure == EAGAIN || failure == ENOMEM || failure == EMFILE ||
                     failure == ENFILE || failure == ENOSPC || failure == EIO;
    return pw_fail(err, exhausted ? PW_EMACHINE : PW_EMISSING, "cannot run %s: %s", program,
                   strerror(failure));
}

void *pw_process_share(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

/* The stops of a child that another of our threads traces are shown here too, and are left to it.
 */
static bool has_ended(pid_t pid, int flags)
{
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOWAIT | flags) != 0)
        return errno != EINTR;
    return info.si_pid != 0 && info.si_code != CLD_TRAPPED && info.si_code != CLD_STOPPED;
}

bool pw_process_ended(pid_t pid)
{
    return has_ended(pid, WNOHANG);
}

int pw_process_wait(pid_t pid)
{
    int status = 0;
    while (!has_ended(pid, 0))
        usleep(50);
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

int pw_process_kill(pid_t pid)
{
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    return pw_process_wait(pid);
}

/* Reads what is ready within `wait_ms`, and returns whether there was anything. */
static bool drain(struct pollfd pipes[2], struct pw_capture *out, int wait_ms)
{
    if (poll(pipes, 2, wait_ms) <= 0)
        return false;
    for (size_t i = 0; i < 2; i++) {
        if (!pipes[i].revents)
            continue;
        char chunk[65536];
        ssize_t got = read(pipes[i].fd, chunk, sizeof chunk);
        struct pw_buffer *buffer = i == 0 ? &out->output : &out->errors;
        /* A program that prints without end must not fill memory: its last words matter most. */
        if (buffer->length > 1U << 27U)
            buffer->length = 0;
        if (got > 0)
            pw_buffer_add(buffer, chunk, (size_t)got);
        else
            pipes[i].fd = -1;
    }
    return true;
}

static enum pw_status follow(pid_t pid, struct pollfd pipes[2], struct pw_capture *out,
                             double timeout_ns, struct pw_error *err)
{
    uint64_t start_ns = pw_clock_now_ns();
    /* A daemon may hold the pipes open, so the end of the output is not the end of the program. */
    while (!pw_process_ended(pid)) {
        out->timed_out = timeout_ns > 0 && pw_clock_since_ns(start_ns) > timeout_ns;
        if (out->timed_out || pw_interrupt_signal()) {
            out->wait_status = pw_process_kill(pid);
            return pw_interrupt_check(err);
        }
        drain(pipes, out, pipes[0].fd < 0 && pipes[1].fd < 0 ? 1 : 50);
    }
    for (int reads = 0; reads < 32 && drain(pipes, out, 0); reads++)
        continue;
    out->wait_status = pw_process_wait(pid);
    return PW_OK;
}

enum pw_status pw_process_run(struct pw_arena *arena, struct pw_capture *out,
                              struct pw_spawn_request spawn, bool merge, double timeout_ns,
                              struct pw_error *err)
{
    *out = (struct pw_capture){.output = pw_buffer_new(arena), .errors = pw_buffer_new(arena)};
    int output[2] = {-1, -1};
    int errors[2] = {-1, -1};
    pid_t pid = 0;
    enum pw_status status = PW_OK;
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0) {
        status = pw_process_refuse(spawn.argv[0], errno, err);
    } else {
        spawn.output = output[1];
        spawn.errors = merge ? output[1] : errors[1];
        status = pw_process_start(&pid, &spawn, err);
    }
    close(output[1]);
    close(errors[1]);
    if (status == PW_OK) {
        struct pollfd pipes[] = {{.fd = output[0], .events = POLLIN},
                                 {.fd = errors[0], .events = POLLIN}};
        status = follow(pid, pipes, out, timeout_ns, err);
    }
    close(output[0]);
    close(errors[0]);
    return status;
}

const char *pw_process_describe(struct pw_arena *arena, int wait_status)
{
    static const char *const names[] = {
        [SIGHUP] = "SIGHUP",   [SIGINT] = "SIGINT",   [SIGQUIT] = "SIGQUIT", [SIGILL] = "SIGILL",
        [SIGTRAP] = "SIGTRAP", [SIGABRT] = "SIGABRT", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",
        [SIGKILL] = "SIGKILL", [SIGUSR1] = "SIGUSR1", [SIGSEGV] = "SIGSEGV", [SIGUSR2] = "SIGUSR2",
        [SIGPIPE] = "SIGPIPE", [SIGALRM] = "SIGALRM", [SIGTERM] = "SIGTERM", [SIGXCPU] = "SIGXCPU",
        [SIGXFSZ] = "SIGXFSZ", [SIGSYS] = "SIGSYS",
    };
    if (WIFEXITED(wait_status))
        return pw_arena_printf(arena, "exited with status %d", WEXITSTATUS(wait_status));
    int number = WTERMSIG(wait_status);
    const char *name = (size_t)number < PW_COUNT(names) ? names[number] : NULL;
    return pw_arena_printf(arena, "was killed by %s (signal %d, %s)", name ? name : "a signal",
                           number, strsignal(number));
}

const char *pw_process_find(struct pw_arena *arena, const char *name, const char *folders)
{
    if (!folders)
        folders = getenv("PATH");
    if (!folders)
        folders = "/usr/bin:/bin";
    struct pw_strings list = pw_strings_split(arena, folders, strlen(folders), ':');
    for (size_t i = 0; i < list.count; i++) {
        const char *path = pw_path_join(arena, list.items[i], name);
        if (access(path, X_OK) == 0 && !pw_path_is_folder(path))
            return path;
    }
    return NULL;
}

void pw_process_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void pw_process_spare_children(void)
{
    static struct pw_arena *arena;
    siginfo_t info;
    if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return;
    arena = pw_arena_new();
    inherited_children = pw_process_descendants(arena, getpid());
}

static bool is_spared(pid_t pid)
{
    PW_EACH(child, inherited_children.items, inherited_children.count)
        if (*child == pid)
            return true;
    return pid == pw_watchlist_watchdog();
}

/* Not every kernel has /proc/PID/task/TID/children, so look at each process's parent. */
struct pw_pids pw_process_descendants(struct pw_arena *arena, pid_t ancestor)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_strings names = pw_folder_list(scratch, "/proc");
    pid_t *parents = pw_arena_alloc(scratch, names.count, sizeof *parents);
    for (size_t i = 0; i < names.count; i++) {
        const char *stat =
            strtol(names.items[i], NULL, 10) > 0
                ? pw_file_text(scratch, pw_arena_printf(scratch, "/proc/%s/stat", names.items[i]))
                : NULL;
        const char *fields = stat ? strrchr(stat, ')') : NULL; /* ") S PARENT ..." */
        parents[i] = fields && strlen(fields) > 4 ? (pid_t)strtol(fields + 4, NULL, 10) : -1;
    }
    struct pw_pids found = {0};
    for (size_t next = 0; next <= found.count; next++) {
        pid_t parent = next ? found.items[next - 1] : ancestor;
        for (size_t i = 0; i < names.count; i++) {
            pid_t pid = (pid_t)strtol(names.items[i], NULL, 10);
            if (parents[i] != parent || is_spared(pid))
                continue;
            parents[i] = -1;
            *PW_APPEND(arena, found.items, found.count) = pid;
        }
    }
    pw_arena_free(scratch);
    return found;
}

static size_t kill_descendants(void)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_pids family = pw_process_descendants(scratch, getpid());
    size_t killed = 0;
    PW_EACH(pid, family.items, family.count) {
        if (kill(*pid, SIGKILL) == 0) {
            pw_process_wait(*pid);
            killed++;
        }
    }
    pw_arena_free(scratch);
    return killed;
}

void pw_process_sweep(void)
{
    for (;;) {
        pid_t collected = waitpid(-1, NULL, WNOHANG);
        if (collected < 0 || (collected == 0 && kill_descendants() == 0))
            return;
    }
}
