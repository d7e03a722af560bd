#include "project/ci/event.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "util/text.h"

/* GitHub caps a payload at 25 MB. */
#define MOST_PAYLOAD_BYTES (64U << 20U)

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* All zeroes is how the systems say "none". */
static const char *as_commit(const char *text)
{
    size_t length = text ? strlen(text) : 0;
    return length >= 40 && strspn(text, "0123456789abcdef") == length && strspn(text, "0") < length
               ? text
               : NULL;
}

static const char *text_at(struct pw_arena *arena, const cJSON *value, const char *const *keys)
{
    for (; *keys; keys++)
        value = cJSON_GetObjectItemCaseSensitive(value, *keys);
    return cJSON_IsString(value) ? pw_arena_copy(arena, value->valuestring) : NULL;
}

static enum pw_status read_github(struct pw_arena *arena, struct pw_ci_event *out,
                                  struct pw_error *err)
{
    const char *name = variable("GITHUB_EVENT_NAME");
    const char *path = variable("GITHUB_EVENT_PATH");
    struct pw_buffer bytes = pw_buffer_new(arena);
    enum pw_status status = path ? pw_file_read(&bytes, path, MOST_PAYLOAD_BYTES, err) : PW_OK;
    cJSON *payload = cJSON_Parse(bytes.data);
    if (path && !payload)
        return pw_fail(err, PW_EINPUT,
                       "cannot read the event that GITHUB_EVENT_PATH names (%s). In a container, "
                       "mount that file; or name the base: perfward ci BASE",
                       status == PW_OK ? "it is not JSON" : err->message);

    out->default_branch = text_at(arena, payload, PW_WORDS("repository", "default_branch"));
    out->target = variable("GITHUB_BASE_REF");
    if (!out->target)
        out->target = text_at(arena, payload, PW_WORDS("pull_request", "base", "ref"));
    out->target_tip = as_commit(text_at(arena, payload, PW_WORDS("pull_request", "base", "sha")));
    out->source = as_commit(text_at(arena, payload, PW_WORDS("pull_request", "head", "sha")));
    out->base = as_commit(text_at(arena, payload, PW_WORDS("merge_group", "base_sha")));
    if (pw_text_equal(name, "pull_request"))
        out->test_merge = as_commit(variable("GITHUB_SHA"));
    if (pw_text_equal(name, "push")) {
        out->kind = PW_CI_EVENT_PUSH;
        out->before = as_commit(text_at(arena, payload, PW_WORDS("before")));
    } else if (pw_text_equal(name, "merge_group")) {
        out->kind = PW_CI_EVENT_QUEUE;
    } else if (out->target || out->target_tip) {
        out->kind = PW_CI_EVENT_PULL;
    }
    cJSON_Delete(payload);
    return PW_OK;
}

static void read_gitlab(struct pw_ci_event *out)
{
    const char *type = variable("CI_MERGE_REQUEST_EVENT_TYPE");
    out->default_branch = variable("CI_DEFAULT_BRANCH");
    out->target = variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME");
    if (!out->target)
        out->target = variable("CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME");
    out->base = as_commit(variable("CI_MERGE_REQUEST_DIFF_BASE_SHA"));
    /* These two are set only where the pipeline runs on a merged result. */
    out->source = as_commit(variable("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"));
    out->target_tip = as_commit(variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"));
    if (pw_text_equal(type, "merged_result") || pw_text_equal(type, "merge_train")) {
        out->test_merge = as_commit(variable("CI_COMMIT_SHA"));
        out->base = out->target_tip;
    }
    /* In a fork's own pipeline, the remote is the fork, whose copy of the target may be old. */
    if (out->base && variable("CI_PROJECT_ID") && variable("CI_MERGE_REQUEST_PROJECT_ID") &&
        !pw_text_equal(variable("CI_PROJECT_ID"), variable("CI_MERGE_REQUEST_PROJECT_ID")))
        out->target = NULL;
    out->before = as_commit(variable("CI_COMMIT_BEFORE_SHA"));
    if (out->target || out->base)
        out->kind = pw_text_equal(type, "merge_train") ? PW_CI_EVENT_QUEUE : PW_CI_EVENT_PULL;
    else if (out->before || pw_text_equal(variable("CI_PIPELINE_SOURCE"), "push"))
        out->kind = PW_CI_EVENT_PUSH;
}

/* Jenkins merges the target into the pull request, so there the merge base is the target's tip. */
static void read_jenkins(struct pw_ci_event *out)
{
    out->target = variable("CHANGE_TARGET");
    out->before = as_commit(variable("GIT_PREVIOUS_COMMIT"));
    if (!out->before)
        out->before = as_commit(variable("GIT_PREVIOUS_SUCCESSFUL_COMMIT"));
    out->kind = out->target ? PW_CI_EVENT_PULL : PW_CI_EVENT_PUSH;
}

enum pw_status pw_ci_event_read(struct pw_arena *arena, struct pw_ci_event *out,
                                struct pw_error *err)
{
    *out = (struct pw_ci_event){0};
    if (pw_text_equal(variable("GITHUB_ACTIONS"), "true")) {
        out->system = PW_CI_GITHUB;
        return read_github(arena, out, err);
    }
    if (variable("GITLAB_CI")) {
        out->system = PW_CI_GITLAB;
        read_gitlab(out);
    } else if (variable("JENKINS_URL") || variable("JENKINS_HOME")) {
        out->system = PW_CI_JENKINS;
        read_jenkins(out);
    }
    return PW_OK;
}

const char *pw_ci_event_describe(struct pw_arena *arena, const struct pw_ci_event *event)
{
    static const char *const systems[] = {"No CI system", "GitHub Actions", "GitLab CI", "Jenkins"};
    static const char *const kinds[] = {"", ", push", ", pull request", ", merge queue"};
    return pw_arena_printf(arena, "%s%s", systems[event->system], kinds[event->kind]);
}

const char *pw_ci_sources_address(struct pw_arena *arena)
{
    const char *address = variable("GITHUB_SERVER_URL") && variable("GITHUB_REPOSITORY")
                              ? pw_arena_printf(arena, "%s/%s/blob", variable("GITHUB_SERVER_URL"),
                                                variable("GITHUB_REPOSITORY"))
                          : variable("CI_PROJECT_URL")
                              ? pw_arena_printf(arena, "%s/-/blob", variable("CI_PROJECT_URL"))
                              : "";
    return pw_text_starts(address, "http") && !address[strspn(address, PW_TEXT_PLAIN ":")] ? address
                                                                                           : NULL;
}
