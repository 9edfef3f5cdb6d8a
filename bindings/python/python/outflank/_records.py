"""Games and positions from files and text, in any format that the command reads."""

import warnings
from collections.abc import Iterator
from os import PathLike

from ._core import Game, Games, Position


def read_games(path: str | PathLike[str], format: str | None = None, *, strict: bool = True) -> Iterator[Game]:
    """Each game of a file. `format` names its format, in the rare case that the content does not tell.

    A bad record raises ValueError with its line and the cause. Without `strict` it is a warning, and the rest are read.
    """
    return _sound(Games(path, format), strict)


def parse_games(data: str | bytes, format: str | None = None, *, strict: bool = True) -> Iterator[Game]:
    """Like `read_games`, for the content of a file."""
    return _sound(Games(data.encode() if isinstance(data, str) else data, format), strict)


def _sound(entries: Games, strict: bool) -> Iterator[Game]:
    for entry in entries:
        if isinstance(entry, Game):
            yield entry
            continue
        fault, is_another_game = entry
        if strict and not is_another_game:
            raise ValueError(fault)
        warnings.warn(fault, stacklevel=2)


def as_position(position: Position | Game | str) -> Position:
    """A game stands for its last position."""
    if isinstance(position, str):
        return Position(position)
    return position.position if isinstance(position, Game) else position
