#include "measure/job/session.h"

#include <math.h>

#include "os/clock.h"

double pw_session_now_ns(const struct pw_session *session)
{
    const struct pw_request *request = session->request;
    const struct pw_site_times *times = request->sites[PW_HEAD]->times;
    return (double)(request->clock_ns ? request->clock_ns() : pw_clock_now_ns()) -
           (times ? times->link_ns : 0);
}

double pw_session_left_ns(const struct pw_session *session)
{
    return session->rules.suite_budget_ns > 0 && !session->profiling
               ? session->start_ns + session->rules.suite_budget_ns - pw_session_now_ns(session)
               : HUGE_VAL;
}
