#!/usr/bin/env bash
# Lints the code as macOS would build it, and runs under Wine the tests of what Windows does differently.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/lib.sh
source .ci/toolchains.sh

# SQLite, and so the web board, would need a C compiler for macOS.
(
    use_target aarch64-apple-darwin
    cargo clippy --locked --no-default-features --target aarch64-apple-darwin --target-dir target/cross -- -D warnings
)

# These tests search little, and an unoptimised build saves minutes.
export CARGO_PROFILE_DEV_OPT_LEVEL=0
use_wine
trap 'wineserver --kill || true' EXIT
cargo_windows test --no-default-features --test systems --test book -- \
    a_running_match what_an_engine_started saving::a_large_book
wine target/cross/x86_64-pc-windows-gnu/debug/outflank.exe solve --check \
    'OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O; B7:+0' </dev/null
