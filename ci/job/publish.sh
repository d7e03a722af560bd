#!/usr/bin/env bash
# After gate.sh: updates the one comment on a pull request, or keeps the results of a push.
# Neither can fail the job, whose verdict is the gate's. Usage: publish.sh github|gitlab
#
#   PERFWARD_TOKEN                   without a token, nothing is done
#   PERFWARD_COMMENT_TOKEN           takes its place for the comment
#   PERFWARD_TOPIC_BRANCH            as for gate.sh: comment on the branch's merge request
#   PERFWARD_COMMENT, PERFWARD_KEEP  false turns that part off
#   PERFWARD_KEY                     tells this job's comment from others
set -uo pipefail
system=$1
report=.perfward/report.md
db=.perfward/job.db
marker="<!-- perfward $(printf %s "${PERFWARD_KEY:-}" | tr -c 'A-Za-z0-9_.' _) -->"

[ -z "${PERFWARD_SHARD:-}" ] || exit 0
[ "${PERFWARD_COMMENT:-true}" = true ] || [ "${PERFWARD_KEEP:-true}" = true ] || exit 0
if [ -n "${PERFWARD_TOKEN:-}${PERFWARD_COMMENT_TOKEN:-}" ] && ! { command -v curl && command -v jq; } >/dev/null; then
    "$(dirname "$0")/../setup.sh" --only curl ca-certificates jq
fi

# The token goes by a pipe, since any process can read a command line.
api() {
    curl --silent --show-error --fail --max-time 60 --header 'Content-Type: application/json' \
        --header @<(printf 'Authorization: Bearer %s\n' "$token") "$@"
}

# GitHub does not tell a workflow_run job a fork's pull request, and the results must not choose it.
# One that has had a newer push is left to that run.
find_pull_request() {
    local head commit
    head=$(jq -r '.workflow_run | "\(.head_repository.owner.login):\(.head_branch)" | @uri' "$GITHUB_EVENT_PATH")
    commit=$(jq -r .workflow_run.head_sha "$GITHUB_EVENT_PATH")
    api "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/pulls?state=open&head=$head" |
        jq --arg commit "$commit" 'map(select(.head.sha == $commit))[0].number // empty'
}

if [ "$system" = github ]; then
    number=$(jq -r '.pull_request.number // empty' "$GITHUB_EVENT_PATH")
    is_fork=$(jq -r '.pull_request | .head.repo.full_name != .base.repo.full_name' "$GITHUB_EVENT_PATH")
    is_push=$(jq --arg event "$GITHUB_EVENT_NAME" --arg ours "$GITHUB_REPOSITORY" '$event == "push" or
        (.workflow_run | .event == "push" and .head_repository.full_name == $ours)' "$GITHUB_EVENT_PATH")
    if [ "$(jq -r .workflow_run.event "$GITHUB_EVENT_PATH")" = pull_request ]; then
        number=$(token=${PERFWARD_TOKEN:-} find_pull_request)
    fi
    comments=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/$number/comments
    comment=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/comments
    update=PATCH
    remote=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY
    user=x-access-token
    warning=::warning::
    advice="Give the action a token."
else
    number=${CI_MERGE_REQUEST_IID:-}
    # A fork's own pipeline has the fork's variables. One that a maintainer starts has the project's.
    is_fork=false
    is_push=$([ "$CI_PIPELINE_SOURCE" = push ] && echo true)
    if [ "${PERFWARD_TOPIC_BRANCH:-}" = true ]; then
        is_push=false
        # A list such as team/app!7,upstream/app!12
        number=$(tr , '\n' <<<"${CI_OPEN_MERGE_REQUESTS:-}" |
            awk -F ! -v project="$CI_PROJECT_PATH" '$1 == project { print $2; exit }')
    fi
    comments=$CI_API_V4_URL/projects/${CI_MERGE_REQUEST_PROJECT_ID:-${CI_PROJECT_ID:-}}/merge_requests/$number/notes
    comment=$comments
    update=PUT
    remote=$CI_PROJECT_URL.git
    user=oauth2
    warning="Warning: "
    advice="Set PERFWARD_TOKEN."
    [ -z "$number" ] || advice="Set PERFWARD_COMMENT_TOKEN, and do not protect it."
    [ "${CI_COMMIT_REF_PROTECTED:-}" = true ] || advice+=" A protected variable does not reach this branch."
fi

# Anyone can write the marker, so the comment must be by whoever has this token. GitHub's own
# token belongs to no user, and its comments are a bot's.
find_comment() {
    local me page found
    me=$(api "${GITHUB_API_URL:-$CI_API_V4_URL}/user" 2>/dev/null | jq '.id') || me=
    for ((page = 1; ; page++)); do
        found=$(api "$comments?per_page=100&page=$page") || return
        jq -er --arg marker "$marker" --argjson me "${me:-null}" '
            map(select((.body // "" | startswith($marker)) and
                       if $me then (.user // .author).id == $me else .user.type == "Bot" end))
            | .[0].id // empty' <<<"$found" && return
        [ "$(jq length <<<"$found")" = 100 ] || return 0
    done
}

# With "comment": "changes", a quiet result still replaces an earlier comment's alarm.
post_comment() {
    local id body
    id=$(find_comment) || return
    body=$(jq --null-input --arg marker "$marker" --rawfile report $report '{body: ($marker + "\n" + $report)}')
    if [ -n "$id" ]; then
        api --request $update --data-binary @- "$comment/$id" <<<"$body" >/dev/null
    elif [ "$(jq .post_comment .perfward/report.json 2>/dev/null)" != false ]; then
        api --data-binary @- "$comments" <<<"$body" >/dev/null
    fi
}

# The empty header clears one that the checkout may have left.
keep_results() {
    GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0="http.$remote.extraHeader" GIT_CONFIG_VALUE_0='' \
        GIT_CONFIG_KEY_1="http.$remote.extraHeader" \
        GIT_CONFIG_VALUE_1="Authorization: Basic $(printf %s "$user:$token" | base64 -w 0)" \
        perfward push --db $db "$remote"
}

if [ "$is_fork" = true ]; then
    echo "This job is of a fork, so it neither comments nor keeps its results."
elif [ -n "$number" ] && [ "${PERFWARD_COMMENT:-true}" = true ] && [ -s $report ]; then
    token=${PERFWARD_COMMENT_TOKEN:-${PERFWARD_TOKEN:-}}
    if [ -z "$token" ]; then
        echo "This job has no token, so it does not comment. $advice"
    elif ! post_comment; then
        echo "${warning}perfward could not comment. The token needs to write to pull requests."
    fi
elif [ "$is_push" = true ] && [ "${PERFWARD_KEEP:-true}" = true ] && [ -s $db ]; then
    token=${PERFWARD_TOKEN:-}
    if [ -z "$token" ] && [ -n "${CI_JOB_TOKEN:-}" ]; then
        user=gitlab-ci-token token=$CI_JOB_TOKEN keep_results 2>/dev/null ||
            echo "The job's own token may not push, so the results are not kept. $advice"
    elif [ -z "$token" ]; then
        echo "This job has no token, so it does not keep its results. $advice"
    elif ! keep_results; then
        echo "${warning}perfward could not keep the results. The token needs to write to the repository."
    fi
fi
