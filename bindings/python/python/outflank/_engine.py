"""Searches. Each releases the GIL, and Ctrl-C stops it."""

import json
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._batch import Boards
from ._core import Game, Position
from ._records import as_position
from ._results import Judgement, Line, Report, Review, build

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Limits(TypedDict, total=False):
    """The keywords of a search. It ends at the first of `depth`, `time` and `nodes` that it reaches."""

    depth: int | None
    time: float | None
    """Seconds."""
    nodes: int | None
    multipv: int | Literal["all"] | None
    """How many moves to score."""
    confidence: int | None
    """Ends a solve at this percentage, short of a proof."""
    wld: bool | None
    """Makes a solve prove only who wins."""
    window: tuple[int, int] | None
    """Makes a solve exact only between these scores."""


class Engine:
    """An engine with its threads and table. Calls from several threads take turns."""

    def __init__(
        self, threads: int | None = None, hash: int | None = None, weights: str | PathLike[str] | None = None
    ) -> None:
        """By default it uses every core and the built-in weights. `hash` is the table's size in MB."""
        self._core: _core.Engine = _core.Engine(threads, hash, weights)

    def analyse(self, position: Position | Game | str, **limits: "Unpack[Limits]") -> Report:
        """Searches for a second, unless there is another limit."""
        return self._search(position, False, limits)

    def solve(self, position: Position | Game | str, **limits: "Unpack[Limits]") -> Report:
        """Proves the score. If a limit ends it first, the report is not `exact`."""
        return self._search(position, True, limits)

    def solve_many(self, movers: ArrayLike, opponents: ArrayLike) -> NDArray[np.int8]:
        """The proven score of each board, with the boards shared among the threads."""
        return self.label_many(movers, opponents)[0].astype(np.int8)

    def analyse_many(self, movers: ArrayLike, opponents: ArrayLike, **limits: "Unpack[Limits]") -> NDArray[np.float32]:
        """The score of each board within the limits, which apply to each. The default is a second."""
        return self._search_many(Boards(movers, opponents), False, limits)[0]

    def label_many(
        self, movers: ArrayLike, opponents: ArrayLike, *, depth: int | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """The score and the best move of each board: proven, unless there is a depth."""
        return self._search_many(Boards(movers, opponents), depth is None, {"depth": depth})

    def review(
        self,
        game: Game | str,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        xot: bool = False,
    ) -> Review:
        """Judges every move. The limits are for each position. With `xot` the first eight moves were dealt."""
        request = _request({"depth": depth, "time": time, "nodes": nodes})
        review = json.loads(self._core.review(Game(game) if isinstance(game, str) else game, xot, request))
        return build(Review, review | {"moves": [build(Judgement, it) for it in review["moves"]]})

    def _search(self, position: Position | Game | str, solves: bool, limits: Limits) -> Report:
        report = json.loads(self._core.search(as_position(position), solves, _request(limits)))
        return build(Report, report | {"moves": [build(Line, it) for it in report["moves"]]})

    def _search_many(
        self, boards: Boards, solves: bool, limits: Limits
    ) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        scores, moves = self._core.search_many(*boards.bytes, solves, _request(limits))
        return boards.array(scores, np.float32), boards.array(moves, np.int8)


def _request(limits: Limits) -> str:
    def plain(value: Any) -> object:
        return value.tolist() if isinstance(value, np.generic | np.ndarray) else repr(value)

    return json.dumps(limits, default=plain, allow_nan=False)
