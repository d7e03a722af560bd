/* format.h - what a form of report provides. formats.c lists those that are written to files. */
#ifndef PW_REPORTS_COMPARISON_FORMAT_H
#define PW_REPORTS_COMPARISON_FORMAT_H

#include "stats/compare/report.h"
#include "util/buffer.h"

struct pw_style {
    bool colour;
    bool verbose;        /* every metric, not only those that decided or moved */
    const char *sources; /* where a forge shows files, before a commit and a path; or NULL */
};

/* A format's file declares its function with this, and needs no header. */
typedef void pw_report_writer(struct pw_buffer *out, const struct pw_report *report,
                              struct pw_style style);

#endif
