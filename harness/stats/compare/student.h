/* student.h - Student's t distribution, for any positive and real degrees of freedom. */
#ifndef PW_STATS_COMPARE_STUDENT_H
#define PW_STATS_COMPARE_STUDENT_H

/* The critical value for 5% with infinitely many degrees of freedom. */
#define PW_NORMAL_95 1.959964
/* A normal variable's standard deviation over its median absolute deviation. */
#define PW_SD_OF_MEDIAN 1.4826

/* The probability that |T| is at least |t|. */
double pw_student_p(double t, double df);

/* The t at which that probability is `p`. */
double pw_student_critical(double p, double df);

#endif
