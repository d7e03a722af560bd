/*
 * perfward.h - write benchmarks for perfward, in C or C++.
 *
 *     PW_BENCH(sum, b) {
 *         double *v = make_input(N);      // set-up: untimed, once in each process
 *         PW_LOOP(b) {
 *             PW_KEEP(sum(v, N));         // only the loop is measured
 *         }
 *         free(v);
 *     }
 *     PW_MAIN()
 *
 * Call the functions that take `b` from the thread that runs the benchmark's body. Strings are
 * copied. Names that end in an underscore serve the macros, and are not for direct use.
 */
#ifndef PERFWARD_H
#define PERFWARD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PW_API __attribute__((visibility("default")))

/* One running benchmark. */
struct pw_bench;

/* Defines the benchmark `name`. Its body follows in braces, and holds exactly one PW_LOOP. */
#define PW_BENCH(name, b)                                                                          \
    static void pw_body_##name(struct pw_bench *);                                                 \
    __attribute__((constructor)) static void pw_define_##name(void)                                \
    {                                                                                              \
        pw_define_(#name, pw_body_##name, __FILE__, __LINE__);                                     \
    }                                                                                              \
    static void pw_body_##name(struct pw_bench *const b __attribute__((unused)))

/*
 * Each of these follows its PW_BENCH and gives it one more argument, read with pw_arg(). The
 * benchmark runs for every combination, under names such as `sum/4096` and `gemm/64/8`.
 */
/* The values listed. */
#define PW_ARGS(name, ...) PW_AXIS_(name, PW_AXIS_LIST_, __COUNTER__, __VA_ARGS__)
/* first, first * factor, first * factor^2 ... and last. */
#define PW_RANGE(name, first, last, factor)                                                        \
    PW_AXIS_(name, PW_AXIS_RANGE_, __COUNTER__, first, last, factor)
/* first, first + step, first + 2 * step ... as far as last. */
#define PW_STEPS(name, first, last, step)                                                          \
    PW_AXIS_(name, PW_AXIS_STEPS_, __COUNTER__, first, last, step)

/* The measured loop. perfward picks the number of iterations. Do not leave it early. */
#define PW_LOOP(b)                                                                                 \
    for (uint64_t pw_left_ = 0; (pw_left_ = pw_loop_next_(b, pw_left_)) != 0;)                     \
        for (; pw_left_ != 0; --pw_left_)

/* Inside PW_LOOP: a block that is neither timed nor counted, such as a reset of the input. */
#define PW_UNTIMED(b) for (int pw_once_ = (pw_pause(b), 1); pw_once_; pw_resume(b), pw_once_ = 0)

/* Makes the compiler compute a value, and assume that all memory was read and changed. */
#ifdef __cplusplus
#define PW_KEEP(...) pw_keep_(__VA_ARGS__)
#else
#define PW_KEEP(...)                                                                               \
    do {                                                                                           \
        __extension__ __auto_type pw_kept_ = (__VA_ARGS__);                                        \
        PW_USE_(pw_kept_);                                                                         \
    } while (0)
#endif

/* Makes the compiler forget a scalar variable's value, so that work on it stays in the loop. */
#define PW_OPAQUE(variable) __asm__ __volatile__("" : "+r"(variable))

/* Fails the benchmark unless the condition holds, so that faster but wrong never passes. */
#define PW_CHECK(b, condition)                                                                     \
    ((condition) ? (void)0                                                                         \
                 : pw_fail_bench(b, "%s:%d: check failed: %s", __FILE__, __LINE__, #condition))

/* Defines main(). Use it in one source file, or call pw_main() from your own main(). */
#define PW_MAIN()                                                                                  \
    int main(int argc, char **argv)                                                                \
    {                                                                                              \
        return pw_main(argc, argv);                                                                \
    }

/* Serves perfward if it launched the program, or else prints a table. Returns an exit status. */
PW_API int pw_main(int argc, char **argv);

/* The benchmark's argument number `index`, from 0. */
PW_API int64_t pw_arg(struct pw_bench *b, size_t index);

/* The iterations that this process has run, warm-up included. For use after the loop. */
PW_API uint64_t pw_iterations(const struct pw_bench *b);

/* What PW_UNTIMED calls. */
PW_API void pw_pause(struct pw_bench *b);
PW_API void pw_resume(struct pw_bench *b);

/* Work done by one iteration. These add the metrics throughput, items_per_second and flops. */
PW_API void pw_set_bytes(struct pw_bench *b, double bytes);
PW_API void pw_set_items(struct pw_bench *b, double items);
PW_API void pw_set_flops(struct pw_bench *b, double flops);

enum pw_direction {
    PW_LOWER_IS_BETTER,
    PW_HIGHER_IS_BETTER
};

/* Reports a metric of your own: one value for each process. `unit` may be NULL. */
PW_API void pw_set_metric(struct pw_bench *b, const char *name, double value, const char *unit,
                          enum pw_direction direction);

/*
 * Declares bytes of the benchmark's answer, which must not depend on the number of iterations.
 * The benchmark fails if any two processes disagree, so the head is checked against the base.
 */
PW_API void pw_add_result(struct pw_bench *b, const void *data, size_t size);

/* Skip or fail the benchmark, with a reason. Both return; a later PW_LOOP runs no iteration. */
PW_API void pw_skip(struct pw_bench *b, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
PW_API void pw_fail_bench(struct pw_bench *b, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/*
 * Markers, for any program and any thread. They do nothing unless perfward launched the program.
 */

/* A named region, which must end on the thread where it began. Regions may nest and overlap. */
PW_API void pw_region_begin(const char *name);
PW_API void pw_region_end(const char *name);

/* A region from here to the end of the enclosing block. The name must last as long. */
#define PW_REGION(name) PW_REGION_(name, __COUNTER__)

/* Labels this thread's samples in a profile, until the pop. Tags nest. */
PW_API void pw_tag_push(const char *key, const char *value);
PW_API void pw_tag_pop(void);

/* A bookmark on a timeline. */
PW_API void pw_mark(const char *text);

/* What the macros expand to. */

enum pw_axis_kind_ {
    PW_AXIS_LIST_,
    PW_AXIS_RANGE_,
    PW_AXIS_STEPS_
};

PW_API void pw_define_(const char *name, void (*body)(struct pw_bench *), const char *file,
                       int line);
PW_API void pw_define_axis_(void (*body)(struct pw_bench *), int order, enum pw_axis_kind_ kind,
                            const int64_t *values, size_t count);
PW_API uint64_t pw_loop_next_(struct pw_bench *b, uint64_t left);

/* Callgrind is told these names. They are exported so that they outlive `strip`. */
PW_API void pw_simulation_begin_(void);
PW_API void pw_simulation_end_(void);

#define PW_JOIN_(a, b) a##b
#define PW_AXIS_(name, kind, order, ...)                                                           \
    __attribute__((constructor)) static void PW_JOIN_(pw_axis_, order)(void)                       \
    {                                                                                              \
        const int64_t pw_values_[] = {__VA_ARGS__};                                                \
        pw_define_axis_(pw_body_##name, order, kind, pw_values_,                                   \
                        sizeof pw_values_ / sizeof *pw_values_);                                   \
    }

#ifdef __cplusplus
#define PW_REGION_(name, number) const pw_region_scope PW_JOIN_(pw_region_, number)(name)
#else
static inline const char *pw_region_enter_(const char *name)
{
    pw_region_begin(name);
    return name;
}

static inline void pw_region_leave_(const char *const *name)
{
    pw_region_end(*name);
}

#define PW_REGION_(name, number)                                                                   \
    __attribute__((cleanup(pw_region_leave_), unused)) const char *const PW_JOIN_(                 \
        pw_region_, number) = pw_region_enter_(name)
#endif

/* A register where the value fits one, or else memory. */
#define PW_USE_(value) __asm__ __volatile__("" : : "r,m"(value) : "memory")

#ifdef __cplusplus
}

/* What PW_REGION declares. The region ends however the scope does, by an exception too. */
class pw_region_scope
{
  public:
    explicit pw_region_scope(const char *name) : name_(name)
    {
        pw_region_begin(name);
    }
    ~pw_region_scope()
    {
        pw_region_end(name_);
    }
    pw_region_scope(const pw_region_scope &) = delete;
    pw_region_scope &operator=(const pw_region_scope &) = delete;

  private:
    const char *name_;
};

extern "C++" template <typename T>
__attribute__((always_inline)) inline void pw_keep_(const T &value)
{
    PW_USE_(value);
}
#endif

#endif
