#!/usr/bin/env bash
# Builds perfward, and has it catch a regression between two commits of a scratch repository.
set -euo pipefail
cd "$(dirname "$0")/.."
ci/setup.sh
ci/build.sh build
perfward=$PWD/build/bin/perfward

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp ci/demo/* "$scratch"
cd "$scratch"
commit() {
    git add --all
    git -c user.name=demo -c user.email=demo@example.invalid -c commit.gpgsign=false \
        commit --quiet --no-verify --message "$1"
}
git -c init.defaultBranch=main init --quiet
commit "Add the text functions"
sed -i 's/size_t i = 0, length = strlen(text); i < length;/size_t i = 0; i < strlen(text);/' text.c
commit "Tidy a loop"

printf '\nThe second commit looks harmless:\n\n'
git --no-pager diff --unified=0 HEAD~1 | tail -n 2
printf '\n$ perfward compare\n'
status=0
"$perfward" compare || status=$?
if [ $status != 1 ]; then
    echo "The regression was not caught: perfward exited with $status." >&2
    exit 1
fi
printf '\nperfward exited with 1, which fails a CI job. The command is %s\n' "$perfward"
