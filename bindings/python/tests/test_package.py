"""The installed package, as a user calls it."""

import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import outflank

FOLDER = Path(__file__).parent.parent
ENDING = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O"
# Black wins 33-31, and one side has to pass before move 56.
CLOSE = (
    "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7"
    "g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1"
)


@pytest.fixture(scope="module")
def engine():
    return outflank.Engine(threads=2, hash=16)


def minimax(position):
    if position.is_over:
        lead = position.mover.bit_count() - position.opponent.bit_count()
        return lead + int(np.sign(lead)) * position.empties
    return max(-minimax(position.play(move)) for move in position.legal_moves())


def test_a_position_is_a_value():
    position = outflank.Position("F5 D6")
    assert position == outflank.Position().play("f5").play("d6") == outflank.Position(str(position))
    assert {position: 1}[pickle.loads(pickle.dumps(position))] == 1
    assert outflank.Position.from_bitboards(position.mover, position.opponent) == position
    assert (position.side_to_move, position.count, position.empties) == ("black", (3, 3), 58)


def test_a_position_draws_itself():
    drawings = [outflank.Position(text)._repr_svg_() for text in ["f5", "f5d6"]]
    assert ElementTree.fromstring(drawings[0]).tag.endswith("svg")
    assert drawings[1].count("<circle") == drawings[0].count("<circle") + 1


@pytest.mark.parametrize("format", ["transcript", "ggf", "pgn", "sgf"])
def test_games_come_back_from_a_file(format, tmp_path):
    game = outflank.Game(CLOSE, black="Émile", white="B")
    (tmp_path / "games").write_text(2 * game.write(format), encoding="utf-16")
    games = list(outflank.read_games(tmp_path / "games"))
    assert [it.transcript for it in games] == [CLOSE, CLOSE]
    assert (games[0].result, games[0].winner, games[0].moves.count("pass")) == ((33, 31), "black", 1)
    assert games[0].black == (None if format == "transcript" else "Émile")


def test_a_bad_record_names_its_line_and_may_be_passed_over():
    with pytest.raises(ValueError, match="line 2.*a1"):
        list(outflank.parse_games("f5d6\nf5a1\nf5f6\n"))
    with pytest.warns(UserWarning, match="line 2"):
        assert [str(it) for it in outflank.parse_games("f5d6\nf5a1\nf5f6\n", strict=False)] == ["f5d6", "f5f6"]
    with pytest.raises(FileNotFoundError):
        outflank.read_games(FOLDER / "missing")


def test_a_solve_is_proven_and_an_analysis_is_not(engine):
    report = engine.solve(ENDING, multipv=2)
    assert (report.best, report.exact, [line.score for line in report.moves]) == ("b7", True, [0, -2])
    report = engine.analyse("f5d6", depth=np.int64(5))
    assert (report.depth, report.exact, report.lower, report.upper) == (5, False, -64, 64)
    assert engine.solve(CLOSE).best is None


def test_batches_agree_with_minimax_through_passes_and_the_end(engine):
    positions = outflank.Game(CLOSE).positions[-9:]
    movers = np.array([it.mover for it in positions], np.uint64).reshape(3, 3).T
    opponents = np.array([it.opponent for it in positions], np.uint64).reshape(3, 3).T
    assert engine.solve_many(movers, opponents).T.ravel().tolist() == [minimax(it) for it in positions]
    scores, moves = (it.T.ravel() for it in engine.label_many(movers, opponents))
    assert outflank.PASS in moves and moves[-1] == outflank.NO_MOVE
    after = outflank.play_many(movers.T.ravel()[:-1], opponents.T.ravel()[:-1], moves[:-1])
    assert (engine.solve_many(*after) == -scores[:-1]).all()
    assert engine.solve_many([], []).shape == (0,)


def test_a_review_adds_up(engine):
    review = engine.review(CLOSE, depth=4)
    assert (len(review.moves), review.graph[-1], review.moves[-1].exact) == (60, 2, True)
    assert review.loss["white"] == pytest.approx(sum(it.loss for it in review.moves if it.color == "white"), abs=0.2)


def test_the_book_knows_the_replies_to_the_first_move():
    book = outflank.Book()
    assert {it.move for it in book.moves("f5")} == {"d6", "f4", "f6"}
    assert book.moves(ENDING) == [] and len(book) > 100


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: outflank.Position("f5a1"), "a1"),
        (lambda _: outflank.Position().play("pass"), "pass"),
        (lambda _: outflank.Position.from_bitboards(1, 1), "each side"),
        (lambda _: outflank.Engine(threads=0), "threads"),
        (lambda _: outflank.Book(FOLDER / "README.md"), "book"),
        (lambda _: outflank.play_many([1], [2], [40]), "board 0"),
        (lambda engine: engine.analyse("f5", depth=-1), "depth"),
        (lambda engine: engine.analyse("f5", dept=1), "dept"),
        (lambda engine: engine.solve_many([1, 3], [2, 2]), "board 1"),
        (lambda engine: engine.solve_many([1, 4], [2]), "shape"),
        (lambda engine: engine.solve_many(np.array([1.0]), [2]), "whole numbers"),
        (lambda engine: engine.solve_many([-1], [2]), "whole numbers"),
    ],
)
def test_bad_input_raises_value_error_with_the_cause(engine, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(engine)


@pytest.mark.parametrize("batch", [False, True])
def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it(engine, batch):
    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    start = outflank.Position()
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        engine.solve_many([start.mover] * 9, [start.opponent] * 9) if batch else engine.solve(start)
    assert engine.solve(ENDING).exact


def test_the_readme_runs(capsys):
    (code,) = re.findall(r"```python\n(.*?)```", (FOLDER / "README.md").read_text(), re.DOTALL)
    exec(code, {})
    assert "f5d6c3d3c4 Tiger" in capsys.readouterr().out


def test_the_example_writes_true_labels(engine, tmp_path):
    subprocess.run([sys.executable, FOLDER / "examples/label.py", tmp_path / "labels.npz", "50"], check=True)
    labels = np.load(tmp_path / "labels.npz")
    last = outflank.Position.from_bitboards(int(labels["movers"][-1]), int(labels["opponents"][-1]))
    assert (last.empties, labels["proven"][-1], labels["scores"][-1]) == (12, True, engine.solve(last).score)
