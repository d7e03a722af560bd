#!/usr/bin/env bash
# Lets perfward count and profile on one of GitHub's own runners, which is thrown away after the
# job. Any other machine is its owner's to set up. Times need none of this, so nothing here fails.
set -uo pipefail
[ "${RUNNER_ENVIRONMENT:-}" = github-hosted ] || exit 0

# The highest level at which profiles see into the kernel.
level=1
setting=kernel.perf_event_paranoid
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo -n)
if ! now=$(sysctl -n $setting) || [ "$now" -gt $level ]; then
    "${as_root[@]}" sysctl -w $setting=$level ||
        echo "::notice::perfward cannot lower $setting, as in a container job, so it may be unable to count or profile."
fi
"$(dirname "$0")/../setup.sh" --only valgrind ||
    echo "::notice::perfward cannot install Valgrind, so it cannot simulate counters."
