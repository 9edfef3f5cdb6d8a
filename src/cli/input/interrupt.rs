//! How a command that has work to keep ends at Ctrl-C or SIGTERM. The others need nothing: see [`interrupt`].

use std::time::Duration;
use std::{io, iter, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use crate::search::Stop;
use crate::sys::interrupt;

/// How long an interrupted command may wait for a reader to take its last output.
const GRACE: Duration = Duration::from_secs(5);
/// How often a command that waits for input looks at its stop.
const POLL: Duration = Duration::from_millis(20);
/// A wait after which the input is taken to have paused.
const PAUSE: Duration = Duration::from_millis(500);
/// Items that are read ahead.
const AHEAD: usize = 64;

/// A stop that a signal raises, for a command that saves its work however long that takes.
pub(in crate::cli) fn stop_to_save() -> io::Result<Stop> {
    stop_then(|| {})
}

/// A stop that a signal raises. If the command has not ended soon after, its output is blocked, and it is ended.
pub(in crate::cli) fn stop_to_print() -> io::Result<Stop> {
    stop_then(|| {
        thread::sleep(GRACE);
        interrupt::exit()
    })
}

fn stop_then(afterwards: fn()) -> io::Result<Stop> {
    let stop = Stop::new();
    let raised = stop.clone();
    interrupt::on_interrupt(move || {
        raised.raise();
        afterwards();
    })?;
    Ok(stop)
}

/// An input that ends when a stop is raised, even if it is then waiting on an open pipe.
pub(in crate::cli) struct Until<T> {
    receiver: Receiver<T>,
    stop: Stop,
}

impl<T: Send + 'static> Until<T> {
    pub(in crate::cli) fn new(stop: &Stop, mut input: impl Iterator<Item = T> + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = crossbeam_channel::bounded(AHEAD);
        thread::Builder::new().spawn(move || input.try_for_each(|item| sender.send(item).map_err(drop)))?;
        Ok(Self { receiver, stop: stop.clone() })
    }

    /// The next item, and then the others until the input pauses.
    pub(in crate::cli) fn burst(&mut self) -> impl Iterator<Item = T> {
        self.next().into_iter().chain(iter::from_fn(|| self.receiver.recv_timeout(PAUSE).ok()))
    }
}

impl<T> Iterator for Until<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let attempts = iter::repeat_with(|| self.receiver.recv_timeout(POLL));
        attempts.take_while(|_| !self.stop.is_raised()).find(|it| !matches!(it, Err(RecvTimeoutError::Timeout)))?.ok()
    }
}
