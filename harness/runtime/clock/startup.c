/* How a program starts: with its stack at the pair's offset, and the rest of it at random. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/personality.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "protocol/stack_offset.h"
#include "runtime/clock/preload.h"

typedef int start_main(void *main, int argc, char **argv, void *init, void *fini, void *rtld_fini,
                       void *stack_end);
PW_EXPORTED start_main start_at_offset __asm__("__libc_start_main");

int start_at_offset(void *main, int argc, char **argv, void *init, void *fini, void *rtld_fini,
                    void *stack_end)
{
    start_main *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "__libc_start_main");
    if (pw_preload_shared()->writes_lines)
        setvbuf(stdout, NULL, _IOLBF, 0);
    volatile char gap[pw_stack_offset_gap(__builtin_frame_address(0))];
    gap[0] = 0;
    return real(main, argc, argv, init, fini, rtld_fini, stack_end) + gap[0];
}

/*
 * A framework may ask for no ASLR, and execute itself again if it then finds that set. Every
 * process would have the same addresses, and so be the same sample.
 */
PW_EXPORTED int personality(unsigned long persona)
{
    bool asks = persona == 0xffffffff;
    return (int)syscall(SYS_personality, asks || !pw_preload_shared()->keeps_aslr
                                             ? persona
                                             : persona & ~(unsigned long)ADDR_NO_RANDOMIZE);
}
