#!/usr/bin/env bash
# The Python package builds as one abi3 wheel, which installs, matches its stubs and passes its tests.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$PWD/target/python-tools/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The tests search little, and an unoptimised build saves minutes.
CARGO_PROFILE_DEV_OPT_LEVEL=0 "$tools/maturin" build --quiet --locked --interpreter "$tools/python" \
    --manifest-path bindings/python/Cargo.toml --out "$scratch"
"$tools/pip" install --quiet --disable-pip-version-check --no-deps --target "$scratch/installed" "$scratch"/*-abi3-*.whl

export PYTHONPATH=$scratch/installed PYTHONDONTWRITEBYTECODE=1
timeout 600 "$tools/pytest" --quiet -p no:cacheprovider bindings/python/tests
cd "$scratch"
"$tools/stubtest" --concise outflank._core
