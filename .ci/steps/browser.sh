#!/usr/bin/env bash
# Lints and type-checks the page, builds the static site, and tests its module in Node. Then plays both the site and
# target/debug/outflank in Chromium. Arguments go to Playwright. It needs Node 20 or later. CHROMIUM may name the browser.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/lib.sh

command -v npm >/dev/null || need_packages nodejs npm
[[ ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need_packages chromium

export SITE=$PWD/target/site OUTFLANK=$PWD/target/debug/outflank PATH="$PWD/tests/browser/node_modules/.bin:$PATH"
(cd tests/browser && npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier --prefer-offline)
for folder in web tests/browser bindings/wasm; do
    (cd "$folder" && biome ci --error-on-warnings)
done
bindings/wasm/build.sh "$SITE"
for project in web tests/browser bindings/wasm bindings/wasm/site/tsconfig.offline.json; do
    tsc --project "$project"
done
node --test bindings/wasm/tests/engine.test.js

cd tests/browser
playwright test "$@"
