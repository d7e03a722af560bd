#include "measure/job/failure.h"

enum pw_fault pw_failure_judge(struct pw_failure *pending, struct pw_failure *latest, bool altered)
{
    const struct pw_failure earlier = *pending;
    *pending = (struct pw_failure){0};
    if (!latest->reason) {
        *latest = earlier;
        return earlier.reason ? PW_FAULT_OWN : PW_FAULT_NONE;
    }
    if (!altered)
        return PW_FAULT_OWN;
    if (earlier.reason)
        return PW_FAULT_ALTERATION;
    *pending = *latest;
    return PW_FAULT_UNKNOWN;
}
