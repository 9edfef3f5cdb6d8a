//! The core's side of the web page, which knows no rules: it draws what it is sent, and asks for changes.
//!
//! The same page is served by `outflank serve` and runs alone over WebAssembly, so nothing here waits or does I/O. A
//! [`Request`] is a [`Question`], which the [`Desk`] answers at once, or a [`Search`], which needs an engine. Only dropped
//! files are remembered: a study, a player's cards or a game's [`sheet::Sheet`] comes with the request and goes back
//! changed. `web/types.d.ts` has the shapes. They are the page's own business, and any release may change them.

pub(crate) mod advice;
mod archive;
pub(crate) mod clock;
mod desk;
mod editor;
pub(crate) mod export;
mod practice;
pub(crate) mod refusal;
pub(crate) mod scene;
pub(crate) mod search;
pub(crate) mod sheet;
mod solo;
mod study;
#[cfg(test)]
mod tests;
pub(crate) mod view;

pub(crate) use archive::MAX_FILE_BYTES;
pub use desk::Page;
pub(crate) use desk::{Desk, Request, Search};
