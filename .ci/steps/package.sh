#!/usr/bin/env bash
# The crate must fit the registry, install from its own files alone, and work from an empty folder.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$scratch"
crate=$(echo "$scratch"/package/outflank-*.crate)
bytes=$(wc -c <"$crate")
echo "The crate has $bytes bytes."
((bytes < 10000000))

mkdir "$scratch/source" "$scratch/empty"
tar --extract --file "$crate" --strip-components 1 --directory "$scratch/source"
[[ ! -e $scratch/source/tests && ! -e $scratch/source/docs/images ]]
# An unoptimised build with the tests' dependencies saves minutes. It must not replace the tests' binary.
[[ ! -e target/debug/outflank ]] || mv target/debug/outflank "$scratch/tested"
CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_INCREMENTAL=0 \
    cargo install --quiet --locked --debug --path "$scratch/source" --root "$scratch" --target-dir "$PWD/target"
[[ ! -e $scratch/tested ]] || mv "$scratch/tested" target/debug/outflank

export PATH="$scratch/bin:$PATH" XDG_DATA_HOME="$scratch/data"
cd "$scratch/empty"
outflank analyse f5d6c3 --depth 8
outflank solve --check 'OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O; B7:+0'
printf 'nboard 2\nset depth 4\ngo\n' | outflank | grep '^=== [C-F][3-6]'
python3 "$scratch/source/examples/pipe.py" | tail -n 1
