"""Outflank, an Othello engine and endgame solver.

A score is in discs for the side to move, and one that is called exact is proven. Bad input raises ValueError.

>>> import outflank
>>> outflank.Engine().analyse("f5d6", depth=8).best in outflank.Position("f5d6").legal_moves()
True
"""

from ._batch import NO_MOVE, PASS, legal_moves_many, play_many
from ._book import Book
from ._core import Game, Position
from ._engine import Engine, Limits
from ._records import parse_games, read_games
from ._results import BookMove, Judgement, Line, Report, Review

__all__ = [
    "NO_MOVE",
    "PASS",
    "Book",
    "BookMove",
    "Engine",
    "Game",
    "Judgement",
    "Limits",
    "Line",
    "Position",
    "Report",
    "Review",
    "legal_moves_many",
    "parse_games",
    "play_many",
    "read_games",
]
