//! The exit status and the JSON of every command that has `--json`, and the arguments that are Edax's.

use crate::common::{BOOKED, CLOSE, SEVEN, STUCK, json_lines};
use crate::{Facts, binary};

/// A name and a command line. They run in one folder, in this order, with `f5d6` as their input if they say `<`.
const RUNS: &[(&str, &str)] = &[
    ("piped game", "--depth 2 --json <"),
    ("analyse", "analyse f5d6c3 --depth 3 --multipv all --json"),
    ("analyse a file", "analyse games.txt --depth 1 --json"),
    ("analyse a bad game", "analyse bad.txt --depth 1 --json"),
    ("solve", "solve '{SEVEN}' '{STUCK}' --multipv all --json"),
    ("solve the outcome", "solve '{SEVEN}' --wld --multipv all --json"),
    ("solve and pass a check", "solve '{SEVEN}; B7:+0' --check --json"),
    ("solve and fail a check", "solve '{SEVEN}; B7:+8' --check --json"),
    ("review", "review games.txt --depth 2 --json"),
    ("review a record", "review named.ggf --depth 2 --xot --json"),
    ("review a bad game", "review bad.txt --depth 1 --json"),
    ("convert", "convert games.txt bad.txt --to ggf --json"),
    ("convert to WTHOR", "convert named.ggf --to wthor --out games.wtb --json"),
    ("explore", "explore f5d6 --games games.txt named.ggf --json"),
    ("book show", "book show f5d6c3 --json"),
    ("book grow", "book grow --book a.book --positions 6 --depth 2 --json"),
    ("book learn", "book learn f5f6e6 --book b.book --depth 2 --json"),
    ("book merge", "book merge a.book b.book --out c.book --json"),
    ("book check", "book check --book c.book --json"),
    ("book export", "book export --book c.book --out c.dat --json"),
    ("book import", "book import c.dat --out d.book --json"),
    ("match", "match {ENGINES} --games 24 --depth 1 --clock 600+1 --sprt 0,10 --out run --json"),
    ("match report", "match report run --sprt 0,10 --json"),
    ("match of three", "match {ENGINES} --engine {ENGINE} --games 12 --depth 1 --json"),
    ("train selfplay", "train selfplay --games 200 --depth 1 --exact 4 --out a.games"),
    ("train report", "train report a.games --json"),
    ("perft", "perft 3 --json"),
    ("bench", "bench --json"),
    ("bad usage", "analyse --depth none"),
    ("Edax's switches", "-q -vv -nobook -cpu -info -follow-cassio -debug-cassio"),
    ("Edax's short options", "-l 2 -d 2 -n 1 -h 16 -t 10 -m 3"),
    ("Edax's long options", "-level 2 -depth 2 -n-tasks 1 -hash-table-size 16 -game-time 10 -move-time 1 -mode 3"),
    ("Edax's book options", "-book-usage off -book-randomness 2 -ponder off -verbose 0"),
    ("Edax's files", "-eval-file eval.dat -book-file book.dat -o edax.ini"),
    ("Edax's solve", "-l 2 -solve games.txt"),
    ("Edax's protocols", "-edax -cassio -xboard -gtp -nboard"),
];

#[test]
fn no_exit_status_or_json_field_is_lost() {
    let (folder, mut facts) = (tempfile::tempdir().unwrap(), Facts::default());
    let moves = (0..16).map(|ply| format!("{}[{}]", ["B", "W"][ply % 2], &BOOKED[2 * ply..][..2])).collect::<String>();
    for (name, text) in [
        ("games.txt", format!("{CLOSE}\n{BOOKED}\nf5f6e6f4g5g6g7\n")),
        ("bad.txt", "f5f5\n".to_owned()),
        ("named.ggf", format!("(;GM[Othello]PB[First]PW[Second]DT[2024]RE[+4.000]{moves};)\n")),
        ("edax.ini", "level 2\n".to_owned()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let engine = format!("cmd={} --threads 1", shlex::try_quote(&binary()).unwrap());
    let engine = shlex::try_quote(&engine).unwrap();
    for (name, line) in RUNS {
        let line =
            line.replace("{ENGINES}", "--engine {ENGINE} --engine {ENGINE},depth=2").replace("{ENGINE}", &engine);
        let line = line.replace("{SEVEN}", SEVEN).replace("{STUCK}", STUCK);
        let mut command = assert_cmd::Command::new(binary());
        command.current_dir(&folder).envs([("OUTFLANK_THREADS", "1"), ("OUTFLANK_SEED", "1"), ("OUTFLANK_DATA", ".")]);
        command.args(shlex::split(line.trim_end_matches('<')).unwrap());
        let output = command.write_stdin(if line.ends_with('<') { "f5d6\n" } else { "" }).output().unwrap();
        facts.add(name, format!("exits with {}", output.status.code().unwrap()));
        if line.contains("--json") {
            json_lines(&output.stdout).iter().for_each(|object| facts.add_json(name, "", object));
        }
    }
    facts.compare("commands.txt");
}
