//! The page's requests, as the page sends them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::Page;
use crate::board::{Game, Position};

fn send(page: &mut Page, request: Value) -> Value {
    serde_json::from_str(&page.answer(&request.to_string(), |_| {})).unwrap()
}

fn ask(question: Value) -> Value {
    send(&mut Page::new(1).unwrap(), json!({ "question": question }))
}

fn edit(study: &Value, path: &[&str], edit: Value) -> Value {
    ask(json!({ "type": "study", "text": study["text"], "path": path, "edit": edit }))
}

fn upload(name: &str, text: &str) -> Value {
    json!({ "name": name, "base64": BASE64_STANDARD.encode(text) })
}

#[test]
fn a_study_keeps_its_names_lines_and_comments_through_every_edit() {
    let study = ask(json!({ "type": "study", "text": "[Black \"Ann\"]\n[Result \"1-0\"]\n1. f5 d6 2. c3" }));
    let study = edit(&study, &["f5"], json!({ "type": "play", "moves": ["f6", "e6"] }));
    let study = edit(&study, &["f5", "f6"], json!({ "type": "comment", "text": " a ] b } " }));
    assert_eq!((&study["moves"], &study["openings"][2]), (&json!(["f5", "f6", "e6"]), &json!("Diagonal")));
    assert_eq!(study["tree"][1]["variations"][0][0]["comment"], "a ] b }");
    assert_eq!(study["heading"]["verdict"]["winner"], "black");

    let promoted = edit(&study, &["f5", "f6"], json!({ "type": "main" }));
    assert_eq!((&promoted["tree"][1]["move"], &promoted["heading"]["verdict"]), (&json!("f6"), &Value::Null));
    let turned = edit(&promoted, &["f5", "d6"], json!({ "type": "orient", "by": "diagonal" }));
    assert_eq!((&turned["path"], &turned["heading"]["names"]["black"]), (&json!(["e6", "f4"]), &json!("Ann")));
    let pruned = edit(&promoted, &["f5", "f6"], json!({ "type": "delete" }));
    assert_eq!((&pruned["path"], &pruned["moves"]), (&json!(["f5"]), &json!(["f5", "d6", "c3"])));
    assert_eq!(edit(&study, &["f5", "a1"], Value::Null)["error"], "move 2 (a1) is illegal: a1 flips no disc");
}

#[test]
fn the_editor_turns_clockwise_and_says_why_a_board_cannot_be_searched() {
    let check =
        |discs: &str, by: Value| ask(json!({ "type": "position", "position": format!("{discs:-<64} O"), "by": by }));
    let turned = check("XO", json!("turn"));
    assert_eq!(turned["scene"]["position"], format!("{:-<64} O", "-------X-------O"));
    assert_eq!((&turned["problem"], &turned["passes"]), (&Value::Null, &json!("white")));
    assert_eq!(check("XO", json!("mirror"))["scene"]["position"], format!("{:-<64} O", "------OX"));
    for (discs, cause) in [("", "empty"), ("XX", "no white disc"), ("X-O", "neither side"), (&"XO".repeat(32), "full")]
    {
        assert!(check(discs, Value::Null)["problem"].as_str().unwrap().contains(cause), "{discs}");
    }
}

#[test]
fn dropped_files_are_listed_with_their_bad_records_and_opened_as_the_board_lies() {
    let page = &mut Page::new(1).unwrap();
    let files = [upload("a.txt", "f5d6c3\nf5f5\n"), upload("b.pgn", "[White \"Bo\"]\n1. e6 f4 {Mine} 2. e3 0-1")];
    let archive = send(page, json!({ "question": { "type": "open", "files": files } }))["archive"].take();
    assert!(
        archive["games"] == 2 && archive["problems"][0].as_str().unwrap().starts_with("a.txt, line 2: "),
        "{archive}"
    );

    let (id, position) = (&archive["id"], "f5d6".parse::<Game>().unwrap().position());
    let mut explore = |filters: Value| {
        send(page, json!({ "question": { "type": "explore", "archive": id, "filters": filters, "skipped": 0 } }))
    };
    let moves = explore(json!({ "through": position }))["explorer"]["moves"].take();
    assert_eq!(
        [&moves[0]["move"], &moves[1]["move"], &moves[1]["white_wins"]],
        [&json!("c3"), &json!("c5"), &json!(1)]
    );
    assert_eq!(explore(json!({ "player": "bo", "color": "white" }))["games"][0]["number"], 1);
    assert!(explore(json!({ "year": "soon" }))["error"].as_str().unwrap().contains("a year"));
    let game = send(page, json!({ "question": { "type": "game", "archive": id, "number": 1, "position": position } }));
    assert_eq!((&game["path"], &game["tree"][1]["comment"]), (&json!(["f5", "d6"]), &json!("Mine")));
}

#[test]
fn moves_that_are_mirror_images_score_alike_at_every_depth() {
    let engine = &mut crate::engine::Engine::new(<_>::default()).unwrap();
    let stop = crate::search::Stop::new();
    super::search::analyse(engine, Position::START, std::time::Duration::from_secs(1000), &stop, |message| {
        let moves = message["moves"].as_array().unwrap();
        assert!(moves.len() == 4 && moves.iter().all(|it| it["score"] == moves[0]["score"]), "{message}");
        let line = |it: &Value| it["pv"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect::<String>();
        assert!(moves.iter().all(|it| line(it).parse::<Game>().is_ok()), "{message}");
        if message["depth"].as_u64() >= Some(14) {
            stop.raise();
        }
    });
}

/// Sends an action with the cards and the exercise of the last reply.
fn practise(page: &mut Page, course: &Value, last: &Value, action: Value) -> Value {
    let practice = json!({ "cards": last["cards"], "exercise": last["exercise"], "action": action });
    send(page, json!({ "search": { "type": "practise", "course": course, "practice": practice } }))
}

#[test]
fn a_missed_puzzle_counts_once_and_comes_back_after_another() {
    let (page, course) = (&mut Page::new(1).unwrap(), json!({ "type": "puzzles", "empties": [6, 8] }));
    let set = practise(page, &course, &Value::Null, json!({ "type": "next" }));
    let shown = practise(page, &course, &set, json!({ "type": "show" }));
    let mut legal = set["scenes"][0]["legal"].as_array().unwrap().iter();
    let wrong = legal.find(|it| !shown["mark"]["moves"].as_array().unwrap().contains(it)).unwrap();
    let mut last = practise(page, &course, &set, json!({ "type": "move", "move": wrong }));
    assert_eq!((&last["mark"]["type"], &last["progress"]["missed"]), (&json!("wrong"), &json!(1)));
    while last["done"] == false {
        let right = practise(page, &course, &last, json!({ "type": "show" }))["mark"]["moves"][0].take();
        last = practise(page, &course, &last, json!({ "type": "move", "move": right }));
        assert_eq!(last["mark"]["type"], "right", "{last}");
    }
    let result = &last["scenes"].as_array().unwrap().last().unwrap()["result"];
    assert!(result[set["scenes"][0]["turn"].as_str().unwrap()].as_u64() >= Some(32), "{last}");
    assert_eq!(last["progress"]["missed"], 1);

    let shape = |reply: &Value| {
        reply["exercise"]["line"].as_str().unwrap().parse::<Game>().unwrap().start().board().canonical().0
    };
    let other = practise(page, &course, &last, json!({ "type": "next" }));
    assert_ne!(shape(&other), shape(&set));
    assert_eq!(shape(&practise(page, &course, &other, json!({ "type": "next" }))), shape(&set));
}

#[test]
fn a_drill_asks_for_a_studys_moves_and_reads_the_cards_of_the_command() {
    let (page, course) =
        (&mut Page::new(1).unwrap(), json!({ "type": "drill", "color": "black", "study": "f5d6c3d3c4" }));
    let cards: Value = serde_json::from_str(include_str!("../../tests/fixtures/drill-v1/drill.json")).unwrap();
    let mut last = practise(page, &course, &json!({ "cards": cards }), json!({ "type": "next" }));
    assert_eq!(last["cards"], cards);
    for (square, mark) in [("e6", "right"), ("g3", "wrong"), ("c3", "right"), ("d3", "right")] {
        last = practise(page, &course, &last, json!({ "type": "move", "move": square }));
        assert_eq!(last["mark"]["type"], mark, "{square}: {last}");
    }
    assert_eq!((&last["done"], &last["opening"]), (&json!(true), &json!("Tiger")));
    let newer = practise(page, &course, &json!({ "cards": { "version": 9 } }), json!({ "type": "next" }));
    assert!(newer["error"].as_str().unwrap().contains("version 9"));
}
