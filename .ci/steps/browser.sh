#!/usr/bin/env bash
# Lints and type-checks the page, then plays it in Chromium against target/debug/outflank. Arguments go to Playwright.
# It needs Node 20 or later. CHROMIUM may name the browser.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/lib.sh

command -v npm >/dev/null || need_packages nodejs npm
[[ ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need_packages chromium

cd tests/browser
npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier --prefer-offline
PATH="$PWD/node_modules/.bin:$PATH"
for folder in ../../web .; do
    (cd "$folder" && biome ci --error-on-warnings && tsc)
done
playwright test "$@"
