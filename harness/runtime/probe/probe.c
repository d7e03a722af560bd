#include "runtime/probe/probe.h"

#include <perfward.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "counters/events.h"
#include "os/clock.h"

#define SECOND_NS 1000000000U
/* The requests that start and stop its instrumentation. */
#define CALLGRIND_START 0x43540004U
#define CALLGRIND_STOP 0x43540005U

int64_t pw_probe_heap_bytes;

static struct pw_probe_file *file;
static bool is_opening_events; /* PAPI reads clocks as it starts */

/* Threads' windows overlap, so counting goes on while any is open. */
static struct {
    pthread_mutex_t lock;
    unsigned open;
    struct pw_events events;
    uint64_t before[PW_WIRE_EVENTS];
    uint64_t overhead[PW_WIRE_EVENTS]; /* what two readings of the events count */
} windows = {.lock = PTHREAD_MUTEX_INITIALIZER};

static PW_PROBE_LOCAL struct {
    bool is_main;
    bool in_window;
    uint64_t start_ns;    /* of its window, by its real CPU clock */
    uint64_t scripted_ns; /* the sum of its steps */
} thread;

struct pw_probe_file *pw_probe_attach(void)
{
    static bool has_tried;
    if (has_tried || !environ)
        return file;
    has_tried = true;
    int saved = errno;
    const char *path = getenv(PW_PROBE_VARIABLE);
    int descriptor = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    struct pw_probe_file *mapped =
        mmap(NULL, sizeof *file, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
    if (mapped != MAP_FAILED) {
        mapped->pid = mapped->pid ? mapped->pid : getpid();
        /* The clocks of programs that a benchmark starts are not the framework's. */
        const bool follows_children = mapped->script.clock == PW_PROBE_NO_CLOCK ||
                                      mapped->script.clock == PW_PROBE_EVERY_CLOCK;
        file = mapped->pid == getpid() || follows_children ? mapped : NULL;
        thread.is_main = true;
    }
    errno = saved;
    return file;
}

bool pw_probe_is_counting(void)
{
    return file && (file->script.clock == PW_PROBE_NO_CLOCK ||
                    __atomic_load_n(&windows.open, __ATOMIC_RELAXED));
}

void pw_probe_note_peak(void)
{
    int64_t held = __atomic_load_n(&pw_probe_heap_bytes, __ATOMIC_RELAXED);
    uint64_t peak = __atomic_load_n(&file->totals.peak_bytes, __ATOMIC_RELAXED);
    while (held > (int64_t)peak &&
           !__atomic_compare_exchange_n(&file->totals.peak_bytes, &peak, (uint64_t)held, true,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
}

void pw_probe_give_up(const char *reason)
{
    if (file && !*file->uncounted)
        snprintf(file->uncounted, sizeof file->uncounted, "%s", reason);
}

static void read_events(uint64_t *values)
{
    if (!pw_events_read(&windows.events, values))
        pw_probe_give_up(PW_EVENTS_UNREAD);
}

/* Before main(), so that the program's threads inherit the events. */
__attribute__((constructor)) static void open_events(void)
{
    if (!pw_probe_attach() || file->event_count == 0)
        return;
    const char *names[PW_WIRE_EVENTS];
    for (size_t i = 0; i < file->event_count; i++)
        names[i] = file->events[i];
    struct pw_error err;
    is_opening_events = true;
    if (pw_events_open(&windows.events, names, file->event_count, &err) != PW_OK)
        pw_probe_give_up(err.message);
    else if (!windows.events.inherits)
        pw_probe_give_up("PAPI cannot follow threads on this machine");
    is_opening_events = false;
    for (int round = 0; round < 8; round++) {
        uint64_t after[PW_WIRE_EVENTS] = {0};
        read_events(windows.before);
        read_events(after);
        for (size_t i = 0; i < windows.events.count; i++)
            if (round == 0 || after[i] - windows.before[i] < windows.overhead[i])
                windows.overhead[i] = after[i] - windows.before[i];
    }
}

static int read_real(clockid_t clock, struct timespec *out)
{
    static int (*real)(clockid_t, struct timespec *);
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");
    return real(clock, out);
}

/* The clock library may be next in line. */
static uint64_t real_ns(clockid_t clock)
{
    struct timespec now = {0};
    syscall(SYS_clock_gettime, clock, &now);
    return (uint64_t)now.tv_sec * SECOND_NS + (uint64_t)now.tv_nsec;
}

/* A client request, which is instructions that do nothing outside Valgrind. See its valgrind.h. */
static void switch_callgrind(bool on)
{
    const uint64_t request[6] = {on ? CALLGRIND_START : CALLGRIND_STOP};
#ifdef __aarch64__
    __asm__ __volatile__("mov x4, %0; ror x12, x12, #3; ror x12, x12, #13; ror x12, x12, #51;"
                         "ror x12, x12, #61; orr x10, x10, x10"
                         :
                         : "r"(request)
                         : "x3", "x4", "cc", "memory");
#else
    __asm__ __volatile__("rolq $3, %%rdi; rolq $13, %%rdi; rolq $61, %%rdi; rolq $51, %%rdi;"
                         "xchgq %%rbx, %%rbx"
                         :
                         : "a"(request)
                         : "rdx", "cc", "memory");
#endif
}

static void open_window(void)
{
    thread.start_ns = *file->report ? real_ns(CLOCK_THREAD_CPUTIME_ID) : 0;
    pw_probe_note_peak();
    if (__atomic_fetch_add(&windows.open, 1, __ATOMIC_RELAXED) > 0)
        return;
    read_events(windows.before);
    pw_simulation_begin_();
}

static void close_window(void)
{
    if (__atomic_sub_fetch(&windows.open, 1, __ATOMIC_RELAXED) == 0) {
        uint64_t after[PW_WIRE_EVENTS];
        pw_simulation_end_();
        read_events(after);
        for (size_t i = 0; !*file->uncounted && i < windows.events.count; i++)
            file->totals.events[i] +=
                pw_clock_gap(after[i], windows.before[i] + windows.overhead[i]);
    }
    file->totals.windows++;
    if (*file->report)
        file->totals.cpu_ns += real_ns(CLOCK_THREAD_CPUTIME_ID) - thread.start_ns;
}

static uint64_t size_of(const char *path)
{
    struct stat info = {0};
    int saved = errno;
    if (*path)
        stat(path, &info);
    errno = saved;
    return (uint64_t)info.st_size;
}

static void note_stretch(uint64_t reading, uintptr_t frame)
{
    const struct pw_probe_moment now = {real_ns(CLOCK_MONOTONIC),
                                        real_ns(CLOCK_PROCESS_CPUTIME_ID)};
    const struct pw_reading_stretch next = {
        reading, frame, size_of(file->report), size_of(file->errors), now, now};
    if (file->stretch_count > PW_PROBE_STRETCHES)
        return;
    struct pw_reading_stretch *latest =
        file->stretch_count ? &file->stretches[file->stretch_count - 1] : NULL;
    if (latest && latest->frame == frame && latest->report_bytes == next.report_bytes &&
        latest->error_bytes == next.error_bytes)
        latest->last = now;
    else if (file->stretch_count++ < PW_PROBE_STRETCHES)
        file->stretches[file->stretch_count - 1] = next;
}

/* A reading of any clock, for a program that prints its own timings. */
static void note_any_reading(void)
{
    if (!pw_probe_attach() || file->script.clock != PW_PROBE_EVERY_CLOCK || is_opening_events)
        return;
    pthread_mutex_lock(&windows.lock);
    const uint64_t reading = file->readings++;
    const bool opens = reading == file->script.counted.from && file->script.counted.until;
    const bool closes = reading + 1 == file->script.counted.until && windows.open;
    if (*file->report)
        note_stretch(reading, 0);
    if (closes)
        close_window();
    if (file->switches_callgrind && (opens || closes))
        switch_callgrind(opens);
    if (opens)
        open_window();
    pthread_mutex_unlock(&windows.lock);
}

static bool has(struct pw_reading_range range, uint64_t reading)
{
    return reading >= range.from && reading < range.until;
}

static uint64_t step_after(uint64_t reading)
{
    const struct pw_clock_script *script = &file->script;
    for (size_t i = 0; i < sizeof script->zones / sizeof *script->zones; i++)
        if (has(script->zones[i].readings, reading))
            return script->zones[i].step_ns;
    return script->step_ns;
}

static bool is_numbered(clockid_t clock)
{
    if (is_opening_events || file->script.clock == PW_PROBE_EVERY_CLOCK)
        return false;
    if (file->script.clock == PW_PROBE_STEADY_CLOCK)
        return clock == CLOCK_MONOTONIC && thread.is_main;
    if (clock == CLOCK_PROCESS_CPUTIME_ID)
        return file->script.clock == PW_PROBE_CPU_CLOCKS;
    return clock == CLOCK_THREAD_CPUTIME_ID && file->script.clock != PW_PROBE_NO_CLOCK;
}

static int give(struct timespec *out, uint64_t now_ns)
{
    *out = (struct timespec){(time_t)(now_ns / SECOND_NS), (long)(now_ns % SECOND_NS)};
    return 0;
}

PW_EXPORTED int clock_gettime(clockid_t clock, struct timespec *out)
{
    note_any_reading();
    if (!file || !is_numbered(clock))
        return file && file->script.moves_steady_clock && clock == CLOCK_MONOTONIC
                   ? give(out, real_ns(clock) + thread.scripted_ns)
                   : read_real(clock, out);

    /* The work of a reading is kept outside the window that it opens or closes. */
    pthread_mutex_lock(&windows.lock);
    bool closes = thread.in_window;
    if (closes)
        close_window();
    uint64_t reading = file->readings++;
    if (*file->report && file->script.clock == PW_PROBE_STEADY_CLOCK)
        note_stretch(reading, (uintptr_t)__builtin_frame_address(0));
    if (file->script.clock == PW_PROBE_THREAD_CLOCK)
        read_real(clock, out);
    else
        give(out, SECOND_NS + thread.scripted_ns);
    thread.scripted_ns += step_after(reading);
    if (file->switches_callgrind &&
        (reading == file->script.counted.from || reading == file->script.counted.until))
        switch_callgrind(reading == file->script.counted.from);
    thread.in_window = !closes && has(file->script.counted, reading);
    if (thread.in_window)
        open_window();
    pthread_mutex_unlock(&windows.lock);
    return 0;
}

/* The C library's other clocks. Its declarations of them differ from one release to the next. */
PW_EXPORTED int time_of_day(void *out, void *zone) __asm__("gettimeofday");
PW_EXPORTED int usage_of(int who, void *out) __asm__("getrusage");
PW_EXPORTED clock_t ticks_of(void *out) __asm__("times");

int time_of_day(void *out, void *zone)
{
    static int (*real)(void *, void *);
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "gettimeofday");
    note_any_reading();
    return real(out, zone);
}

int usage_of(int who, void *out)
{
    static int (*real)(int, void *);
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "getrusage");
    note_any_reading();
    return real(who, out);
}

clock_t ticks_of(void *out)
{
    static clock_t (*real)(void *);
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "times");
    note_any_reading();
    return real(out);
}

PW_EXPORTED clock_t clock(void)
{
    static clock_t (*real)(void);
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "clock");
    note_any_reading();
    return real();
}
