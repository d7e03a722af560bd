/* The report as one web page, which web/report.js draws. */
#include "embedded/report.js.h"
#include "reports/formats.h"
#include "reports/page.h"
#include "reports/phrases.h"

void pw_html_report(struct pw_buffer *out, const struct pw_report *report, struct pw_style style)
{
    (void)style;
    cJSON *root = cJSON_CreateObject();
    pw_json_text(root, "headline", pw_phrase_headline(report));
    pw_json_text(root, "detail", pw_phrase_detail(out->arena, report));
    pw_json_fill_report(out->arena, root, report, true);
    pw_page_write(out, (const char *)report_js, root);
}
