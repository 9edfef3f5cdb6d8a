"""Opening books."""

import json
from os import PathLike

from . import _core
from ._core import Game, Position
from ._records import as_position
from ._results import BookMove, build


class Book:
    """An opening book. It knows a position in any orientation, and by any order of moves."""

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        """A file that `outflank book` wrote, or by default the built-in book."""
        self._core: _core.Book = _core.Book(path)

    def __len__(self) -> int:
        """The number of positions, counting mirror images once."""
        return self._core.positions()

    def moves(self, position: Position | Game | str) -> list[BookMove]:
        """Best first. There are none if the position is not in the book."""
        return [build(BookMove, it) for it in json.loads(self._core.moves(as_position(position)))]
