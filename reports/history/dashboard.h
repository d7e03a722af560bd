/*
 * dashboard.h - a static site, which web/dashboard.js draws.
 *
 * index.html has only the overview. Each trend, and each page of commits, is a script in data/ that
 * is loaded when it is needed: a page may load scripts from its folder, though not JSON, with no
 * server. A trend's file is named after the series and a page's after its contents, so a tab that
 * was opened before the site was written again can never show the wrong ones.
 */
#ifndef PW_REPORTS_HISTORY_DASHBOARD_H
#define PW_REPORTS_HISTORY_DASHBOARD_H

#include "reports/history/trend.h"

struct pw_dashboard_row {
    enum pw_health health;
    double size; /* of what stands */
    const char *title;
    cJSON *json;
};

struct pw_dashboard {
    struct pw_arena *arena;
    const char *title;
    const char *commit_url; /* or NULL */
    const char *date;
    const struct pw_axis *axis;
    const char *keys;        /* the name of the script that has every commit's short name */
    struct pw_strings pages; /* their names */
    struct pw_dashboard_row *rows;
    size_t count;
};

/*
 * Each writes a script and returns its name: it is to be data/NAME.js. First come the keys and the
 * pages, until there is no other and this is NULL.
 */
const char *pw_dashboard_next_page(struct pw_dashboard *dashboard, struct pw_buffer *script);
const char *pw_dashboard_add(struct pw_dashboard *dashboard, struct pw_buffer *script,
                             const struct pw_trend *trend);
/* Releases the rows, so it must follow, also on failure. */
void pw_dashboard_index(struct pw_buffer *out, struct pw_dashboard *dashboard);

#endif
