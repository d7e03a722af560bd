#!/usr/bin/env bash
# Runs a CI job's comparison in the repository's root, and exits as perfward did.
#
#   PERFWARD_ARGUMENTS     more arguments for `perfward ci`
#   PERFWARD_SHARD         I/N: measure that part, into .perfward/shard-I.db, to be judged later
#   PERFWARD_MERGE         a folder of jobs' databases: judge them together, and measure nothing
#   PERFWARD_TOPIC_BRANCH  true in a GitLab branch pipeline that stands for a merge request
set -euo pipefail
# The build and the benchmarks may be a stranger's.
unset PERFWARD_TOKEN PERFWARD_COMMENT_TOKEN
# Judge the whole branch, or any further push would turn a regression green.
[ "${PERFWARD_TOPIC_BRANCH:-}" != true ] || unset CI_COMMIT_BEFORE_SHA

mkdir -p .perfward
db=.perfward/job.db
rm -f $db .perfward/report.{json,md,xml,html}

if [ -n "${PERFWARD_MERGE:-}" ]; then
    shards=()
    while IFS= read -r -d '' shard; do
        shards+=("$shard")
    done < <(find "$PERFWARD_MERGE" -maxdepth 2 -type f \( -name 'shard-*.db' -o -name job.db \) -print0)
    [ ${#shards[@]} = 0 ] || perfward merge --db $db -- "${shards[@]}"
    exec perfward report --db $db --json .perfward/report.json --markdown .perfward/report.md \
        --junit .perfward/report.xml --html .perfward/report.html
fi

# In a container, the runner has made the folder as another user than the job's.
if ! git rev-parse 2>/dev/null && [ -e .git ]; then
    trusting=$(mktemp)
    git config --file "$trusting" include.path "${GIT_CONFIG_GLOBAL:-$HOME/.gitconfig}"
    git config --file "$trusting" safe.directory "$PWD"
    export GIT_CONFIG_GLOBAL=$trusting
fi
# A bare image lacks even what every build needs.
tools=()
command -v cc >/dev/null || tools+=(build-essential)
command -v pkg-config >/dev/null || tools+=(pkg-config)
command -v cmake >/dev/null || [ -z "$(git ls-files '*CMakeLists.txt')" ] || tools+=(cmake)
[ ${#tools[@]} = 0 ] || "$(dirname "$0")/../setup.sh" --only "${tools[@]}" || true

read -r -a arguments <<<"${PERFWARD_ARGUMENTS:-}"
[ -n "${PERFWARD_SHARD:-}" ] || exec perfward ci --db $db "${arguments[@]}"

db=.perfward/shard-${PERFWARD_SHARD%%/*}.db
rm -f "$db"
status=0
perfward ci --db "$db" --shard "$PERFWARD_SHARD" "${arguments[@]}" || status=$?
# Whatever was stored is judged with the other shards.
[ $status != 2 ] && [ -s "$db" ] && exit 0
exit $status
