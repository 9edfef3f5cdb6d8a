//! The engine for JavaScript. Everything crosses as JSON text, which `engine/outflank.js` turns into objects.

use std::time::Duration;

use js_sys::Function;
use outflank::{Limits, OpeningBook, Options, Record, Report, Stop, Tier};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(outflank::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(hash: Option<usize>, isa: Option<String>) -> Result<Self, JsError> {
        let mut options = Options::default();
        options.hash_mb = hash.unwrap_or(options.hash_mb);
        let tier = isa.map_or(Some(options.tier), |name| Tier::named(&name));
        options.tier = tier.ok_or_else(|| JsError::new("the instruction sets here are simd128 and portable"))?;
        Ok(Self(outflank::Engine::new(options)?))
    }

    pub fn isa(&self) -> String {
        self.0.options().tier.to_string()
    }

    pub fn search(
        &mut self,
        text: &str,
        solves: bool,
        limits: &str,
        progress: Option<Function>,
    ) -> Result<String, JsError> {
        let usual = if solves { Limits::solve() } else { Limits::time(Duration::from_secs(1)) };
        let (position, limits) = (text.parse::<Record>()?.game.position(), usual.with_request(limits)?);
        let (stop, json) = (Stop::new(), |report: &Report| json!(report.json(position)).to_string());
        self.0.clear();
        Ok(json(&self.0.search_with(position.board(), &limits, &stop, |report| {
            if progress.as_ref().is_some_and(|progress| tell(progress, &json(report)) == false) {
                stop.raise();
            }
        })))
    }

    pub fn review(&mut self, text: &str, limits: &str) -> Result<String, JsError> {
        let (record, limits) = (text.parse::<Record>()?, Limits::default().with_request(limits)?);
        let mut review = json!(self.0.review(&record, &limits, &Stop::new()));
        (review["black"], review["white"]) = (json!(record.details.black), json!(record.details.white));
        Ok(review.to_string())
    }

    pub fn book(&self, text: &str) -> Result<String, JsError> {
        Ok(json!(OpeningBook::built_in().moves(text.parse::<Record>()?.game.position().board())?).to_string())
    }
}

/// What the web board's workers talk to.
#[wasm_bindgen]
pub struct Page(outflank::Page);

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Result<Self, JsError> {
        Ok(Self(outflank::Page::new(seed.into())?))
    }

    pub fn answer(&mut self, request: &str, progress: &Function) -> String {
        self.0.answer(request, |message| drop(tell(progress, message)))
    }
}

/// What a callback returns, or `false` if it throws.
fn tell(callback: &Function, message: &str) -> JsValue {
    callback.call1(&JsValue::NULL, &message.into()).unwrap_or(JsValue::FALSE)
}
