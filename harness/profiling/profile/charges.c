#include "profiling/profile/charges.h"

#include <string.h>

#include "util/text.h"

enum pw_charge pw_charge_of(const struct pw_profile *profile, const struct pw_cost *cost)
{
    if (!cost->call || cost->doing == PW_DOING_READY ||
        (cost->doing == PW_DOING_CHILD && cost->stalled <= 0))
        return PW_CHARGE_NONE;
    const char *innermost = pw_profile_frame_of(profile, cost->call)->function;
    return cost->doing == PW_DOING_CPU && !pw_text_starts(innermost, PW_RUNTIME_WAIT)
               ? PW_CHARGE_RUNNING
               : PW_CHARGE_WAITING;
}

uint32_t pw_charge_call(const struct pw_profile *profile, const struct pw_cost *cost)
{
    uint32_t own = pw_profile_own_call(profile, cost->call);
    return own ? own : cost->call;
}

uint32_t pw_charge_call_of(const struct pw_profile *profile, const struct pw_cost *cost,
                           const struct pw_culprit *culprit)
{
    if (pw_charge_of(profile, cost) != (culprit->waiting ? PW_CHARGE_WAITING : PW_CHARGE_RUNNING))
        return 0;
    uint32_t call = pw_charge_call(profile, cost);
    return strcmp(pw_profile_frame_of(profile, call)->function, culprit->function) == 0 ? call : 0;
}

uint32_t pw_charge_caller(const struct pw_profile *profile, uint32_t call)
{
    const char *name = pw_profile_frame_of(profile, call)->function;
    while (call && strcmp(pw_profile_frame_of(profile, call)->function, name) == 0)
        call = pw_profile_own_call(profile, profile->calls[call].caller);
    return call;
}
