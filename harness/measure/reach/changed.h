/* changed.h - the functions whose machine code differs between the sides, by who ran them. */
#ifndef PW_MEASURE_REACH_CHANGED_H
#define PW_MEASURE_REACH_CHANGED_H

#include "measure/job/job.h"
#include "measure/job/row.h"

struct pw_change_survey;

struct pw_change_survey *pw_change_survey_begin(struct pw_session *session);

/* Those that the benchmark ran. Every benchmark of the check is to be shown to this. */
struct pw_changed_functions pw_change_survey_add(struct pw_change_survey *survey,
                                                 const struct pw_job *job,
                                                 const struct pw_job_row *row);

/* Those of the head that none of them ran. There are none where that is not known of them all. */
struct pw_changed_functions pw_change_survey_end(struct pw_change_survey *survey);

#endif
