//! Ends a child process and all that it started, when its guard is dropped or this process dies in any way.
//!
//! A guarded child is also kept from the terminal's Ctrl-C, which in the child would look like a crash.

use std::io;
use std::process::{Child, Command};

/// The leader of the child's process group, which kills the group when its input closes. The kernel closes that pipe
/// even after `kill -9`.
#[cfg(unix)]
pub(super) struct Guard(Child);

#[cfg(unix)]
impl Guard {
    /// Starts `command`, with a guard where the system has `/bin/sh`.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Option<Self>)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
        let guard = leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok().map(Self);
        if let Some(Self(leader)) = &guard {
            command.process_group(leader.id().cast_signed());
        }
        Ok((command.spawn()?, guard))
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// A job object, whose processes the system kills when its last handle closes.
#[cfg(windows)]
pub(super) struct Guard {
    _job: std::os::windows::io::OwnedHandle,
}

#[cfg(windows)]
impl Guard {
    /// Starts `command`, with a guard unless the system refuses one.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Option<Self>)> {
        use std::os::windows::process::CommandExt;

        let child = command.creation_flags(windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP).spawn()?;
        let guard = Self::enclose(&child);
        Ok((child, guard))
    }

    fn enclose(child: &Child) -> Option<Self> {
        use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
        use std::ptr::null;

        use windows_sys::Win32::System::JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
            JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
        };

        // SAFETY: both arguments may be null, and the result is null or a new handle that nothing else owns.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let (job, mut limits) = (OwnedHandle::try_from(job).ok()?, JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default());
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (handle, size) = (job.as_raw_handle(), size_of_val(&limits) as u32);
        // SAFETY: both handles are open, and `limits` is the structure that its class names, of the size given.
        let is_enclosed = unsafe {
            SetInformationJobObject(handle, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size) != 0
                && AssignProcessToJobObject(handle, child.as_raw_handle()) != 0
        };
        is_enclosed.then_some(Self { _job: job })
    }
}
