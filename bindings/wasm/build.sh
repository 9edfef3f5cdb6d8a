#!/usr/bin/env bash
# Writes the static site into DIR. Its folder `engine` is also the module for other pages and for Node.
set -euo pipefail
if (($# != 1)) || [[ $1 == -* ]]; then
    echo "Usage: $0 DIR" >&2
    exit 2
fi
mkdir -p "$1"
site=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
source .ci/toolchains.sh
if [[ -e $site/index.html && ! -e $site/engine/outflank.js ]]; then
    echo "$site has a page that is not Outflank's, which this would replace." >&2
    exit 1
fi

use_target wasm32-unknown-unknown
# A search needs more than the usual megabyte of stack.
RUSTFLAGS='-C target-feature=+simd128 -C link-arg=-zstack-size=8388608' \
    cargo build --locked --release --package outflank-wasm --target wasm32-unknown-unknown --target-dir target/cross

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -R web/{index.html,icon.svg,css,js} bindings/wasm/engine "$stage"
cp bindings/wasm/site/js/*.js "$stage/js"
cargo run --locked --package outflank-wasm-glue --target-dir target/cross -- \
    target/cross/wasm32-unknown-unknown/release/outflank_wasm.wasm "$stage/engine"
echo "export const WASM_BYTES = $(wc -c <"$stage/engine/core_bg.wasm");" >"$stage/js/size.js"

# The service worker's text changes with any file, which is how a browser learns of a new version.
files=$(cd "$stage" && find . -type f | sort)
{
    echo "const VERSION = \"$(cd "$stage" && xargs cksum <<<"$files" | cksum | tr ' ' -)\";"
    printf '%s\n' "const FILES = \`$files\`.split(\"\\n\");"
    cat bindings/wasm/site/offline.js
} >"$stage/offline.js"
cp -R LICENSE-* "$stage"/* "$site"
echo "The site is in $site."
