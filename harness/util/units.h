/* units.h - quantities as people write and read them. Allocates nothing. */
#ifndef PW_UTIL_UNITS_H
#define PW_UTIL_UNITS_H

#include <stdbool.h>

/* Returned by value, so `.text` is good until the end of the full expression. */
struct pw_label {
    char text[64];
};

/* "2%" or "0.5 %" gives 0.02 or 0.005. The sign is required: a bare 0.5 is ambiguous. */
bool pw_units_parse_percent(const char *text, double *fraction);

/* A positive number with one of the units ns, us, ms, s, m, min, h or d. */
bool pw_units_parse_duration(const char *text, double *ns);

/* Three significant digits in a fitting multiple of the unit, such as "1.25 ms" or "3.10 GB/s". */
struct pw_label pw_units_format(double value, const char *unit);

/* An estimate of a wait, such as "40 s" or "3 min". */
struct pw_label pw_units_format_wait(double ns);

/* A change such as "+7.2%". */
struct pw_label pw_units_format_change(double fraction);

#endif
