//! Import from Edax and export to it.

use outflank::{Board, Game};
use serde_json::json;

use crate::common::{CLOSE, public_data};
use crate::edax::{self, NO_LEAF, PASS, Record};
use crate::{Desk, FIXTURE};

fn board(moves: &str) -> Board {
    moves.parse::<Game>().unwrap().position().board()
}

#[test]
fn a_real_edax_book_survives_import_and_export() {
    let Some(sample) = public_data("books/edax-small.dat") else { return };
    let (desk, original) = (Desk::new(), std::fs::read(sample).unwrap());
    desk.write("in.dat", &original);
    for command in ["import in.dat --out a", "export --book a --to edax --out out.dat", "import out.dat --out b"] {
        assert_eq!(desk.json(&format!("book {command}")), json!({"positions": 38, "links": 41, "depth": 21}));
    }
    assert_eq!(edax::read(&desk.read("out.dat")), edax::read(&original));
    assert_eq!(desk.read("out.dat")[18..42], original[18..42]);
    assert_eq!(desk.show("b", ""), ["d3 0", "c4 0", "f5 0", "e6 0"]);
}

#[test]
fn an_export_has_the_passes_and_the_end_of_a_learned_game() {
    let desk = Desk::new();
    desk.json(&format!("book learn {CLOSE} --book close.book --depth 2"));
    desk.json("book export --book close.book --to edax --out close.dat");
    let book = edax::read(&desk.read("close.dat"));
    assert_eq!(book.len(), 62);
    let passing = &book[&board(&CLOSE[..110]).canonical().0];
    assert_eq!((&passing.links[..], passing.leaf), (&[(-2, PASS)][..], NO_LEAF));
    desk.json("book import close.dat --out back.book");
    assert_eq!(desk.show("back.book", &CLOSE[..110]), ["pass -2"]);
}

#[test]
fn grown_and_merged_books_keep_edax_s_rules() {
    let desk = Desk::new();
    desk.json("book grow --book grown.book --depth 2 --positions 150 --threads 3");
    desk.json("book learn f5d6c4d3c3 f5d6c3d3c4f4 d3c3b3d2e1d6d7e3f4 --book games.book --depth 3");
    let merged = desk.json("book merge grown.book games.book v1.book --out all.book");
    let exported = desk.run("book export --book all.book --out -", "").success();
    assert_eq!(merged["positions"], edax::read(&exported.get_output().stdout).len());
    let built_in = desk.run("book export --out -", "").success();
    assert_eq!(desk.json("book show")["positions"], edax::read(&built_in.get_output().stdout).len());
}

#[test]
fn an_untidy_edax_book_is_mended() {
    let (desk, after_f5) = (Desk::new(), board("f5"));
    let records = [
        // It is not the least of its images, has no leaf though f4 is not linked, and its links lead nowhere.
        Record { links: vec![(1, 43), (-1, 45)], leaf: NO_LEAF, ..Record::lone(after_f5, 1) },
        Record { leaf: NO_LEAF, ..Record::lone(board("f5f4"), 0) },
        Record::lone(Board::START, 3),
        Record::lone(Board::START, 3),
    ];
    desk.run("book import - --out a.book", edax::file(&records)).success();
    assert_eq!(desk.show("a.book", "f5"), ["d6 1", "f6 -1"]);
    let survey = desk.json("book check --book a.book");
    assert_eq!([&survey["positions"], &survey["loose_links"]], [2, 1]);
    desk.json("book export --book a.book --out a.dat");
    assert_eq!(edax::read(&desk.read("a.dat"))[&after_f5.canonical().0].score, 1);
}

#[test]
fn a_bad_edax_book_is_refused_and_the_old_book_stays() {
    let (desk, start) = (Desk::new(), Record::lone(Board::START, 0));
    let good = edax::file(&[Record { links: vec![(0, 26)], ..start.clone() }]);
    let illegal = edax::file(&[start.clone(), Record { leaf: (0, 0), ..Record::lone(board("f5"), 0) }]);
    for (bytes, reason) in [
        (good[..20].to_vec(), "truncated"),
        (good[..good.len() - 1].to_vec(), "truncated"),
        ([&good[..38], &i32::MAX.to_le_bytes(), &good[42..]].concat(), "claims 2147483647 positions"),
        ([&good[..38], &[0xff; 4], &good[42..]].concat(), "negative"),
        ([&good[..8], &[3], &good[9..]].concat(), "version 3"),
        ([&good[..], &[1; 9]].concat(), "middle of a position"),
        (edax::file(&[Record { leaf: (99, 19), ..start }]), "position 1: a score is beyond"),
        (FIXTURE.to_vec(), "Outflank book already"),
        (Vec::new(), "not a binary Edax book"),
        (illegal, "position 2: a move is illegal"),
    ] {
        desk.write("bad.dat", &bytes);
        desk.assert_refused("book import bad.dat --out v1.book", reason);
        assert_eq!(desk.read("v1.book"), FIXTURE);
    }
    assert!(!desk.path("v1.book.saving").exists());
    assert_eq!(desk.json("book import bad.dat --skip-bad --out v1.book")["positions"], 1);
    desk.run("book import bad.dat --skip-bad --out ./bad.dat", "").code(2);
    desk.run("book export --book v1.book --out v1.book", "").code(2);
}
