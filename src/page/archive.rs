//! The collections that the page can list and explore: the server's own, and files that visitors have dropped.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::study::{Study, heading};
use crate::analysis::collection::Collection;
use crate::board::{Color, Position};
use crate::records::filter::{Filter, Name, Winner, parse_years, passage};
use crate::records::wthor::Names;
use crate::records::{Entry, Reader, printable};
use crate::sys::sync::lock;

/// The most in the files of one drop: more than the whole of WTHOR.
pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;
const MAX_RECORDS: usize = 250_000;
/// Past this much in all, the collections that were used longest ago are forgotten. The page then sends them again.
const MAX_HELD_BYTES: usize = 256 << 20;
/// The bad records that a reply names, and the games that it lists.
const SHOWN_PROBLEMS: usize = 5;
const PAGE: usize = 20;

/// A file, or with no name text that was pasted.
#[derive(Deserialize, Hash)]
pub(crate) struct Upload {
    name: String,
    base64: String,
}

/// The filters as their boxes hold them. One that is empty lets every game by.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Form {
    player: String,
    opponent: String,
    color: Option<Color>,
    year: String,
    event: String,
    winner: Option<Winner>,
    unique: bool,
    through: Option<Position>,
}

impl Form {
    fn filter(&self) -> Result<Filter, Refusal> {
        let given = |text: &str| Some(text.trim().to_lowercase()).filter(|text| !text.is_empty());
        let years = given(&self.year).map(|text| parse_years(&text)).transpose();
        Ok(Filter {
            player: given(&self.player).as_deref().map(Name::new),
            opponent: given(&self.opponent).as_deref().map(Name::new),
            color: self.color,
            years: years.map_err(|rule| Refusal::Malformed(rule.into()))?,
            event: given(&self.event),
            winner: self.winner.map(Winner::side),
            through: self.through,
            unique: self.unique,
        })
    }
}

#[derive(Default)]
pub(super) struct Archives {
    own: Arc<Collection>,
    /// By id, the last used last.
    dropped: Mutex<VecDeque<(String, Arc<Collection>)>>,
    /// Makes an id that follows from the files, and that nobody else can work out.
    ids: RandomState,
}

impl Archives {
    pub(super) fn new(own: Collection) -> Self {
        Self { own: own.into(), ..Self::default() }
    }

    /// One sound record becomes a study. Any more become a collection, which is described.
    pub(super) fn open(&self, uploads: &[Upload]) -> Result<Value, Refusal> {
        let (mut names, mut files) = (Names::default(), Vec::new());
        for Upload { name, base64 } in uploads {
            let bytes = BASE64_STANDARD.decode(base64).map_err(|error| Refusal::Malformed(error.to_string()))?;
            if !names.accept(Path::new(name), &bytes) {
                files.push((if name.is_empty() { String::new() } else { format!("{}, ", printable(name)) }, bytes));
            }
        }
        if files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_FILE_BYTES {
            return Err(Refusal::TooLarge(MAX_FILE_BYTES));
        }
        let entries = files.iter().flat_map(|(name, bytes)| {
            Reader::new(&bytes[..]).with_variations().with_names(names.clone()).map(move |entry| (name, entry))
        });
        let (mut collection, mut first, mut problems, mut bad) = (Collection::default(), None, Vec::new(), 0);
        for (name, Entry { origin, record }) in entries {
            if collection.len() + bad == MAX_RECORDS {
                return Err(Refusal::Malformed(format!("there are more than the limit of {MAX_RECORDS} records")));
            }
            match record {
                Ok(record) => {
                    collection.add(&record);
                    first.get_or_insert(record);
                }
                Err(cause) => {
                    bad += 1;
                    problems.extend((bad <= SHOWN_PROBLEMS).then(|| format!("{name}{origin}: {cause}")));
                }
            }
        }
        let nothing = || "there is no game or position in that".to_owned();
        let first = first.ok_or_else(|| Refusal::Malformed(problems.first().cloned().unwrap_or_else(nothing)))?;
        if collection.len() + bad == 1 {
            return Ok(json!({ "study": Study::from(first).view()? }));
        }
        let (id, games) =
            (format!("{:x}{:x}", self.ids.hash_one(uploads), self.ids.hash_one((0, uploads))), collection.len());
        self.keep(id.clone(), collection.into());
        Ok(json!({ "archive": { "id": id, "games": games, "bad": bad, "problems": problems } }))
    }

    fn keep(&self, id: String, collection: Arc<Collection>) {
        let mut dropped = lock(&self.dropped);
        dropped.retain(|(other, _)| *other != id);
        dropped.push_back((id, collection));
        while dropped.len() > 1 && dropped.iter().map(|(_, held)| held.bytes() + 1024).sum::<usize>() > MAX_HELD_BYTES {
            dropped.pop_front();
        }
    }

    fn get(&self, id: Option<String>) -> Result<Arc<Collection>, Refusal> {
        let Some(id) = id else { return Ok(self.own.clone()) };
        let mut dropped = lock(&self.dropped);
        let place = dropped.iter().position(|(other, _)| *other == id);
        let found = place.and_then(|place| dropped.remove(place)).ok_or(Refusal::Unknown("collection"))?;
        dropped.push_back(found.clone());
        Ok(found.1)
    }

    /// A page of the games that pass the filters and, if those name a position, what was played there.
    pub(super) fn explore(&self, id: Option<String>, form: &Form, skipped: usize) -> Result<Value, Refusal> {
        let collection = self.get(id)?;
        let found = collection.find(&form.filter()?);
        let games = found.iter().skip(skipped).take(PAGE).filter_map(|found| {
            let heading = heading(&collection.record(found.number)?);
            Some(json!({ "number": found.number, "heading": heading, "next": found.next }))
        });
        Ok(json!({
            "size": collection.len(),
            "found": found.len(),
            "games": games.collect::<Vec<Value>>(),
            "explorer": form.through.map(|position| collection.explore(position, &found)),
        }))
    }

    /// One game as a study. If it passes through `position`, it is turned to match and shown there.
    pub(super) fn game(&self, id: Option<String>, number: usize, position: Option<Position>) -> Result<Value, Refusal> {
        let record = self.get(id)?.record(number).ok_or(Refusal::Unknown("game"))?;
        let reached = position.and_then(|position| passage(&record.game, position));
        let mut study = Study::from(record);
        if let Some((position, (_, symmetry))) = position.zip(reached) {
            study.align(symmetry, position.board().empties().len());
        }
        study.view()
    }
}
