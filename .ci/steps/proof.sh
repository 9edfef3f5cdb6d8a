#!/usr/bin/env bash
# The script for GNU parallel proves the score that a plain solve does, through jobs that run out and are split.
set -euo pipefail
source .ci/lib.sh
need_packages parallel

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PATH="$PWD/target/debug:$PATH"
game=f5d6c3d3c4f4f6g5e6d7e3c5f3e7h5e2c6d2c2b3b4g6a4h6g4h4c7h3d8b5f8b6f7a5a3a2a7c1b7g3

outflank proof plan "$game" --out "$scratch/a proof" --jobs 20 --depth 2 --job-nodes 20000
proven=$(examples/proof-parallel.sh "$scratch/a proof" 3 | tail -n 1 | grep --only-matching '"score":[-0-9]*,')
echo "$proven"
outflank solve "$game" --json | grep --quiet --fixed-strings "$proven\"exact\":true"
