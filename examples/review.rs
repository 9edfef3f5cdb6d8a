//! Prints the mistakes of a game, with their reasons: `cargo run --release --example review -- [GAME]`.

use outflank::{Engine, Limits, Options, Record, Stop};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let record: Record = std::env::args().nth(1).as_deref().unwrap_or("f5f6e6f4g7").parse()?;
    let mut engine = Engine::new(Options::default())?;
    let review = engine.review(&record, &Limits::depth(8), &Stop::new()).ok_or("the review was stopped")?;
    for it in review.moves.iter().filter(|it| it.mistake) {
        println!(
            "{}. {} played {} ({}), not {} ({})",
            it.number, it.color, it.played, it.score, it.best, it.best_score
        );
        it.remarks().iter().for_each(|remark| println!("   {remark}"));
    }
    Ok(())
}
