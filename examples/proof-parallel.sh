#!/bin/sh
# Takes a planned proof round after round with GNU parallel, until it is done.
#
#   proof-parallel.sh DIR SHARDS [OPTION...]
#
# The options go to parallel: with --sshloginfile, DIR must be on a shared file system.
set -eu
folder=$(realpath "${1:?give the folder of the proof}")
shards=${2:?give the number of shards}
shift 2

before=
while :; do
    now=$(outflank proof merge "$folder" --json)
    echo "$now"
    case $now in *'"exact":true'*) exit 0 ;; esac
    [ "$now" != "$before" ] || { echo "No shard of the last round reported anything." >&2; exit 1; }
    before=$now
    # The jobs of a shard that fails are in the next round.
    seq "$shards" | parallel --quote "$@" outflank proof run "$folder" --shard "{}/$shards" --threads 1 >&2 || true
done
