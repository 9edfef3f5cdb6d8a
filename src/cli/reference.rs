//! `outflank completions` and `outflank man`, both made from the definition of the command line.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

/// Print shell completions
#[derive(clap::Args)]
#[command(after_help = "Example:
  mkdir -p ~/.local/share/bash-completion/completions
  outflank completions bash > ~/.local/share/bash-completion/completions/outflank")]
pub(super) struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for every command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank man > outflank.1\n  outflank man --out ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// Write outflank.1, outflank-analyse.1 and the rest into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn completions(args: CompletionsArgs, mut definition: clap::Command) -> anyhow::Result<ExitCode> {
    // `generate` would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut definition, "outflank", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn man(args: ManArgs, definition: clap::Command) -> anyhow::Result<ExitCode> {
    match args.out {
        Some(folder) => fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(definition, &folder))
            .with_context(|| format!("cannot write to {}", folder.display()))?,
        None => clap_mangen::Man::new(definition.disable_help_subcommand(true)).render(&mut io::stdout())?,
    }
    Ok(ExitCode::SUCCESS)
}
