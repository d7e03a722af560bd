#include "measure/slicing/time_slices.h"

#include <math.h>
#include <sched.h>
#include <signal.h>

#include "model/samples.h"
#include "os/clock.h"
#include "os/watchlist.h"

#define LONGEST_TURN_NS 50e6
/* A turn's CPU time over its length. Waking and stopping threads adds less. */
#define LEAST_PARALLELISM 1.4

static double had_ns(const struct pw_time_slices *slices, const struct pw_sliced *side,
                     double turn_ns)
{
    clockid_t clock = 0;
    if (slices->by_cpu_time && side->group.most_processes <= 1 &&
        clock_getcpuclockid(side->group.id, &clock) == 0)
        return (double)pw_clock_read_ns(clock);
    return side->had_ns + turn_ns;
}

static void note_demand(const struct pw_time_slices *slices, struct pw_sliced *side,
                        size_t runnable, size_t others, double turn_ns)
{
    const double wanted_ns = turn_ns * (double)(runnable < slices->cpus ? runnable : slices->cpus);
    side->wanted_ns += wanted_ns;
    if (wanted_ns == 0 || others == 0 || runnable + others <= slices->online_cpus)
        return;
    side->contended_ns += turn_ns;
    side->contended_wanted_ns += wanted_ns;
}

static void end_turn(const struct pw_time_slices *slices, struct pw_sliced *side, uint64_t start_ns)
{
    size_t runnable = pw_process_group_look(&side->group);
    bool idle = runnable == 0 && !pw_process_group_has_exited(&side->group);
    side->surplus_runnable += runnable > 1 ? runnable - 1 : 0;
    side->stopped = slices->count > 1 && !idle && !slices->exchanges;
    if (side->stopped)
        pw_process_group_stop(&side->group);
    side->stopped_ns = pw_clock_now_ns();
    double turn_ns = (double)(side->stopped_ns - start_ns);
    if (side->looks++ == 0)
        side->first_turn_end_ns = side->stopped_ns;
    else
        side->between_ns += turn_ns;
    side->had_ns = had_ns(slices, side, turn_ns);
    idle &= !side->clock || !__atomic_load_n(&side->clock->sleeping, __ATOMIC_ACQUIRE) ||
            side->clock->mode != PW_CLOCK_CPU;
    side->idle_ns += idle ? turn_ns : 0;
    if (idle && side->clock)
        __atomic_store_n(&side->clock->idle_ns, (uint64_t)side->idle_ns, __ATOMIC_RELAXED);
    side->unstopped_ns += side->stopped ? 0 : turn_ns;
    if (!side->stopped || slices->by_cpu_time)
        return;
    pw_process_group_await_stop(&side->group);
    side->parallel_turns += (double)pw_process_group_read_cpu_ns(&side->group) >
                            LEAST_PARALLELISM * (turn_ns + side->unstopped_ns);
    note_demand(slices, side, runnable, pw_process_group_count_others(), turn_ns);
    side->unstopped_ns = 0;
}

/* Only its own turns count toward its timeout, and each benchmark has the whole of that. */
static enum pw_status check_progress(struct pw_sliced *side, uint64_t start_ns,
                                     struct pw_error *err)
{
    size_t markers = side->markers.count;
    side->unmarked_ns =
        pw_markers_scan(&side->markers) ? 0 : side->unmarked_ns + pw_clock_since_ns(start_ns);
    if (side->markers.count != markers)
        side->marked_ns = side->had_ns;
    return pw_channel_check(side->launcher, pw_clock_now_ns() - (uint64_t)side->unmarked_ns,
                            "while running", err);
}

static enum pw_status begin(struct pw_time_slices *slices, size_t number, struct pw_error *err)
{
    struct pw_sliced *side = &slices->sides[number];
    enum pw_status status = slices->start(slices->context, number, err);
    if (status == PW_OK)
        status = pw_channel_receive(side->launcher, "while starting", err);
    if (status == PW_OK)
        side->group.id = (pid_t)pw_message_take_count(&side->launcher->message);
    if (side->group.id)
        pw_watchlist_add_group(side->group.id);
    return status;
}

/* One that is well behind goes again, so that a turn that ran long is made up for. */
static bool hands_over(const struct pw_sliced *side, const struct pw_sliced *other, double turn_ns)
{
    if (side->ended || other->ended || !side->stopped)
        return side->ended;
    if (side->markers.count != other->markers.count)
        return side->markers.count > other->markers.count;
    return side->had_ns - side->marked_ns + turn_ns / 2 >= other->had_ns - other->marked_ns;
}

static void note_absence(const struct pw_sliced *side, uint64_t now_ns)
{
    if (side->clock)
        __atomic_add_fetch(&side->clock->away_ns, now_ns - side->stopped_ns, __ATOMIC_RELEASE);
}

static enum pw_status take_turn(struct pw_time_slices *slices, size_t number, struct pw_error *err)
{
    struct pw_sliced *side = &slices->sides[number];
    bool first = side->looks == 0;
    if (first)
        pthread_mutex_lock(slices->staging);
    enum pw_status status = first ? begin(slices, number, err) : PW_OK;
    double turn_ns = slices->turn_ns * (0.75 + 0.5 * pw_random_unit(slices->random));
    /* There is no more to learn of a lone one that has threads, and looking would disturb them. */
    if (slices->count == 1 && side->group.threaded)
        turn_ns = LONGEST_TURN_NS;
    uint64_t start_ns = first || side->stopped ? pw_clock_now_ns() : side->stopped_ns;
    if (side->stopped) {
        note_absence(side, start_ns);
        pw_process_group_continue(&side->group, &slices->sides[!number].group);
    }

    /* One that could not be started has no group, and only its launcher's message to wait for. */
    turn_ns = side->group.id ? turn_ns : HUGE_VAL;
    do
        side->ended = status == PW_OK &&
                      pw_channel_wait(side->launcher, turn_ns - pw_clock_since_ns(start_ns));
    while (status == PW_OK && !side->ended && pw_clock_since_ns(start_ns) < turn_ns);
    side->last_turn_ns = start_ns;
    if (status == PW_OK && !side->ended) {
        end_turn(slices, side, start_ns);
        status = check_progress(side, start_ns, err);
    }
    if (first)
        pthread_mutex_unlock(slices->staging);
    return status;
}

static enum pw_status alternate(struct pw_time_slices *slices, struct pw_error *err)
{
    enum pw_status status = PW_OK;
    for (size_t number = 0; status == PW_OK && !slices->sides[number].ended;) {
        struct pw_sliced *side = &slices->sides[number];
        slices->at_fault = number;
        status = take_turn(slices, number, err);
        const struct pw_sliced *other = &slices->sides[slices->count == PW_SIDES && number == 0];
        if (hands_over(side, other, slices->turn_ns))
            number = (size_t)(other - slices->sides);
    }
    return status;
}

/* A side that is a benchmark ahead is stopped until the other has caught up. */
static void keep_abreast(struct pw_sliced *side, const struct pw_sliced *other)
{
    bool ahead = !other->ended && side->markers.count > other->markers.count;
    if (side->stopped && !ahead)
        note_absence(side, pw_clock_now_ns());
    if (!side->ended && side->stopped != ahead)
        kill(-side->group.id, ahead ? SIGSTOP : SIGCONT);
    side->stopped = ahead;
}

static void move_to(struct pw_sliced *side, int cpu)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)cpu, &one);
    side->cpu = cpu;
    if (!side->ended)
        sched_setaffinity(side->group.id, sizeof one, &one);
}

static enum pw_status exchange(struct pw_time_slices *slices, struct pw_error *err)
{
    struct pw_sliced *sides = slices->sides;
    const int own_cpu = sides[0].cpu;
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < PW_SIDES; i++)
        status = take_turn(slices, slices->at_fault = i, err);
    while (status == PW_OK && !(sides[0].ended && sides[1].ended)) {
        uint64_t start_ns = pw_clock_now_ns();
        pw_channel_wait(sides[sides[0].ended].launcher,
                        slices->turn_ns * (0.75 + 0.5 * pw_random_unit(slices->random)));
        for (size_t i = 0; status == PW_OK && i < PW_SIDES; i++) {
            slices->at_fault = i;
            sides[i].ended = sides[i].ended || pw_channel_wait(sides[i].launcher, 0);
            if (sides[i].ended || sides[i].stopped)
                continue;
            end_turn(slices, &sides[i], start_ns);
            status = check_progress(&sides[i], start_ns, err);
        }
        /* The one that we have preempted always goes first, so that both are treated alike. */
        struct pw_sliced *near = &sides[sides[0].cpu != own_cpu];
        struct pw_sliced *far = &sides[sides[0].cpu == own_cpu];
        if (status != PW_OK)
            break;
        keep_abreast(near, far);
        keep_abreast(far, near);
        move_to(near, far->cpu);
        move_to(far, own_cpu);
    }
    return status;
}

enum pw_status pw_time_slices_run(struct pw_time_slices *slices, struct pw_error *err)
{
    enum pw_status status = slices->exchanges ? exchange(slices, err) : alternate(slices, err);
    PW_EACH(side, slices->sides, status == PW_OK ? 0 : slices->count) {
        if (side->group.id && !side->ended)
            kill(-side->group.id, SIGKILL);
        pw_channel_close(side->launcher);
    }
    return status;
}

double pw_sliced_elapsed_ns(const struct pw_sliced *side, uint64_t start_ns, uint64_t end_ns)
{
    if (!side->first_turn_end_ns)
        return (double)(end_ns - start_ns);
    return (double)pw_clock_gap(side->first_turn_end_ns, start_ns) + side->between_ns +
           (double)pw_clock_gap(end_ns, side->last_turn_ns);
}

double pw_sliced_denied_ns(const struct pw_sliced *side, double elapsed_ns, double cpu_ns,
                           bool is_parallel)
{
    if (side->contended_ns == 0)
        return 0;
    const double share = fmin((side->wanted_ns - cpu_ns) / side->contended_wanted_ns, 1);
    const double most_ns =
        fmax(elapsed_ns - (is_parallel ? (double)side->group.busiest_ns : cpu_ns), 0);
    return fmin(fmax(side->contended_ns * share, 0), most_ns);
}
