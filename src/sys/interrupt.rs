//! Ctrl-C, and the signals that ask a process to end.
//!
//! A command that has work to save sets a handler with [`on_interrupt`], and ends by itself. Any other ends at once,
//! as it would have, but only after each [`Unfinished`] file has been removed.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::sync::lock;

/// The status by which shells know that Ctrl-C ended a program.
pub(crate) const INTERRUPTED: u8 = 130;

static LISTENING: Mutex<bool> = Mutex::new(false);
static HANDLER: Mutex<Option<Box<dyn FnMut() + Send>>> = Mutex::new(None);
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Calls `handler`, on a thread of its own, at Ctrl-C, a request to terminate or a hang-up. A process started by
/// `nohup` goes on ignoring hang-ups.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    *lock(&HANDLER) = Some(Box::new(handler));
    listen()
}

/// Ends the process from a handler that can wait no longer.
pub(crate) fn exit() -> ! {
    let _no_more = remove_unfinished();
    std::process::exit(INTERRUPTED.into())
}

/// While this lives, a signal that ends the process removes a file.
pub(crate) struct Unfinished(PathBuf);

impl Unfinished {
    /// Makes the file at `path` with `create`. No signal can come between its making and its being known.
    pub(crate) fn create<T>(path: &Path, create: impl FnOnce() -> io::Result<T>) -> io::Result<(T, Self)> {
        listen()?;
        let mut paths = lock(&UNFINISHED);
        let file = create()?;
        paths.push(path.into());
        Ok((file, Self(path.into())))
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        lock(&UNFINISHED).extract_if(.., |path| *path == self.0).next();
    }
}

/// No other file can be begun while the guard is held.
fn remove_unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    let paths = lock(&UNFINISHED);
    // One that is gone has just been put in its place.
    paths.iter().for_each(|path| _ = std::fs::remove_file(path));
    paths
}

/// Returns whether there was a handler.
fn call_handler() -> bool {
    lock(&HANDLER).as_mut().map(|handler| handler()).is_some()
}

fn listen() -> io::Result<()> {
    let mut listening = lock(&LISTENING);
    if !*listening {
        start_listener()?;
        *listening = true;
    }
    Ok(())
}

#[cfg(unix)]
fn start_listener() -> io::Result<()> {
    // SAFETY: ignoring a signal installs no code and touches no memory.
    let under_nohup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN };
    let wanted = [libc::SIGINT, libc::SIGTERM].into_iter().chain((!under_nohup).then_some(libc::SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    let listener = move || {
        if let Some(signal) = signals.forever().find(|_| !call_handler()) {
            let _no_more = remove_unfinished();
            // A shell leaves its loop only if the signal itself ended the program.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(listener).map(drop)
}

#[cfg(windows)]
fn start_listener() -> io::Result<()> {
    ctrlc::set_handler(|| _ = call_handler() || exit()).map_err(io::Error::other)
}

#[cfg(target_family = "wasm")]
fn start_listener() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
