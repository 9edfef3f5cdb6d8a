#!/usr/bin/env python3
"""Drives `outflank analyse --json` over a pipe, one position at a time, to play a game out.

Usage: pipe.py [OPENING]
"""

import json
import subprocess
import sys
from typing import TypedDict, cast


class Answer(TypedDict):
    """The fields that this script reads."""

    best: str | None
    score: float
    exact: bool


def ask(engine: subprocess.Popen[str], position: str) -> Answer:
    """Sends a transcript or a one-line board, and waits for the answer."""
    assert engine.stdin and engine.stdout
    print(position, file=engine.stdin, flush=True)
    reply = json.loads(engine.stdout.readline())
    if "error" in reply:
        raise ValueError(reply["error"])
    return cast(Answer, reply)


def main(game: str) -> None:
    command = ["outflank", "analyse", "--json", "--depth", "6"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        while (answer := ask(engine, game))["best"] is not None:
            print(f"{answer['best']:<4} {answer['score']:+6.2f}{' exact' if answer['exact'] else ''}")
            game += answer["best"]
    print(game)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "f5d6c3")
