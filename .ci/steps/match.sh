#!/usr/bin/env bash
# A short match against GRhino, an engine that we did not write: every game must be played to its end.
set -euo pipefail

summary=$(target/debug/outflank match --games 10 --json \
    --engine 'name=Outflank,cmd=target/debug/outflank --threads 1,depth=2' \
    --engine 'name=GRhino,cmd=gtp-rhino -l 1 -b 0,protocol=gtp')
tail -n 1 <<<"$summary"
[ "$(grep -c '"ending":"finished"' <<<"$summary")" = 10 ]
