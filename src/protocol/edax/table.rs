//! Search results in Edax's columns, which scripts cut by position as well as by word.

use std::time::Duration;

use crate::board::Color;
use crate::engine::session::Finding;
use crate::protocol::words;
use crate::search::{Bound, Line};

pub(super) const HEADER: &str = " depth|score|       time   |  nodes (N)  |   N/s    | principal variation";
pub(super) const RULE: &str = "------+-----+--------------+-------------+----------+---------------------";

/// Depth, score, time, nodes, speed and the first `moves` moves. An estimate that reaches the end shows its confidence.
/// A book move has `book` for its depth, and no figures.
pub(super) fn row(finding: &Finding, line: &Line, moves: usize) -> String {
    let depth = match line.confidence {
        100 => format!("{:5}", line.depth),
        percent => format!("{:2}@{percent:2}%", line.depth),
    };
    let bound = match line.bound {
        Bound::Equal => ' ',
        Bound::AtLeast => '>',
        Bound::AtMost => '<',
    };
    let (nodes, elapsed) = (finding.report.nodes, finding.report.elapsed);
    let mut pv = words::alternating(&line.pv, finding.position.side_to_move(), Color::White);
    pv.truncate(moves);
    if finding.is_booked(line) {
        return format!("book    {:<+44}{}", line.score.round(), pv.join(" "));
    }
    let (score, time, speed) = (line.score.round(), time(elapsed), speed(nodes, elapsed));
    format!("{depth:6} {bound}{score:+03} {time:>15} {nodes:13} {speed:>10} {}", pv.join(" "))
}

/// `M:SS.mmm`, with hours in front once there are any.
pub(super) fn time(time: Duration) -> String {
    let (minutes, rest) = (time.as_secs() / 60, format!("{:02}.{:03}", time.as_secs() % 60, time.subsec_millis()));
    if minutes < 60 { format!("{minutes}:{rest}") } else { format!("{}:{:02}:{rest}", minutes / 60, minutes % 60) }
}

/// Nodes a second, or nothing when the time prints as zero.
fn speed(nodes: u64, elapsed: Duration) -> String {
    if elapsed.as_millis() == 0 { String::new() } else { format!("{:.0}", nodes as f64 / elapsed.as_secs_f64()) }
}
