/* Programs with regions, chosen by the first argument. Their calls are known exactly. */
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "work.h"

static void visit(const char *name, int times, uint64_t steps)
{
    for (int i = 0; i < times; i++) {
        PW_REGION(name);
        PW_KEEP(work(steps));
    }
}

static void recurse(int depth)
{
    PW_REGION("recursive");
    if (depth > 1)
        recurse(depth - 1);
    else
        usleep(2000);
}

static void shapes(void)
{
    pw_region_begin("outer");
    visit("inner", 3, 100000);
    recurse(1000);
    pw_region_begin("first");
    pw_region_begin("second");
    usleep(2000);
    pw_region_end("first");
    usleep(2000);
    pw_region_end("second");
    char name[16];
    for (int i = 0; i < 6; i++) {
        snprintf(name, sizeof name, "state-%d", i % 2);
        visit(name, 1 + i % 2, 10);
    }
    pw_region_end("outer");
}

static void *share(void *times)
{
    visit("shared", (int)(intptr_t)times, 1000000);
    return NULL;
}

static void family(void)
{
    pthread_t thread;
    pw_region_begin("parent");
    share((void *)1);
    pthread_create(&thread, NULL, share, (void *)9);
    pthread_join(thread, NULL);
    pid_t child = fork();
    if (child == 0) {
        pw_region_end("parent");
        visit("child", 5, 10);
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
    pw_region_end("parent");
}

static void unbalanced(void)
{
    pw_region_end("never begun");
    for (int i = 0; i < 1000; i++) {
        pw_region_begin("never ended");
        visit("sound", 1, 100);
    }
}

static void causes(void)
{
    visit("more", 100 * FACTOR, 10000);
    visit("slower", 100, UINT64_C(10000) * FACTOR);
    visit("same", 100, 10000);
}

/* Each visit takes exactly one page fault. */
static void faults(void)
{
    enum {
        PAGES = 3000
    };
    size_t size = (size_t)getpagesize();
    char *pages = mmap(NULL, PAGES * size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(pages, PAGES * size, MADV_NOHUGEPAGE);
    for (size_t i = 0; pages != MAP_FAILED && i < PAGES; i++) {
        PW_REGION("touch");
        pages[i * size] = 1;
    }
}

static void *fault_too(void *unused)
{
    faults();
    return unused;
}

static void threaded_faults(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, fault_too, NULL);
    faults();
    pthread_join(thread, NULL);
}

static void names(void)
{
    char name[16];
    for (int i = 0; i < 1500; i++) {
        snprintf(name, sizeof name, "n%d", i);
        visit(name, 1, 1);
    }
}

/* Each thread enters a region named for the CPUs that it may use. */
static void places(void)
{
#pragma omp parallel num_threads(2)
    {
        cpu_set_t cpus;
        char name[32];
        sched_getaffinity(0, sizeof cpus, &cpus);
        snprintf(name, sizeof name, "%d CPUs, on %d", CPU_COUNT(&cpus), sched_getcpu());
        visit(name, 1, 1);
    }
}

PW_BENCH(kernel, b)
{
    visit("set-up", 1, 1);
    PW_LOOP(b) {
        visit("steady", 2, 1000);
        visit("planted", 1, UINT64_C(2000) * FACTOR);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } modes[] = {{"shapes", shapes}, {"family", family},          {"unbalanced", unbalanced},
                 {"causes", causes}, {"faults", threaded_faults}, {"names", names},
                 {"places", places}};
    for (size_t i = 0; argc > 1 && i < sizeof modes / sizeof *modes; i++) {
        if (strcmp(argv[1], modes[i].name) == 0) {
            modes[i].run();
            return 0;
        }
    }
    if (argc < 3)
        return pw_main(argc, argv);
    visit(argv[1], (int)strtol(argv[2], NULL, 10), 1);
    return 0;
}
