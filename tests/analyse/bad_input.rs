//! Bad input gets a message that names its place and its cause, and costs only itself.

use serde_json::json;

use crate::common::{SEVEN, STUCK};
use crate::{column, run};

#[test]
fn a_bad_record_is_reported_in_its_place_and_the_rest_are_answered() {
    let cases: [(Vec<u8>, &str); 6] = [
        (SEVEN[1..].into(), "64 squares"),
        (format!("X{SEVEN}").into(), "64 squares"),
        (SEVEN[..64].into(), "side to move"),
        ("f5d6a1".into(), "move 3 (a1) is illegal"),
        ("f5f5".into(), "f5 is already taken"),
        (b"f5\xff\xfed6".into(), "is not a move"),
    ];
    for (bad, cause) in cases {
        let input = [SEVEN.as_bytes(), &bad, STUCK.as_bytes()].join(&b'\n');
        for command in ["analyse", "solve"] {
            let json = run(&[command, "--json"], input.clone());
            assert_eq!(column(&json.json(), "line"), json!([1, 2, 3]), "{json:?}");
            assert_eq!(column(&json.json(), "best"), json!(["b7", null, "pass"]));
            assert!(json.json()[1]["error"].as_str().unwrap().contains(cause), "{json:?}");
            let table = run(&[command], input.clone());
            assert!(table.out.contains("b7") && table.out.contains("pass"), "{table:?}");
            for run in [json, table] {
                assert!(run.status == 1 && run.errors.contains("line 2") && run.errors.contains(cause), "{run:?}");
            }
        }
    }
}

#[test]
fn a_missing_file_is_named_and_the_other_inputs_are_answered() {
    let run = run(&["solve", "missing.obf", SEVEN, "--json"], "");
    assert!(run.status == 1 && run.errors.contains("missing.obf"), "{run:?}");
    assert_eq!(column(&run.json(), "best"), json!([null, "b7"]));
}

#[test]
fn an_engine_that_cannot_start_says_why() {
    let not_weights = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let cases = [
        (["--hash", "999999999999"], "cannot allocate a hash table of 999999999999 MB"),
        (["--hash", "18446744073709551615"], "cannot allocate a hash table"),
        (["--weights", "missing.weights"], "missing.weights"),
        (["--weights", not_weights], "not an Outflank weights file"),
    ];
    for (flags, cause) in cases {
        let run = run(&[&["solve", SEVEN, "--json"], &flags[..]].concat(), "");
        assert!(run.status == 1 && run.out.is_empty() && run.errors.contains(cause), "{run:?}");
    }
}

#[test]
fn bad_usage_exits_with_2_and_names_the_flag() {
    let absent_isa = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    let cases = [
        ("--threads", "0"),
        ("--hash", "lots"),
        ("--depth", "0"),
        ("--time", "nan"),
        ("--nodes", "1.5"),
        ("--multipv", "0"),
        ("--jobs", "0"),
        ("--shard", "3/2"),
        ("--skill", "11"),
        ("--isa", absent_isa),
        ("--no-such-flag", "1"),
    ];
    for (flag, value) in cases {
        let run = run(&["analyse", "f5", flag, value], "");
        assert!(run.status == 2 && run.out.is_empty() && run.errors.contains(flag), "{run:?}");
    }
    assert_eq!([run(&["perft"], "").status, run(&["perft", "deep"], "").status], [2, 2]);
}
