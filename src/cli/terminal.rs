//! Boards, remarks and progress bars for people to look at.

use std::fmt::Write;
use std::time::Duration;

use anstyle::{Ansi256Color, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::board::{Bitboard, Color, Position, Square};

/// The column at which remarks are wrapped.
const WIDTH: usize = 80;
const TICK: Duration = Duration::from_millis(200);

/// A board in colour, with a dot on each of `marked`. Print it through `anstream`, which leaves plain letters where
/// colour is not wanted.
pub(super) fn diagram(position: Position, marked: Bitboard) -> String {
    let felt = |ink: u8| Style::new().bg_color(Some(Ansi256Color(28).into())).fg_color(Some(Ansi256Color(ink).into()));
    let coloured = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    let mut text = String::from("   a b c d e f g h\n");
    for square in Bitboard(!0) {
        let (style, symbol) = match position.disc(square) {
            Some(color) => {
                (felt(if color == Color::Black { 16 } else { 231 }), if coloured { '●' } else { color.symbol() })
            }
            None if marked.contains(square) => (felt(226), if coloured { '•' } else { '.' }),
            None => (felt(22), if coloured { '·' } else { '-' }),
        };
        // Writing to a string cannot fail.
        let _ = write!(text, "{}{style} {symbol}{style:#}", row_label(square));
        if square.column() == 7 {
            let _ = writeln!(text, "{style} {style:#}");
        }
    }
    text
}

fn row_label(square: Square) -> String {
    if square.column() == 0 { format!("{} ", square.row() + 1) } else { String::new() }
}

/// An item of an indented list, wrapped into lines.
pub(super) fn bullet(remark: &str) -> String {
    let mut lines = vec![String::from("     -")];
    for word in remark.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("       {word}")),
        }
    }
    lines.join("\n") + "\n"
}

/// A bar on standard error, if that is a terminal, and the function that tells it the jobs done and their total.
pub(super) fn progress_bar(doing: &str) -> anyhow::Result<(ProgressBar, impl FnMut(usize, usize) + Send + use<>)> {
    let style = ProgressStyle::with_template(&format!("{doing} {{bar:30}} {{pos}}/{{len}}"))?;
    let bar = ProgressBar::no_length().with_style(style);
    Ok((bar.clone(), move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }))
}

/// The time taken and a message, until it is dropped. `more` is added to its template.
pub(super) fn spinner(more: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{elapsed}} {{wide_msg}}{more}"));
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(TICK);
    spinner.with_finish(ProgressFinish::AndClear)
}

pub(super) fn nodes_text(nodes: u64) -> String {
    match nodes {
        ..1_000_000 => nodes.to_string(),
        1_000_000..1_000_000_000 => format!("{:.2} M", nodes as f64 / 1e6),
        _ => format!("{:.2} G", nodes as f64 / 1e9),
    }
}
