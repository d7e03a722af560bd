#include "measure/footprint/syscall_watch.h"

#include <assert.h>
#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "os/clock.h"
#include "util/arena.h"

#ifdef __aarch64__
#define NATIVE AUDIT_ARCH_AARCH64
#else
#define NATIVE AUDIT_ARCH_X86_64
#endif

/* The kernel's interface, which is newer than the headers of RHEL 8. See seccomp_unotify(2). */
struct notice {
    uint64_t id;
    uint32_t pid;
    uint32_t flags;
    struct seccomp_data data;
};

struct response {
    uint64_t id;
    int64_t value;
    int32_t error;
    uint32_t flags;
};

#define NOTIFY 0x7fc00000U
#define NEW_LISTENER (1UL << 3U)
#define ALLOW_SPECULATION (1UL << 2U)
#define CONTINUE 1U
#define RECEIVE _IOWR('!', 0, struct notice)
#define SEND _IOWR('!', 1, struct response)
#define SET_FLAGS _IOW('!', 4, uint64_t) /* from Linux 6.6 */
#define SYNC_WAKE_UP 1UL

#define MOST_CHOICES 128
/* A process that has just been told to end is not one that outlives the function. */
#define GRACE_MS 100

struct watching {
    const struct pw_syscall_watch *watch;
    sem_t installed;
    int listener;
    int failure;  /* the errno, if there is none */
    int finished; /* an eventfd */
    pid_t thread;
};

#define LOAD(offset) ((struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, (uint32_t)(offset)))
#define SKIP_UNLESS(value, count)                                                                  \
    ((struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), 0, count))
#define SKIP_IF(value, count)                                                                      \
    ((struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), count, 0))
#define SKIP_IF_ANY(bits, count)                                                                   \
    ((struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, count, 0))
#define ANSWER(action) ((struct sock_filter)BPF_STMT(BPF_RET | BPF_K, action))

/* Returns the descriptor that gets the notifications, or -1. */
static int install(const struct pw_syscall_watch *watch)
{
    struct sock_filter code[5 + 5 * MOST_CHOICES];
    struct sock_filter *next = code;
    assert(watch->choice_count <= MOST_CHOICES);
    *next++ = LOAD(offsetof(struct seccomp_data, arch));
    *next++ = SKIP_IF(NATIVE, 1);
    *next++ = ANSWER(NOTIFY);
    *next++ = LOAD(offsetof(struct seccomp_data, nr));
    PW_EACH(choice, watch->choices, watch->choice_count) {
        size_t argument = choice->if_zero ? 1 : (size_t)choice->unless_zero;
        *next++ = SKIP_UNLESS(choice->number, argument ? 4 : 1);
        if (argument) {
            /* Its lower half, which no real pointer has all 0. */
            *next++ = LOAD(offsetof(struct seccomp_data, args) + 8 * (argument - 1));
            *next++ = choice->if_zero ? SKIP_IF(0, 1)
                                      : SKIP_IF_ANY(choice->bits ? choice->bits : UINT32_MAX, 1);
            *next++ = ANSWER(SECCOMP_RET_ALLOW);
        }
        *next++ = ANSWER(NOTIFY);
    }
    *next++ = ANSWER(SECCOMP_RET_ALLOW);
    const struct sock_fprog program = {(unsigned short)(next - code), code};
    /* Without the second flag, some kernels would turn speculation off, and slow the program. */
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0
               ? -1
               : (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                              NEW_LISTENER | ALLOW_SPECULATION, &program);
}

static void *run_filtered(void *argument)
{
    struct watching *watching = argument;
    watching->thread = (pid_t)syscall(SYS_gettid);
    int listener = watching->listener = install(watching->watch);
    watching->failure = errno;
    /* The caller and we take turns, so neither need wake another CPU. It is only a hint. */
    if (listener >= 0)
        ioctl(listener, SET_FLAGS, SYNC_WAKE_UP);
    sem_post(&watching->installed);
    if (listener >= 0)
        watching->watch->run(watching->watch->argument);
    eventfd_write(watching->finished, 1);
    return NULL;
}

/* Lets one call go on. `watching` may be NULL. */
static void answer(int listener, const struct watching *watching)
{
    /* A later kernel may have a longer record. */
    union {
        struct notice notice;
        char room[512];
    } received = {.room = {0}};
    const struct notice *notice = &received.notice;
    if (ioctl(listener, RECEIVE, &received) != 0)
        return;
    if (watching && (pid_t)notice->pid != watching->thread) {
        struct pw_syscall call = {notice->data.arch == NATIVE ? notice->data.nr
                                                              : PW_SYSCALL_FOREIGN,
                                  .thread = (pid_t)notice->pid};
        memcpy(call.arguments, notice->data.args, sizeof call.arguments);
        watching->watch->show(watching->watch->context, &call);
    }
    struct response response = {notice->id, .flags = CONTINUE};
    ioctl(listener, SEND, &response);
}

/* With no listener, the calls of a process that is left would fail. */
static void *answer_to_the_end(void *argument)
{
    struct pollfd watched = {.fd = *(int *)argument, .events = POLLIN};
    free(argument);
    while (!(watched.revents & (POLLHUP | POLLNVAL)))
        if (poll(&watched, 1, -1) > 0 && watched.revents & POLLIN)
            answer(watched.fd, NULL);
    close(watched.fd);
    return NULL;
}

/* Returns whether every process that had the filter has ended. */
static bool serve(const struct watching *watching)
{
    struct pollfd watched[] = {{.fd = watching->listener, .events = POLLIN},
                               {.fd = watching->finished, .events = POLLIN}};
    uint64_t finished_ns = 0;
    while (!finished_ns || pw_clock_since_ns(finished_ns) < 1e6 * GRACE_MS) {
        if (poll(watched, finished_ns ? 1 : 2, GRACE_MS) <= 0)
            continue;
        if (watched[0].revents & POLLIN)
            answer(watching->listener, watching);
        else if (watched[0].revents)
            return true;
        if (!finished_ns && watched[1].revents)
            finished_ns = pw_clock_now_ns();
    }
    return false;
}

/*
 * Before 5.8 a listener is not told when the last process ends, and before 5.5 no call can go on.
 */
static bool kernel_will_do(void)
{
    struct utsname system;
    return uname(&system) == 0 && strverscmp(system.release, "5.8") >= 0;
}

static const char *refusal_for(int failure)
{
    if (!kernel_will_do())
        return "watching system calls takes Linux 5.8";
    /* A process can have only one listener. */
    return failure == EBUSY ? "another program is already watching its system calls, as WSL2's "
                              "mirrored networking and some containers do"
                            : "this system does not allow seccomp to watch system calls";
}

enum pw_syscall_watched pw_syscall_watch(const struct pw_syscall_watch *watch, const char **refusal)
{
    struct watching watching = {watch, .listener = -1, .finished = eventfd(0, EFD_CLOEXEC)};
    bool ended = false;
    pthread_t thread;
    sem_init(&watching.installed, 0, 0);
    if (watching.finished >= 0 && kernel_will_do() &&
        pthread_create(&thread, NULL, run_filtered, &watching) == 0) {
        while (sem_wait(&watching.installed) != 0)
            continue;
        ended = watching.listener >= 0 && serve(&watching);
        int *left = watching.listener >= 0 && !ended ? malloc(sizeof *left) : NULL;
        pthread_t other;
        if (left)
            *left = watching.listener;
        if (left && pthread_create(&other, NULL, answer_to_the_end, left) == 0) {
            pthread_detach(other);
        } else {
            free(left);
            close(watching.listener);
        }
        pthread_join(thread, NULL);
    }
    sem_destroy(&watching.installed);
    close(watching.finished);
    if (watching.listener >= 0)
        return ended ? PW_WATCH_WHOLE : PW_WATCH_OUTLIVED;
    *refusal = refusal_for(watching.failure);
    watch->run(watch->argument);
    return PW_WATCH_REFUSED;
}

size_t pw_syscall_read(const struct pw_syscall *call, uint64_t address, void *out, size_t bytes)
{
    /* The kernel copies whole pieces or none, and the next page may not be mapped. */
    size_t first = 4096 - address % 4096 < bytes ? 4096 - address % 4096 : bytes;
    char *start = (char *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
    const struct iovec there[] = {{start, first}, {start + first, bytes - first}};
    ssize_t got = process_vm_readv(call->thread, &(struct iovec){out, bytes}, 1, there, 2, 0);
    return got > 0 ? (size_t)got : 0;
}
