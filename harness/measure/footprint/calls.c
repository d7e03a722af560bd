#include "measure/footprint/calls.h"

#include <sys/mman.h>
#include <sys/syscall.h>

#include "util/arena.h"

const struct pw_call_rule pw_call_rules[] = {
#ifdef SYS_open
    {SYS_open, PW_CALL_OPENS, .paths = {1}},
    {SYS_creat, PW_CALL_WRITES, .paths = {1}},
    {SYS_mkdir, PW_CALL_WRITES, .paths = {1}},
    {SYS_rmdir, PW_CALL_WRITES, .paths = {1}},
    {SYS_unlink, PW_CALL_WRITES, .paths = {1}},
    {SYS_rename, PW_CALL_WRITES, .paths = {1, 2}},
    {SYS_link, PW_CALL_READS, .paths = {1}},
    {SYS_link, PW_CALL_WRITES, .paths = {2}},
    {SYS_stat, PW_CALL_EXAMINES, .paths = {1}},
    {SYS_lstat, PW_CALL_EXAMINES, .paths = {1}},
    {SYS_access, PW_CALL_EXAMINES, .paths = {1}},
    {SYS_readlink, PW_CALL_EXAMINES, .paths = {1}},
    {SYS_symlink, PW_CALL_WRITES, .paths = {2}},
    {SYS_mknod, PW_CALL_WRITES, .paths = {1}},
    {SYS_chmod, PW_CALL_WRITES, .paths = {1}},
    {SYS_alarm, PW_CALL_SETS_ALARM, .unless_zero = 1},
#endif
    {SYS_openat, PW_CALL_OPENS, {2}, .at = true},
#ifdef SYS_openat2
    {SYS_openat2, PW_CALL_OPENS_HOW, {2}, .at = true},
#endif
    {SYS_execve, PW_CALL_EXECUTES, .paths = {1}},
    {SYS_execveat, PW_CALL_EXECUTES, {2}, .at = true},
    {SYS_mkdirat, PW_CALL_WRITES, {2}, .at = true},
    {SYS_unlinkat, PW_CALL_WRITES, {2}, .at = true},
    {SYS_renameat, PW_CALL_WRITES, {2, 4}, .at = true},
    {SYS_renameat2, PW_CALL_WRITES, {2, 4}, .at = true},
    {SYS_newfstatat, PW_CALL_EXAMINES, {2}, .at = true},
    {SYS_statx, PW_CALL_EXAMINES, {2}, .at = true},
    {SYS_faccessat, PW_CALL_EXAMINES, {2}, .at = true},
#ifdef SYS_faccessat2
    {SYS_faccessat2, PW_CALL_EXAMINES, {2}, .at = true},
#endif
    {SYS_readlinkat, PW_CALL_EXAMINES, {2}, .at = true},
    {SYS_linkat, PW_CALL_READS, {2}, .at = true},
    {SYS_linkat, PW_CALL_WRITES, {4}, .at = true},
    {SYS_symlinkat, PW_CALL_WRITES, {3}, .at = true},
    {SYS_mknodat, PW_CALL_WRITES, {2}, .at = true},
    {SYS_fchmodat, PW_CALL_WRITES, {2}, .at = true},
    {SYS_utimensat, PW_CALL_WRITES, {2}, .at = true, .unless_zero = 2},
    {SYS_truncate, PW_CALL_WRITES, .paths = {1}},
    {SYS_flock, .effect = PW_CALL_LOCKS},
    {SYS_fcntl, .effect = PW_CALL_CONTROLS},
    {SYS_socket, .effect = PW_CALL_MAKES_SOCKET},
    {SYS_bind, .effect = PW_CALL_BINDS},
    {SYS_connect, .effect = PW_CALL_CONNECTS},
    {SYS_shmget, PW_CALL_USES_KEY, .unless_zero = 1},
    {SYS_semget, PW_CALL_USES_KEY, .unless_zero = 1},
    {SYS_msgget, PW_CALL_USES_KEY, .unless_zero = 1},
    {SYS_mq_open, .effect = PW_CALL_USES_QUEUE},
    {SYS_io_uring_setup, .effect = PW_CALL_HIDES_CALLS},
    {SYS_mmap, PW_CALL_MAPS_CODE, .unless_zero = 3, .bits = PROT_EXEC},
    {SYS_mprotect, PW_CALL_MAKES_CODE, .unless_zero = 3, .bits = PROT_EXEC},
    {SYS_nanosleep, .effect = PW_CALL_SLEEPS},
    {SYS_clock_nanosleep, .effect = PW_CALL_SLEEPS},
    {SYS_setitimer, .effect = PW_CALL_SETS_ALARM},
    {SYS_timer_create, .effect = PW_CALL_MAKES_TIMER},
    {SYS_timerfd_create, .effect = PW_CALL_MAKES_TIMER},
    {SYS_io_setup, .effect = PW_CALL_SYNCS},
    {SYS_fsync, .effect = PW_CALL_SYNCS},
    {SYS_fdatasync, .effect = PW_CALL_SYNCS},
    {SYS_sync, .effect = PW_CALL_SYNCS},
    {SYS_syncfs, .effect = PW_CALL_SYNCS},
    {SYS_msync, .effect = PW_CALL_SYNCS},
    {SYS_sync_file_range, .effect = PW_CALL_SYNCS},
    {SYS_futex, PW_CALL_WAITS_ON_FUTEX, .unless_zero = 4},
    {SYS_setsid, .effect = PW_CALL_LEAVES_GROUP},
    {SYS_setpgid, .effect = PW_CALL_LEAVES_GROUP},
    {SYS_sched_setaffinity, .effect = PW_CALL_PINS},
    {SYS_sched_setscheduler, .effect = PW_CALL_PINS},
    {SYS_sched_setattr, .effect = PW_CALL_PINS},
    {SYS_close, .effect = PW_CALL_CLOSES_INPUT},
    {SYS_exit_group, .effect = PW_CALL_EXITS},
};

const size_t pw_call_rule_count = PW_COUNT(pw_call_rules);
