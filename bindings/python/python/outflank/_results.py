"""What searches return. The names are those of the command's JSON."""

from dataclasses import dataclass, fields
from typing import Any, Literal, TypeVar

Color = Literal["black", "white"]


@dataclass(frozen=True, kw_only=True)
class Value:
    """What a search found out about a position or a move."""

    score: float
    """Discs for the side to move."""
    exact: bool
    """Whether the score is proven."""
    lower: int
    """The true score is proven to be at least this,"""
    upper: int
    """and at most this."""
    depth: int
    confidence: int
    """In percent. It is 100 only if nothing was pruned."""
    pv: list[str]
    bound: Literal["lower", "upper"] | None
    """Set if the score is only a bound."""
    outcome: Literal["win", "draw", "loss"] | None
    """Set if that much is proven."""


@dataclass(frozen=True, kw_only=True)
class Line(Value):
    """One scored move."""

    move: str | None


@dataclass(frozen=True, kw_only=True)
class Report(Value):
    """The result of a search. `best` is None if the game is over."""

    position: str
    best: str | None
    nodes: int
    seconds: float
    moves: list[Line]


@dataclass(frozen=True, kw_only=True)
class BookMove:
    """A move that a book knows."""

    move: str
    score: float
    exact: bool


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """What a review found about one move."""

    number: int
    color: Color
    move: str
    score: float
    best: str
    best_score: float
    loss: float
    exact: bool
    mistake: bool
    judged: bool
    """False for the dealt moves of an XOT game."""
    notes: list[dict[str, str]]
    """The reasons, each with a `kind` and a `text`."""
    refutation: list[str] | None


@dataclass(frozen=True, kw_only=True)
class Review:
    """A whole game, judged."""

    opening: str | None
    loss: dict[Color, float]
    """The discs that each player lost."""
    decisive: int | None
    """The number of the move that decided the game."""
    graph: list[float]
    """Black's score at the start and after each move."""
    moves: list[Judgement]


Result = TypeVar("Result", Line, Report, BookMove, Judgement, Review)


def build(kind: type[Result], values: dict[str, Any]) -> Result:
    """The fields that the JSON leaves out are None."""
    known: dict[str, Any] = {field.name: values.get(field.name) for field in fields(kind)}
    return kind(**known)
