//! The flag that names the format of the input.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::records::InputFormat;

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub(super) struct FormatArgs {
    /// Read the input as this format [default: found from the content]
    #[arg(long = "format", id = "format", value_name = "NAME", ignore_case = true, value_parser = parser())]
    pub(super) named: Option<InputFormat>,
}

fn parser() -> impl TypedValueParser<Value = InputFormat> {
    PossibleValuesParser::new(InputFormat::names()).try_map(|name| InputFormat::named(&name).ok_or("no such format"))
}
