//! What the operating system and the CPU offer beyond the standard library. Nothing here knows of Othello.

#![allow(unsafe_code)]

pub(crate) mod child;
pub(crate) mod interrupt;
pub(crate) mod mapping;
pub(crate) mod memory;
pub(crate) mod process;
pub(crate) mod replacement;
pub(crate) mod stored;
pub(crate) mod sync;
pub(crate) mod transcript;
