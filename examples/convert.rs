//! Reads games in any format, and writes those that Black won as PGN: `cargo run --example convert -- [FILE]`.

use outflank::{Color, Format, Records};

const SAMPLE: &str = "e6f4e3f6g5d6e7f5c5\nf5d6c3\n";

fn main() -> std::io::Result<()> {
    let records = match std::env::args_os().nth(1) {
        Some(path) => Records::open(path)?,
        None => Records::new(SAMPLE.as_bytes()),
    };
    for record in records {
        match record {
            Ok(record) if record.winner() == Some(Color::Black) => print!("{}", Format::Pgn.write(&record)),
            Ok(_) => {}
            Err(error) => eprintln!("{error}"),
        }
    }
    Ok(())
}
