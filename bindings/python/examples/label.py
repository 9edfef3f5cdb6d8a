"""Labels positions for training a model: python label.py OUT.npz [COUNT]

It plays random games side by side, and keeps two boards of each: one labelled by a search, and one by a proof.
"""

import sys

import numpy as np
from numpy.typing import NDArray

import outflank

Boards = tuple[NDArray[np.uint64], NDArray[np.uint64]]


def play_at_random(boards: Boards, plies: int, random: np.random.Generator) -> Boards:
    """Drops the games in which a side has no move, so that all of the rest have equally many empty squares."""
    movers, opponents = boards
    for _ in range(plies):
        legal = outflank.legal_moves_many(movers, opponents)
        playing = legal != 0
        squares = (legal[playing, None] >> np.arange(64, dtype=np.uint64)) & np.uint64(1)
        moves = (squares * (1 + random.random(squares.shape))).argmax(axis=1)
        movers, opponents = outflank.play_many(movers[playing], opponents[playing], moves)
    return movers, opponents


def main(out: str, count: int) -> None:
    engine, random, start = outflank.Engine(), np.random.default_rng(1), outflank.Position()
    boards = (np.full(count, start.mover, np.uint64), np.full(count, start.opponent, np.uint64))
    middle = play_at_random(boards, 30, random)
    late = play_at_random(middle, 18, random)
    labels = [engine.label_many(*middle, depth=6), engine.label_many(*late)]
    np.savez(
        out,
        movers=np.concatenate([middle[0], late[0]]),
        opponents=np.concatenate([middle[1], late[1]]),
        scores=np.concatenate([scores for scores, _ in labels]),
        best=np.concatenate([moves for _, moves in labels]),
        proven=np.repeat([False, True], [len(middle[0]), len(late[0])]),
    )
    print(f"{out}: {len(middle[0])} boards searched to depth 6, and {len(late[0])} solved")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) == 3 else 10_000)
