/* A ranking as JSON, alone or in the page that web/rank.js draws. */
#include "reports/rank/rank.h"

#include <math.h>

#include "embedded/rank.js.h"
#include "reports/common/page.h"

static void add_entry(cJSON *object, const struct pw_ranked *entry)
{
    pw_json_text(object, "name", entry->placing.name);
    pw_json_number(object, "time", entry->time_ns);
    pw_json_pair(object, "time_interval", entry->time_interval[0], entry->time_interval[1]);
    pw_json_number(object, "ratio", entry->ratio);
    pw_json_pair(object, "interval", entry->interval[0], entry->interval[1]);
    pw_json_number(object, "rank", entry->rank ? (double)entry->rank : NAN);
    pw_json_texts(object, "tied_with", &entry->ties);
    pw_json_text(object, "series", entry->placing.series);
    pw_json_number(object, "value", entry->placing.value);
    if (entry->placing.scales) {
        pw_json_number(object, "speedup", entry->speedup);
        pw_json_pair(object, "speedup_interval", entry->speedup_interval[0],
                     entry->speedup_interval[1]);
        pw_json_number(object, "efficiency", entry->efficiency);
        pw_json_pair(object, "efficiency_interval", entry->efficiency_interval[0],
                     entry->efficiency_interval[1]);
    }
    if (entry->reason)
        pw_json_text(object, "reason", entry->reason);
    if (entry->output)
        pw_json_text(object, "output", entry->output);
}

static cJSON *add_group(cJSON *groups, const struct pw_ranked_group *group)
{
    cJSON *object = pw_json_object(groups, NULL);
    pw_json_text(object, "name", group->name);
    cJSON *entries = pw_json_array(object, "entries");
    PW_EACH(entry, group->entries, group->count)
        add_entry(pw_json_object(entries, NULL), entry);
    return object;
}

static cJSON *document(const struct pw_ranking *ranking)
{
    cJSON *root = cJSON_CreateObject();
    pw_json_text(root, "schema", "perfward.rank/1");
    pw_json_machine(root, &ranking->machine);
    cJSON *settings = pw_json_object(root, "settings");
    pw_json_number(settings, "threshold", ranking->rules.threshold);
    pw_json_number(settings, "alpha", ranking->rules.alpha);
    pw_json_number(settings, "tests", (double)ranking->tests);
    pw_json_number(root, "seed", (double)ranking->rules.seed);
    pw_json_text(root, "parameter", ranking->parameter);
    pw_json_texts(root, "notes", &ranking->notes);
    pw_json_texts(root, "warnings", &ranking->warnings);
    cJSON *groups = pw_json_array(root, "groups");
    PW_EACH(group, ranking->groups, ranking->count) {
        cJSON *object = add_group(groups, group);
        pw_json_text(object, "family", group->entries->placing.family);
        cJSON *regions = pw_json_array(object, "regions");
        PW_EACH(region, group->regions, group->region_count)
            add_group(regions, region);
    }
    return root;
}

void pw_rank_json(struct pw_buffer *out, const struct pw_ranking *ranking)
{
    pw_json_finish(out, document(ranking));
}

void pw_rank_html(struct pw_buffer *out, const struct pw_ranking *ranking)
{
    pw_page_write(out, (const char *)rank_js, document(ranking));
}
