//! Limits as another program asks for them, in JSON.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::{Map, Value};

use super::limits::{Goal, Limits, MAX_SECONDS};
use crate::board::Score;

/// Characters of the offending text that an error repeats.
const QUOTED: usize = 40;

/// A request that does not give usable limits.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RequestError(String);

impl Limits {
    /// These limits as a JSON object changes them. Any of `depth`, `time` (seconds) and `nodes` replaces all three.
    /// The other fields are `multipv` (a number or `"all"`), `confidence` and, for a solve, `wld` and `window`.
    ///
    /// ```
    /// use outflank::Limits;
    ///
    /// let limits = Limits::nodes(1000).with_request(r#"{"depth": 8, "multipv": 2}"#)?;
    /// assert_eq!(limits, Limits::depth(8).with_multipv(2));
    /// # Ok::<(), outflank::RequestError>(())
    /// ```
    ///
    /// # Errors
    /// Fails on a field that is unknown or out of range. One that is `null` counts as absent.
    pub fn with_request(&self, json: &str) -> Result<Self, RequestError> {
        let fields = serde_json::from_str(json).map_err(|_| RequestError("the limits must be an object".into()))?;
        self.with_fields(&fields)
    }

    pub(crate) fn with_fields(&self, fields: &Map<String, Value>) -> Result<Self, RequestError> {
        let mut limits = self.clone();
        if ["depth", "time", "nodes"].iter().any(|&name| fields.get(name).is_some_and(|value| !value.is_null())) {
            (limits.depth, limits.time, limits.nodes) = (None, None, None);
        }
        for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
            limits.set(name, value).map_err(|rule| {
                let quoted = |value: &Value| value.to_string().chars().take(QUOTED).collect::<String>();
                RequestError(format!("{} cannot be {}: {rule}", quoted(&name.as_str().into()), quoted(value)))
            })?;
        }
        Ok(limits)
    }

    /// An error is the rule that was broken.
    fn set(&mut self, name: &str, value: &Value) -> Result<(), &'static str> {
        const COUNT: &str = "expected a whole number from 1 up";
        let count = || whole(value, 1.0..=f64::MAX).map(|count| count as u64);
        let is_solve = matches!(self.goal, Goal::Solve | Goal::Outcome);
        match name {
            "depth" => self.depth = Some(count().ok_or(COUNT)?.min(u32::MAX.into()) as u32).filter(|_| !is_solve),
            "nodes" => self.nodes = Some(count().ok_or(COUNT)?),
            "time" => {
                let seconds = value.as_f64().filter(|&seconds| seconds > 0.0 && seconds <= MAX_SECONDS);
                self.time = Some(Duration::from_secs_f64(seconds.ok_or("expected a positive number of seconds")?));
            }
            "multipv" if value == "all" => self.multipv = usize::MAX,
            "multipv" => {
                self.multipv = count().ok_or("expected a whole number from 1 up, or \"all\"")?.min(64) as usize
            }
            "confidence" => self.confidence = Some(whole(value, 1.0..=100.0).ok_or("expected 1 to 100")? as u8),
            "wld" | "window" if !is_solve => return Err("it is only for a solve"),
            "wld" => {
                self.goal = if value.as_bool().ok_or("expected true or false")? { Goal::Outcome } else { Goal::Solve }
            }
            "window" => self.window = Some(window(value).ok_or("expected two numbers of discs, the lower first")?),
            _ => return Err("the fields are depth, time, nodes, multipv, confidence, wld and window"),
        }
        Ok(())
    }
}

/// Many languages write a large whole number as `1e6` or `1000000.0`.
fn whole(value: &Value, range: RangeInclusive<f64>) -> Option<f64> {
    value.as_f64().filter(|number| number.fract() == 0.0 && range.contains(number))
}

fn window(value: &Value) -> Option<(Score, Score)> {
    let [low, high] = &value.as_array()?[..] else { return None };
    let discs = |value: &Value| whole(value, -65.0..=65.0).map(|discs| Score::from_discs(discs as i32));
    discs(low).zip(discs(high)).filter(|(low, high)| low < high)
}
