//! A line chart as SVG.

use std::io::{self, Write};

use crate::records::escaped;

/// The plot's size in its own units.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 160.0;
/// The style sheet has this many kinds of line.
const SERIES: usize = 6;

/// Both axes take in zero.
pub(super) struct Chart {
    pub(super) title: &'static str,
    /// Each line's name and points.
    pub(super) lines: Vec<(String, Vec<(f64, f64)>)>,
    /// Heights that are marked with a dashed line.
    pub(super) bounds: Vec<f64>,
}

impl Chart {
    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let points = || self.lines.iter().flat_map(|(_, points)| points);
        let heights = || points().map(|point| point.1).chain(self.bounds.iter().copied());
        let right = points().map(|point| point.0).fold(1.0, f64::max);
        let (bottom, top) = (heights().fold(0.0, f64::min), heights().fold(0.001, f64::max));
        let (x, y) = (|value: f64| value / right * WIDTH, |value: f64| (top - value) / (top - bottom) * HEIGHT);
        let title = self.title;
        writeln!(out, "<figure><svg role=\"img\" aria-label=\"{title}\" viewBox=\"-48 -8 660 190\">")?;
        let (levels, decimals) =
            if self.bounds.is_empty() { (&[top, top / 2.0][..], 3) } else { (&self.bounds[..], 2) };
        for &level in levels.iter().chain(&[0.0]) {
            let (class, y) = (if self.bounds.contains(&level) { "bound" } else { "rule" }, y(level));
            write!(out, "<path class=\"{class}\" d=\"M0 {y:.1}H{WIDTH}\"/>")?;
            writeln!(out, "<text x=\"-6\" y=\"{y:.1}\">{level:.decimals$}</text>")?;
        }
        for value in (0..=4).map(|quarter| (right * f64::from(quarter) / 4.0).round()) {
            writeln!(out, "<text class=\"along\" x=\"{:.1}\" y=\"{}\">{value}</text>", x(value), HEIGHT + 14.0)?;
        }
        let mut legend = String::new();
        for ((name, points), series) in self.lines.iter().zip((0..SERIES).cycle()) {
            let (name, points) = (escaped(name), points.iter().map(|it| format!("{:.1},{:.1} ", x(it.0), y(it.1))));
            writeln!(
                out,
                "<polyline class=\"s{series}\" points=\"{}\"><title>{name}</title></polyline>",
                String::from_iter(points)
            )?;
            legend += &format!(" <i class=\"key s{series}\"></i>{name}");
        }
        writeln!(
            out,
            "</svg><figcaption>{title}.{}</figcaption></figure>",
            if self.lines.len() > 1 { &legend } else { "" }
        )
    }
}
