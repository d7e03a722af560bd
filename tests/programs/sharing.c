/*
 * A command that works for about MILLISECONDS and does one more thing: sharing.c MILLISECONDS HOW.
 * It leaves a file of its own in `runs`, with when it began and ended.
 */
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "work.h"

static long milliseconds;

/* By the true clock, whichever the C library gives. */
static double now_ms(void)
{
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + (double)now.tv_nsec / 1e6;
}

static void *labour(void *unused)
{
    PW_KEEP(work(800000 * (uint64_t)milliseconds));
    return unused;
}

static int listen_on(int port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return bind(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
}

/* Fails where another process has what it needs. */
static int take(const char *how)
{
    if (strcmp(how, "file") == 0)
        return open("taken", O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (strcmp(how, "lock") == 0)
        return flock(open("lockfile", O_RDONLY), LOCK_EX | LOCK_NB);
    if (strncmp(how, "port=", 5) == 0)
        return listen_on((int)strtol(how + 5, NULL, 10));
    if (strcmp(how, "sleep") == 0)
        return usleep(100000);
    /* A wait that no one system call is sure to mean. */
    if (strcmp(how, "poll") == 0)
        return poll(NULL, 0, 100);
    return strcmp(how, "sync") == 0 ? fsync(open("lockfile", O_RDONLY)) : 0;
}

static void run(const char *how)
{
    pthread_t other;
    if (strcmp(how, "threads") == 0 && pthread_create(&other, NULL, labour, NULL) == 0) {
        labour(NULL);
        pthread_join(other, NULL);
    } else if (strcmp(how, "child") == 0 || strcmp(how, "session") == 0) {
        if (fork() == 0) {
            if (strcmp(how, "session") == 0)
                setsid();
            labour(NULL);
            _exit(0);
        }
        wait(NULL);
    } else if (strcmp(how, "region") == 0) {
        pw_region_begin("all");
        labour(NULL);
        pw_region_end("all");
    } else {
        labour(NULL);
    }
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    milliseconds = strtol(argv[1], NULL, 10);
    double start_ms = now_ms();
    char name[] = "runs/XXXXXX";
    int log = mkstemp(name);
    if (take(argv[2]) < 0)
        return dprintf(log, "collided") > 0;
    run(argv[2]);
    if (strcmp(argv[2], "file") == 0)
        unlink("taken");
    return dprintf(log, "%f %f", start_ms, now_ms()) < 0;
}
