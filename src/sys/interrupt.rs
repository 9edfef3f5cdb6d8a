//! Ctrl-C, and the signals that ask a process to end.

/// Calls `handler`, on a thread of its own, at Ctrl-C, a request to terminate or a hang-up. A process started by
/// `nohup` goes on ignoring hang-ups.
///
/// # Errors
/// Fails if the process has a handler already.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    let under_nohup = ignore_hang_ups();
    let outcome = ctrlc::set_handler(handler);
    if under_nohup {
        ignore_hang_ups();
    }
    outcome
}

/// Returns whether they were ignored before.
fn ignore_hang_ups() -> bool {
    // SAFETY: ignoring a signal installs no code and touches no memory.
    #[cfg(unix)]
    return unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN };
    #[cfg(not(unix))]
    false
}
