"""The rules over arrays of bitboards. Bit 0 is a1, bit 1 is b1, and a move is the number of its bit."""

from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

PASS: Final = 64
NO_MOVE: Final = -1
"""The best move of a finished game."""


def bitboards(name: str, values: ArrayLike) -> NDArray[np.uint64]:
    """Refuses whatever NumPy would round or wrap, since that would be another board."""
    array = values if isinstance(values, np.ndarray) else np.array(values, dtype=object)
    if array.dtype.kind == "O":
        sound = all(isinstance(it, int | np.integer) and 0 <= int(it) < 2**64 for it in array.flat)
    else:
        sound = array.dtype.kind in "iu" and not (array < 0).any()
    if not sound:
        raise ValueError(f"{name} must be whole numbers from 0 to 2**64 - 1, such as an array of uint64")
    return array.astype(np.uint64)


class Boards:
    """Two arrays of one shape, as the compiled code takes them."""

    def __init__(self, movers: ArrayLike, opponents: ArrayLike) -> None:
        first, second = bitboards("movers", movers), bitboards("opponents", opponents)
        if first.shape != second.shape:
            raise ValueError(f"movers have the shape {first.shape}, but opponents {second.shape}")
        self.shape: tuple[int, ...] = first.shape
        self.bytes: tuple[bytes, bytes] = (first.tobytes(), second.tobytes())

    def array(self, data: bytes, dtype: type[np.generic]) -> NDArray[Any]:
        """One value for each board."""
        return np.frombuffer(data, dtype=dtype).reshape(self.shape).copy()


def legal_moves_many(movers: ArrayLike, opponents: ArrayLike) -> NDArray[np.uint64]:
    """The legal squares of each board, as a bitboard."""
    boards = Boards(movers, opponents)
    return boards.array(_core.legal_moves_many(*boards.bytes), np.uint64)


def play_many(
    movers: ArrayLike, opponents: ArrayLike, moves: ArrayLike
) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """The movers and opponents after one move on each board, which may be `PASS`."""
    boards, played = Boards(movers, opponents), np.asarray(moves)
    if played.shape != boards.shape or (played.size and played.dtype.kind not in "iu"):
        raise ValueError(f"moves must be whole numbers in the boards' shape, {boards.shape}")
    after = _core.play_many(*boards.bytes, played.astype(np.int64).ravel().tolist())
    return boards.array(after[0], np.uint64), boards.array(after[1], np.uint64)
