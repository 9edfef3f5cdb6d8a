//! What this process can learn about itself.

use std::time::Duration;

/// Whether standard output is a pipe that nobody reads any more. Where that cannot be known, it is taken to be open.
pub(crate) fn output_is_closed() -> bool {
    #[cfg(unix)]
    {
        let mut output = libc::pollfd { fd: libc::STDOUT_FILENO, events: libc::POLLOUT, revents: 0 };
        // SAFETY: the pointer is to one `pollfd`, as the count says, and it outlives the call.
        let ready = unsafe { libc::poll(&mut output, 1, 0) };
        ready > 0 && output.revents & (libc::POLLERR | libc::POLLHUP) != 0
    }
    #[cfg(not(unix))]
    false
}

/// The processor time used so far by all threads, where the system tells it.
pub(crate) fn cpu_time() -> Option<Duration> {
    #[cfg(unix)]
    {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the pointer is to a `timespec` that outlives the call.
        let status = unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
        (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
    #[cfg(not(unix))]
    None
}
