//! The guard that keeps an output from replacing an input.

use std::path::Path;

use anyhow::ensure;
use same_file::Handle;

use crate::cli::status::Usage;
use crate::records::wthor::Names;

/// Refuses an `output` that is one of `inputs`, as [`is_input`] tells.
pub(in crate::cli) fn refuse(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> anyhow::Result<()> {
    refuse_if(is_input(output, inputs), output)
}

/// The same for each output that was asked for. A `-` is then a file of that name.
pub(in crate::cli) fn refuse_any<'a>(
    outputs: impl IntoIterator<Item: AsRef<Path>>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<()> {
    let inputs: Vec<&Path> = inputs.into_iter().collect();
    let as_file = |output: &Path| if output == "-" { Path::new(".").join(output) } else { output.to_owned() };
    outputs.into_iter().try_for_each(|output| refuse(&as_file(output.as_ref()), &inputs))
}

/// The same for a WTHOR name file. It is only ever added to, so an input may take its names from it.
pub(in crate::cli) fn refuse_exactly(
    output: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> anyhow::Result<()> {
    refuse_if(is_among(output, inputs), output)
}

fn refuse_if(is_input: bool, output: &Path) -> anyhow::Result<()> {
    let name = if output == "-" { "standard output".as_ref() } else { output }.display();
    ensure!(!is_input, Usage(format!("{name} is also an input, which writing it would destroy: choose another file")));
    Ok(())
}

/// Whether `output` is the same ordinary file as one of `inputs`, by any path or link, or holds the names of one that
/// is WTHOR. A `-` is standard output or input, either of which the shell may have tied to a file.
pub(in crate::cli) fn is_input(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> bool {
    let with_names = |input: &Path| Names::files(input).chain([input.to_owned()]).collect::<Vec<_>>();
    is_among(output, inputs.into_iter().flat_map(|input| with_names(input.as_ref())))
}

fn is_among(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> bool {
    let output = identify(output, Handle::stdout);
    output.is_some() && inputs.into_iter().any(|input| identify(input.as_ref(), Handle::stdin) == output)
}

/// `None` for a pipe or a device, which is not replaced, and which it could take for ever to open.
fn identify(path: &Path, standard: fn() -> std::io::Result<Handle>) -> Option<Handle> {
    let handle = if path == "-" { standard().ok() } else { path.is_file().then(|| Handle::from_path(path).ok())? };
    handle.filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
