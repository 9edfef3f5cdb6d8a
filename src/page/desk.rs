//! Every request of the page, and who answers it.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::archive::{Archives, Form, Upload};
use super::editor::{self, Orientation};
use super::practice::{Course, Practice};
use super::refusal::Refusal;
use super::sheet::{Message, Sheet};
use super::study::{Edit, Extent, Study};
use super::{export, search, solo, view};
use crate::analysis::collection::Collection;
use crate::analysis::variations;
use crate::board::{Color, Position, Square};
use crate::book::Library;
use crate::engine::{Engine, EngineError, Options};
use crate::records::Format;
use crate::search::Stop;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Request {
    Question(Question),
    Search(Search),
}

/// A request that needs no engine. A study is its `text`, and `path` is the way to the position on the board.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Question {
    Study {
        text: String,
        path: Option<Vec<Square>>,
        edit: Option<Edit>,
    },
    Write {
        text: String,
        path: Vec<Square>,
        extent: Extent,
        format: Format,
    },
    Position {
        position: Position,
        by: Option<Orientation>,
    },
    Book {
        position: Position,
    },
    Open {
        files: Vec<Upload>,
    },
    Explore {
        archive: Option<String>,
        filters: Form,
        skipped: usize,
    },
    Game {
        archive: Option<String>,
        number: usize,
        position: Option<Position>,
    },
    /// A game against the computer, to be kept by the browser.
    Start {
        color: Color,
        level: u8,
    },
    States {
        sheets: Vec<Sheet>,
    },
    Record {
        sheet: Sheet,
    },
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Search {
    Analyse { position: Position },
    Review { text: String, path: Vec<Square> },
    Grade { position: Position, tried: Square, best: Square },
    Practise { course: Course, practice: Practice },
    Turn { sheet: Sheet, message: Option<Message>, next_id: String },
}

/// What the answers draw on.
pub(crate) struct Desk {
    book: Library,
    archives: Archives,
    /// The longest analysis of one position.
    pub(crate) analysis_time: Duration,
}

impl Desk {
    pub(crate) fn new(book: Library, games: Collection, analysis_time: Duration) -> Self {
        Self { book, archives: Archives::new(games), analysis_time }
    }

    pub(crate) fn answer(&self, question: Question) -> Result<Value, Refusal> {
        match question {
            Question::Study { text, path, edit } => {
                let mut study = Study::read(&text, path)?;
                edit.map_or(Ok(()), |edit| study.edit(edit))?;
                study.view()
            }
            Question::Write { text, path, extent, format } => {
                Ok(format.write(&Study::read(&text, Some(path))?.record(extent)?).into())
            }
            Question::Position { position, by } => Ok(editor::check(position, by)),
            Question::Book { position } => Ok(json!(variations::rows(&self.book, position.board())?)),
            Question::Open { files } => self.archives.open(&files),
            Question::Explore { archive, filters, skipped } => self.archives.explore(archive, &filters, skipped),
            Question::Game { archive, number, position } => self.archives.game(archive, number, position),
            Question::Start { color, level } => solo::start(color, level),
            Question::States { sheets } => {
                Ok(sheets.into_iter().map(|it| json!(view::of(&solo::resumed(it)))).collect())
            }
            Question::Record { sheet } => Ok(export::ggf(&solo::resumed(sheet)).into()),
        }
    }

    /// Only an analysis has `progress` to tell.
    pub(crate) fn search(
        &self,
        search: Search,
        engine: &mut Engine,
        stop: &Stop,
        progress: impl FnMut(Value),
    ) -> Result<Value, Refusal> {
        match search {
            Search::Analyse { position } => Ok(search::analyse(engine, position, self.analysis_time, stop, progress)),
            Search::Review { text, path } => {
                let record = Study::read(&text, Some(path))?.record(Extent::Line)?;
                Ok(json!(search::review(engine, &record, self.analysis_time, stop)?))
            }
            Search::Grade { position, tried, best } => {
                let board = position.board();
                board.play(tried).and(board.play(best))?;
                Ok(search::grade(engine, board, [tried, best], self.analysis_time, stop))
            }
            Search::Practise { course, practice } => practice.answer(course, engine, stop),
            Search::Turn { sheet, message, next_id } => {
                solo::turn(engine, stop, solo::resumed(sheet), message, &next_id)
            }
        }
    }
}

/// The page's one way into the core where there is no server. It is no part of the library's promise to programs.
pub struct Page {
    desk: Desk,
    engine: Engine,
}

impl Page {
    /// With the same seed it makes the same random choices.
    pub fn new(seed: u64) -> Result<Self, EngineError> {
        let engine = Engine::new(Options { threads: 1, hash_mb: 8, seed: Some(seed), ..Options::default() })?;
        Ok(Self { desk: Desk::new(engine.book().clone(), Collection::default(), Duration::from_secs(10)), engine })
    }

    /// The JSON that answers a request, or that refuses it.
    pub fn answer(&mut self, request: &str, mut progress: impl FnMut(&str)) -> String {
        let reply = serde_json::from_str(request).map_err(Refusal::from).and_then(|request| match request {
            Request::Question(question) => self.desk.answer(question),
            Request::Search(search) => {
                self.desk.search(search, &mut self.engine, &Stop::new(), |message| progress(&message.to_string()))
            }
        });
        reply.unwrap_or_else(|refusal| refusal.to_json()).to_string()
    }
}
