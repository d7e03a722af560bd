#include "profiling/perf/watch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "os/spawn_request.h"

/* Linux's headers have it from 5.3, with one number for all processors. */
#ifndef SYS_pidfd_open
#define SYS_pidfd_open 434
#endif

/* Waits for a process to end, for at most `limit_ns` unless that is 0. Returns whether it did. */
static bool await_end(pid_t pid, bool is_child, double limit_ns, bool heed_signals)
{
    /* Before Linux 5.3 there is no such descriptor, and poll() only sleeps. */
    struct pollfd process = {.fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN};
    uint64_t start_ns = pw_clock_now_ns();
    bool has_ended = false;
    while (!has_ended && !(heed_signals && pw_interrupt_signal())) {
        double left_ms = limit_ns > 0 ? (limit_ns - pw_clock_since_ns(start_ns)) / 1e6 : 50;
        if (left_ms <= 0)
            break;
        has_ended = poll(&process, 1, left_ms < 50 ? (int)left_ms + 1 : 50) > 0 ||
                    (is_child ? pw_process_ended(pid) : kill(pid, 0) != 0 && errno == ESRCH);
    }
    if (process.fd >= 0)
        close(process.fd);
    return has_ended;
}

/* The child's end of the line comes second. */
static void await_release(void *data)
{
    const int *line = data;
    char go = 0;
    close(line[0]);
    if (read(line[1], &go, 1) != 1)
        _exit(127);
    signal(SIGPIPE, SIG_DFL);
}

/* The child's end closes when it executes or exits. Returns the errno of one that did not start. */
static int release_command(int line, const struct pw_exec_hook *hook)
{
    char nothing = 0;
    if (send(line, "", 1, MSG_NOSIGNAL) == 1)
        while (read(line, &nothing, 1) < 0 && errno == EINTR)
            continue;
    return hook->failure;
}

static void ask_to_end(pid_t pid)
{
    int number = pw_interrupt_signal();
    /* From a terminal it has had the signal already, and a second may mean "at once". */
    if (number && await_end(pid, true, 2e8, false))
        return;
    kill(pid, number ? number : SIGTERM);
    await_end(pid, true, 2e9, false);
}

static enum pw_status run_command(struct pw_watched *out, const struct pw_watch *watch,
                                  const struct pw_feed_options *options, struct pw_error *err)
{
    int line[2];
    struct pw_exec_hook *hook = pw_process_share(sizeof *hook);
    if (!hook || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, line) != 0)
        return pw_process_refuse(watch->argv[0], errno, err);
    *hook = (struct pw_exec_hook){await_release, .data = line};
    /* Attached, it can read the terminal, and gets its Ctrl-C. */
    const struct pw_spawn_request spawn = {.argv = watch->argv,
                                           .env = watch->env,
                                           .output = watch->output_to_errors ? STDERR_FILENO : 0,
                                           .attached = true,
                                           .hook = hook};
    pw_process_adopt_orphans();
    enum pw_status status = pw_process_start(&out->pid, &spawn, err);
    close(line[1]);

    struct pw_feed *feed = NULL;
    if (status == PW_OK)
        status = pw_feed_await(&feed, out->pid, options, err);
    int failure = feed ? release_command(line[0], hook) : 0;
    close(line[0]);
    if (failure)
        status = pw_fail(err, failure == ENOENT || failure == EACCES ? PW_EINPUT : PW_EMACHINE,
                         "cannot run %s: %s", watch->argv[0], strerror(failure));
    if (status == PW_OK)
        out->was_cut = !await_end(out->pid, true, watch->duration_ns, true);
    out->summary = pw_feed_close(feed);
    if (out->was_cut)
        ask_to_end(out->pid);
    out->was_cut |= pw_interrupt_signal() != 0;
    if (out->pid > 0)
        out->wait_status = pw_process_kill(out->pid);
    pw_process_sweep();
    return status;
}

enum pw_status pw_watch_run(struct pw_watched *out, const struct pw_watch *watch,
                            const struct pw_feed_options *options, struct pw_error *err)
{
    *out = (struct pw_watched){.pid = watch->pid};
    if (watch->argv)
        return run_command(out, watch, options, err);
    struct pw_feed *feed = NULL;
    enum pw_status status =
        pw_feed_attach(&feed, &(struct pw_target){.pid = watch->pid}, options, err);
    if (status == PW_OK)
        out->was_cut = !await_end(watch->pid, false, watch->duration_ns, true);
    out->summary = pw_feed_close(feed);
    return status;
}
