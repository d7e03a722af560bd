#!/usr/bin/env bash
# Compares two commits on a Slurm job array, waits, and exits with the verdict of the whole suite.
#
#   perfward-slurm.sh SHARDS BASE HEAD [FLAGS OF perfward compare]
#
# Run it in the repository, on a file system that the nodes share. Give the account, partition and
# the like in Slurm's own variables, such as SBATCH_PARTITION. The reports are .perfward/report.*,
# and the results go into the usual database.
#
#SBATCH --job-name=perfward
#SBATCH --nodes=1
#SBATCH --exclusive
#SBATCH --time=1:00:00
set -euo pipefail

# One task of the array. Both sides are built and measured on its node, in the node's own storage.
if [ "${1:-}" = --task ]; then
    folder=$2
    shards=$3
    shift 3
    local=$(mktemp -d)
    trap 'rm -rf "$local"' EXIT
    PERFWARD_CACHE=$local perfward compare "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --db "$local/shard.db" || true
    cp "$local/shard.db" "$folder/$SLURM_ARRAY_TASK_ID.part"
    mv "$folder/$SLURM_ARRAY_TASK_ID.part" "$folder/shard-$SLURM_ARRAY_TASK_ID.db"
    exit 0
fi

if [ $# -lt 3 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS BASE HEAD [FLAGS OF perfward compare]" >&2
    exit 2
fi
shards=$1
script=$(realpath "$0")
# By id, since a branch may move while tasks wait in the queue.
base=$(git rev-parse --verify --end-of-options "$2^{commit}") || exit 2
head=$(git rev-parse --verify --end-of-options "$3^{commit}") || exit 2
shift 3
cd "$(git rev-parse --show-toplevel)"
mkdir -p .perfward
[ -e .perfward/.gitignore ] || echo '*' >.perfward/.gitignore
folder=$(mktemp -d .perfward/slurm-XXXXXX)

sbatch --wait --array="1-$shards" --output="$folder/%a.log" "$script" --task "$folder" "$shards" "$base" "$head" "$@" ||
    echo "Some tasks failed. Their logs are in $folder." >&2

# By themselves first, so that no shard of an earlier run can stand in for one that is missing.
if compgen -G "$folder/shard-*.db" >/dev/null; then
    perfward merge --db "$folder/all.db" "$folder"/shard-*.db >/dev/null || exit 3
    perfward merge "$folder/all.db" || exit 3
fi
perfward report --db "$folder/all.db" --json .perfward/report.json --markdown .perfward/report.md \
    --junit .perfward/report.xml --html .perfward/report.html
