//! Lines of JSON, each with its own id and limits.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::OUTFLANK;
use crate::{answer, answers, run};

const SEVEN: &str = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";

#[test]
fn each_request_is_answered_before_the_next_is_sent() {
    let mut command = Command::new(OUTFLANK);
    command.args(["analyse", "--json", "--depth", "3"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    let (mut input, mut output) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let mut ask = |request: Value| {
        writeln!(input, "{request}").unwrap();
        serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()
    };
    let first = ask(json!({ "id": "a", "position": "f5d6", "depth": 6, "multipv": 2 }));
    assert_eq!(json!([first["id"], first["depth"], first["moves"].as_array().unwrap().len()]), json!(["a", 6, 2]));
    let bad = ask(json!({ "id": [1], "position": "f5a1" }));
    assert!(bad["id"] == json!([1]) && bad["error"].as_str().unwrap().contains("a1"), "{bad}");
    let plain = ask(json!({ "position": "" }));
    assert_eq!((plain.get("id"), &plain["depth"]), (None, &json!(3)), "the last request's limits are gone");
    drop(input);
    assert_eq!(engine.wait().unwrap().code(), Some(1));
}

#[test]
fn a_request_gives_what_the_same_flags_give() {
    let request = json!({ "position": "f5d6c3", "nodes": 2e4 }).to_string();
    let asked = answers(&["analyse", "--threads", "1", "--depth", "1"], &request).remove(0);
    let flagged = answer(&["analyse", "f5d6c3", "--threads", "1", "--nodes", "20000"]);
    assert_eq!([&asked["nodes"], &asked["moves"]], [&flagged["nodes"], &flagged["moves"]]);

    let lines = format!("{}\n{SEVEN}\n", json!({ "position": SEVEN, "window": [2, 6] }));
    let solved = answers(&["solve"], &lines);
    assert_eq!(json!([solved[0]["bound"], solved[1]["exact"], solved[1]["score"]]), json!(["upper", true, 0]));
}

#[test]
fn a_bad_limit_is_named_beside_the_id_which_keeps_every_digit() {
    for (field, cause) in
        [(r#""depth":0"#, "from 1 up"), (r#""dept":3"#, "the fields are"), (r#""wld":true"#, "a solve")]
    {
        let run =
            run(&["analyse", "--json"], format!(r#"{{"id":123456789012345678901234567890,"position":"f5",{field}}}"#));
        assert!(run.status == 1 && run.out.contains(cause), "{run:?}");
        assert!(run.out.contains(r#""id":123456789012345678901234567890"#), "{run:?}");
    }
}
