#!/bin/sh
# An engine that misbehaves: a filter in front of a real one, for NBoard or GTP.
#
# Usage: sh mock.sh FAULT AT ENGINE [ARGUMENT...]
#
# The fault comes at each process's ATth request for a move, or with AT=game2 just once, in the second game. Every line
# received is added to wire.log, and the id of each process that must not outlive the match to pids.

fault=$1 at=$2
shift 2
exec 3>&1
echo $$ >>pids

reply() { printf '%s\n\n' "$1" >&3; }

# Succeeds if the request is to be passed on all the same.
misbehave() {
    case $fault in
    exit) echo 'out of cheese' >&2 && exit ;;
    hang) sleep 600 & echo $! >>pids && wait ;;
    flood) yes 'status thinking very hard indeed about this position, and telling you so again and again' >&3 ;;
    endless-line) cat /dev/zero >&3 ;;
    chatter) yes 'thinking aloud' | head -n 20000 >&2 && return ;;
    illegal) reply "$answer d4" ;;
    pass) reply "$answer pass" ;;
    nonsense) reply "$answer z9]" ;;
    no-depth) reply 'warning Must pick a depth with "set depth <n>" first' ;;
    resign) reply '= resign' ;;
    esac
    return 1
}

requests=0 games=0 last=
while read -r command first rest; do
    echo "$command $first $rest" >>wire.log
    case "$command $first" in
    'set game' | 'clear_board ') games=$((games + 1)) last= ;;
    play* | genmove*)
        [ "$fault $rest" = 'no-passes pass' ] && reply '? syntax error' && continue
        [ "$fault $first" = "needs-passes $last" ] && reply '? wrong colour' && continue
        last=$first
        ;;
    esac
    case $command in
    go) answer='===' ;;
    genmove) answer='=' ;;
    *) answer= ;;
    esac
    if [ -n "$answer" ]; then
        requests=$((requests + 1))
        [ "$fault" = slow ] && sleep "$at"
        if [ "$at" = "$requests" ] || { [ "$at" = "game$games" ] && mkdir once 2>/dev/null; }; then
            misbehave || continue
        fi
    fi
    echo "$command${first:+ $first}${rest:+ $rest}"
done | "$@"
