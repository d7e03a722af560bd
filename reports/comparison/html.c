/* The report as one web page, which web/report.js draws. */
#include "embedded/report.js.h"
#include "embedded/report_plots.js.h"
#include "reports/common/page.h"
#include "reports/comparison/diagnosis.h"
#include "reports/comparison/format.h"
#include "reports/comparison/json.h"
#include "reports/comparison/phrases.h"
#include "reports/profile/flame.h"
#include "util/units.h"

static bool has_profiles(const struct pw_report *report)
{
    PW_EACH(benchmark, report->benchmarks, report->count)
        if (pw_diagnosis_explanation(benchmark)->profile)
            return true;
    return report->baseline && has_profiles(report->baseline);
}

pw_report_writer pw_html_report;

void pw_html_report(struct pw_buffer *out, const struct pw_report *report, struct pw_style style)
{
    (void)style;
    cJSON *root = cJSON_CreateObject();
    pw_json_text(root, "headline", pw_phrase_headline(report));
    pw_json_text(root, "not_run_text", pw_phrase_not_run(out->arena, report, NULL));
    pw_json_text(root, "detail", pw_phrase_detail(out->arena, report));
    pw_json_text(root, "threshold", pw_units_format_change(report->rules.threshold).text + 1);
    pw_json_flag(root, "alone", report->one_sided);
    pw_json_fill_report(out->arena, root, report, true);
    const char *flames = has_profiles(report) ? pw_flame_script(out->arena) : "";
    pw_page_write(
        out, pw_arena_printf(out->arena, "%s\n%s\n%s", flames, report_plots_js, report_js), root);
}
