#!/usr/bin/env python3
"""Play a whole game against Outflank in a real window, with a pass by each side.

    xvfb-run -a tests/gui/play.py target/debug/outflank quarry
    xvfb-run -a tests/gui/play.py target/debug/outflank othellotk --source OthelloTk-0.1.1

It needs xdotool and ImageMagick. The script clicks Black's moves, and reads White's from the engine's log. One thread
at a fixed depth always plays alike, so it first rehearses random games over GTP until one has both passes.
"""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

PATIENCE_SECONDS = 60
ENGINE_SETTINGS = {"OUTFLANK_THREADS": "1", "OUTFLANK_DEPTH": "1", "OUTFLANK_NO_BOOK": "1"}
QUARRY_SETTINGS = """
[GTP Engine "Outflank"]
Screen name format = "%n"
Name = "Outflank"
Command line = "{command}"
Supported games = "Reversi"

[New Game Parameters]
Game = "Reversi"
White is computer = true
Engine playing white = "Outflank"
Black player name = "Script"
Black is computer = false
"""
# With Tk 8.6.13, setting the side panel's padding resizes it, which sets the padding, for ever. That step is left out.
OTHELLOTK_LAUNCHER = """
import sys, tkinter
sys.path.insert(0, sys.argv[1])
tkinter.Frame.config = lambda *_, **__: None
import othellotk.othellotk
othellotk.othellotk.main()
"""


@dataclass
class Client:
    command: list[str]
    # The title of each window on the way to the board, with the key that leaves it.
    dialogs: list[tuple[str, str]]
    board_title: str
    # The height of the green area, in squares.
    green_squares: float
    # The lines of the log that carry a move.
    move_pattern: str
    sends_passes: bool


def quarry(engine: Path, home: Path) -> Client:
    (home / ".quarry").write_text(QUARRY_SETTINGS.format(command=shlex.quote(str(engine))))
    dialogs = [("Quarry Control Center", "alt+n"), ("New Game", "alt+f"), ("New Game", "alt+p")]
    program = shutil.which("quarry") or "/usr/games/quarry"
    return Client([program], dialogs, "Outflank", 9.65, r"^(?:> play black|< =) (\w\d)$", sends_passes=False)


def othellotk(engine: Path, home: Path, source: Path) -> Client:
    settings = {"enginepath": str(engine), "time_per_move": 30, "show_legal_moves": 1}
    (home / ".othelloTk").mkdir()
    (home / ".othelloTk" / "settings.json").write_text(json.dumps(settings))
    pattern = r"^(?:> usermove|< move) (?:P@)?(\w\d|@@@@)$"
    return Client(
        [sys.executable, "-c", OTHELLOTK_LAUNCHER, str(source)], [], "OthelloTk", 9.07, pattern, sends_passes=True
    )


def rehearse(engine: Path) -> list[str]:
    """The plies of a game in which each side passes, Black's first."""
    environment = os.environ | ENGINE_SETTINGS
    with subprocess.Popen([engine], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment) as gtp:

        def ask(command: str) -> str:
            assert gtp.stdin and gtp.stdout
            print(command, file=gtp.stdin, flush=True)
            return "".join(iter(gtp.stdout.readline, "\n"))[2:].strip()

        for seed in range(2000):
            choices = random.Random(seed)
            plies: list[str] = []
            ask("clear_board")
            while plies[-2:] != ["pass", "pass"]:
                rows = [row.split()[1:9] for row in ask("showboard").splitlines()[1:]]
                legal = [f"{'abcdefgh'[x]}{y + 1}" for y in range(8) for x in range(8) if rows[y][x] == "."]
                plies.append(choices.choice(legal or ["pass"]))
                ask(f"play black {plies[-1]}")
                plies.append(ask("genmove white"))
            while plies[-1] == "pass":
                plies.pop()
            if "pass" in plies[0::2] and "pass" in plies[1::2]:
                return plies
    sys.exit("no rehearsed game had a pass by each side")


def wait_until(what: str, done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not done():
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting for {what}")
        time.sleep(0.25)


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=PATIENCE_SECONDS).stdout


def await_window(title: str) -> str:
    window = xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
    time.sleep(2)
    return window


def find_board(window: str) -> tuple[float, float, int]:
    """The centre of the window's green area, and its height."""
    picture = subprocess.run(["import", "-window", window, "-depth", "8", "ppm:-"], check=True, capture_output=True)
    width, height = map(int, picture.stdout.split(maxsplit=3)[1:3])
    pixels = picture.stdout[-3 * width * height :]
    channels = zip(pixels[0::3], pixels[1::3], pixels[2::3], strict=True)
    green = [g > 2 * max(r, b) and g > 60 for r, g, b in channels]
    rows = [y for y in range(height) if sum(green[y * width : (y + 1) * width]) > 100]
    columns = [x for x in range(width) if sum(green[x::width]) > 100]
    return (columns[0] + columns[-1]) / 2, (rows[0] + rows[-1]) / 2, rows[-1] - rows[0]


def play(client: Client, plies: list[str], log: Path) -> str:
    """Clicks Black's moves until the log has the whole game, and returns the window."""
    for title, key in client.dialogs:
        xdotool("mousemove", "--window", await_window(title), 5, 5, "key", key)
    window = await_window(client.board_title)
    centre_x, centre_y, height = find_board(window)
    pitch = height / client.green_squares

    def reached(ply: int) -> bool:
        expected = [move for move in plies[: ply + 1] if client.sends_passes or move != "pass"]
        logged = [move.lower().replace("@@@@", "pass") for move in re.findall(client.move_pattern, text(log), re.M)]
        if logged[: len(expected)] != expected[: len(logged)]:
            sys.exit(f"the game went {logged}, not as rehearsed")
        return len(logged) >= len(expected)

    def attempt(ply: int) -> bool:
        # A click is ignored until the window has drawn the last move, so it is repeated.
        if reached(ply):
            return True
        if ply % 2 == 0 and plies[ply] == "pass":
            xdotool("click", 3)
        elif ply % 2 == 0:
            column, row = "abcdefgh".index(plies[ply][0]), int(plies[ply][1]) - 1
            x, y = round(centre_x + (column - 3.5) * pitch), round(centre_y + (row - 3.5) * pitch)
            xdotool("mousemove", "--window", window, x, y, "click", 1)
        return False

    for ply, move in enumerate(plies):
        wait_until(f"ply {ply + 1}, {move}", partial(attempt, ply))
    if re.search(r"^< (\?|Error|Illegal)", text(log), re.M):
        sys.exit(f"the engine refused a command:\n{text(log)}")
    return window


def text(log: Path) -> str:
    return log.read_text() if log.exists() else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engine", type=Path)
    parser.add_argument("client", choices=["quarry", "othellotk"])
    parser.add_argument("--source", type=Path, default=Path(), help="OthelloTk's unpacked source package")
    parser.add_argument("--screenshot", type=Path, help="where to save the window at the end of the game")
    arguments = parser.parse_args()
    engine = arguments.engine.resolve()
    plies = rehearse(engine)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        client = quarry(engine, home) if arguments.client == "quarry" else othellotk(engine, home, arguments.source)
        log = home / "engine.log"
        environment = os.environ | ENGINE_SETTINGS | {"HOME": folder, "OUTFLANK_LOG": str(log)}
        with subprocess.Popen(client.command, env=environment) as program:
            try:
                window = play(client, plies, log)
                if arguments.screenshot:
                    time.sleep(2)
                    subprocess.run(["import", "-window", window, arguments.screenshot], check=True)
            finally:
                program.terminate()
    print(f"{arguments.client} played {' '.join(plies)}")


if __name__ == "__main__":
    main()
