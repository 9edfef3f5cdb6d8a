//! A line of JSON that asks for a search, such as `{"id":7,"position":"f5d6","depth":12}`.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

#[derive(Debug)]
pub(crate) struct Request {
    pub(crate) id: Option<Box<RawValue>>,
    /// A game or a position in any format.
    pub(crate) position: String,
    /// Every other field.
    pub(crate) limits: Map<String, Value>,
}

impl Request {
    /// Only an object whose `position` is a string is a request. That of Othello Quest is an object.
    pub(super) fn parse(text: &str) -> Option<Self> {
        /// A number would be rounded on its way through a `Value`.
        #[derive(Deserialize)]
        struct Identified {
            id: Option<Box<RawValue>>,
        }
        let mut limits: Map<String, Value> = serde_json::from_str(text).ok()?;
        let Value::String(position) = limits.remove("position")? else { return None };
        // An answer has to stay on one line.
        let compact = |id: &Value| serde_json::value::to_raw_value(id).ok();
        let id = match limits.remove("id") {
            Some(Value::Number(_)) => serde_json::from_str::<Identified>(text).ok().and_then(|it| it.id),
            id => id.as_ref().and_then(compact),
        };
        Some(Self { id, position, limits })
    }
}
