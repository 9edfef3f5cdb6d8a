//! What the tests of the real binary share.

// Each test program uses only some of this.
#![allow(dead_code)]

use std::path::{Path, PathBuf};

pub const SEVEN: &str = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";
pub const STUCK: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
pub const CLOSE: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1";
pub const BOOKED: &str = "f5d6c3d3c4f4f6g5e6d7e3c5f3e7h5e2c6d2c2b3b4g6a4h6g4h4c7h3d8b5f8b6f7a5a3a2a7c1b7g3g2c8b8e8d1e1f1b2a6a8h2h1g1f2g7g8a1b1h8h7";
pub const FFO_40: &str = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X";

/// The binary under test.
pub const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");

pub fn outflank() -> assert_cmd::Command {
    assert_cmd::Command::new(OUTFLANK)
}

/// A file of public test data. It must be in `$OUTFLANK_TEST_DATA` if that is set. Otherwise it may be absent from
/// `../shared/data`: then this says so, and the test should return.
pub fn public_data(name: &str) -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let promised = std::env::var_os("OUTFLANK_TEST_DATA").map(PathBuf::from);
    let path = promised.clone().unwrap_or_else(beside).join(name);
    if !path.exists() {
        assert!(promised.is_none(), "OUTFLANK_TEST_DATA is set, but {} is missing", path.display());
        eprintln!("skipped: the public test data {} is absent", path.display());
    }
    path.exists().then_some(path)
}

/// Each line of `--json` output.
pub fn json_lines(output: &[u8]) -> Vec<serde_json::Value> {
    let text = str::from_utf8(output).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"))).collect()
}
