//! Every command and alias, with its flags, their variables and the values that they list.

use crate::{Facts, binary, output};

/// Each command with the flags that it takes. Unlike the help, the completions have the hidden ones too.
fn commands(script: &str) -> impl Iterator<Item = (Vec<&str>, Vec<&str>)> {
    let commands = script.split("&'").skip(1).map(|block| {
        let (path, candidates) = block.split_once('\'').unwrap();
        let names = candidates.lines().filter_map(|line| line.trim().strip_prefix("cand ")?.split(' ').next());
        (Vec::from_iter(path.split(';')), names.filter(|name| name.starts_with('-')).collect())
    });
    commands.filter(|(path, _)| !path.contains(&"help"))
}

fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    text.split_once(start)?.1.split(end).next()
}

fn add_help(facts: &mut Facts, command: &str, help: &str) {
    let (mut subject, mut place) = (command.to_owned(), 0);
    for line in help.lines().take_while(|line| !line.starts_with("Example")) {
        // An entry starts within eight columns, and two spaces end its name.
        let is_entry = line.starts_with("  ") && !line.starts_with("        ");
        let name = line.trim().split("  ").next().unwrap();
        if is_entry && name.starts_with(['-', '<', '[']) {
            subject = match name.split(' ').find(|word| word.starts_with("--")) {
                Some(flag) => format!("{command} {flag}"),
                None => {
                    place += 1;
                    format!("{command} argument {place}")
                }
            };
            facts.add(&subject, if name.contains(['<', '[']) { "takes a value" } else { "takes no value" });
            if name.ends_with("...") {
                facts.add(&subject, "takes several values");
            }
            if name.starts_with('[') {
                facts.add(&subject, "may be left out");
            }
        }
        if let Some(variable) = between(line, "[env: ", '=') {
            facts.add(&subject, format!("reads {variable}"));
        }
        let listed = between(line, "[possible values: ", ']').or_else(|| between(line, "    - ", ':'));
        listed.iter().flat_map(|list| list.split(", ")).for_each(|value| facts.add(&subject, format!("takes {value}")));
    }
}

#[test]
fn no_command_flag_or_variable_is_lost() {
    let mut facts = Facts::default();
    for (path, flags) in commands(&output(&["completions", "elvish"])) {
        let command = path.join(" ");
        flags.iter().for_each(|flag| facts.add(&command, format!("has {flag}")));
        add_help(&mut facts, &command, &output(&[&path[1..], &["--help"]].concat()));
    }
    // The one variable that belongs to no flag.
    let mut logged = assert_cmd::Command::new(binary());
    let done = logged.env("OUTFLANK_LOG_LEVEL", "debug").write_stdin("protocol_version\n").assert().success();
    if String::from_utf8_lossy(&done.get_output().stderr).contains("protocol_version") {
        facts.add("outflank", "reads OUTFLANK_LOG_LEVEL");
    }
    facts.compare("flags.txt");
}
