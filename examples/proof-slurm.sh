#!/bin/sh
# Takes a planned proof round after round as Slurm job arrays, until it is done. DIR must be on a shared file system.
#
#   proof-slurm.sh DIR SHARDS [OPTION...]
#
# The options go to sbatch, such as --cpus-per-task=8 --time=4:00:00. Each task uses all the cores that it is given.
set -eu
folder=$(realpath "${1:?give the folder of the proof}")
shards=${2:?give the number of shards}
shift 2
mkdir -p "$folder/logs"

before=
while :; do
    now=$(outflank proof merge "$folder" --json)
    echo "$now"
    case $now in *'"exact":true'*) exit 0 ;; esac
    [ "$now" != "$before" ] || { echo "No shard of the last round reported anything: see $folder/logs." >&2; exit 1; }
    before=$now
    # The jobs of a task that fails or runs out of time are in the next round.
    # shellcheck disable=SC2016 # The task expands these.
    sbatch --wait --requeue --array="1-$shards" --chdir="$folder" --output=logs/%A-%a.out --job-name=proof "$@" --wrap \
        'exec outflank proof run . --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_MAX" --threads "${SLURM_CPUS_PER_TASK:-1}"' \
        >&2 || true
done
