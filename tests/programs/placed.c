/*
 * Reports where the linker put a function, as metrics whose means show that the layouts were
 * balanced. With LIBRARY, it is just that function.
 */
#include <perfward.h>

uintptr_t library_address(void);

#ifdef LIBRARY
static __attribute__((noinline, aligned(16))) void nothing(void)
{
    __asm__ __volatile__("");
}

uintptr_t library_address(void)
{
    return (uintptr_t)nothing;
}
#else
int main(int argc, char **argv) __attribute__((aligned(16)));

PW_BENCH(placed, b)
{
    PW_LOOP(b) {
        PW_KEEP(library_address());
    }
    pw_set_metric(b, "main", (double)((uintptr_t)main % 64), NULL, PW_LOWER_IS_BETTER);
    pw_set_metric(b, "library", (double)(library_address() % 64), NULL, PW_LOWER_IS_BETTER);
}

PW_MAIN()
#endif
