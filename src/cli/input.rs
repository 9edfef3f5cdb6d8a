//! Not built yet.

pub(super) fn protect_boards(arguments: Vec<std::ffi::OsString>) -> Vec<std::ffi::OsString> {
    arguments
}
