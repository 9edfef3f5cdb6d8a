//! What the operating system and the CPU offer beyond the standard library. Nothing here knows of Othello.

#![allow(unsafe_code)]

#[cfg(not(target_family = "wasm"))]
pub(crate) mod child;
pub(crate) mod exclusive;
#[cfg(not(target_family = "wasm"))]
mod guard;
pub(crate) mod interrupt;
pub(crate) mod mapping;
pub(crate) mod memory;
pub(crate) mod process;
pub(crate) mod replacement;
#[cfg(any(test, feature = "instruments"))]
pub(crate) mod simulation;
pub(crate) mod stored;
pub(crate) mod sync;
pub(crate) mod transcript;
