#!/usr/bin/env bash
# Runs the Slurm script, and MPI ranks under srun, on a real one-node Slurm. It has a network of its
# own with only loopback. Needs root.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ "${1:-}" != --inside ]; then
    ci/setup.sh slurm
    ci/build.sh build
    exec unshare --net --pid --fork --mount-proc "$PWD/ci/slurm-test.sh" --inside
fi

ip link set lo up
root=$PWD
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export PATH=$root/build/bin:$PATH SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthInfo=socket=$folder/munge
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=ALL Default=YES State=UP
END
# The resolver gives no IPv4 address to a host whose only one is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
head -c 128 /dev/urandom >"$folder/key"
munged --force --key-file="$folder/key" --socket="$folder/munge" --pid-file="$folder/munge.pid" \
    --log-file="$folder/munge.log" --seed-file="$folder/munge.seed" 2>/dev/null
slurmctld
slurmd

git init --quiet "$folder/project"
cd "$folder/project"
commit() {
    git add --all
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message "$1"
}
cp "$root"/tests/programs/{simple.c,work.h} .
perfward init --ci slurm >/dev/null
commit "First"
sed -i 's/define FACTOR 1/define FACTOR 4/' work.h
commit "Slower"

status=0
timeout 300 ./perfward-slurm.sh 2 HEAD~ HEAD --threshold 50% || status=$?
if [ $status != 1 ] || ! grep -q '1 regressed, 1 unchanged' .perfward/report.md; then
    tail -n 20 "$folder"/*.log .perfward/slurm-*/*.log >&2
    echo "Expected one regression and exit status 1, not $status." >&2
    exit 1
fi
echo "The Slurm script judged both shards together."

export PKG_CONFIG_PATH=$root/build/lib/pkgconfig OMPI_MCA_btl=self,vader
read -r -a flags <<<"$(pkg-config --cflags --libs perfward)"
mpicc -O2 "$root/docs/examples/mpi.c" -o old "${flags[@]}"
sed 's/define LAST_RANK_PASSES 1/define LAST_RANK_PASSES 12/' "$root/docs/examples/mpi.c" |
    mpicc -O2 -x c - -o new "${flags[@]}"
srun='srun --mpi=pmix --overcommit -n 2'
timeout 300 perfward compare --cmd "$srun ./old" "$srun ./new" --name p --threshold 50% \
    --gate cpu_time --gate-regions '*' --json ranks.json || true
regressed=$(jq -c '[.benchmarks[] | select(.kind == "region" and .verdict == "regressed") |
    [.name, .threads[1][].rank]]' ranks.json)
if [ "$regressed" != '[["p::integrate",0,1]]' ]; then
    echo "Expected one region to regress, with two ranks, not $regressed." >&2
    exit 1
fi
grep -q 'leave out ranks that the batch system starts' ranks.json
echo "Regions were gathered from both ranks under srun."
