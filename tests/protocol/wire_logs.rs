//! The lines that real clients sent to other engines, sent to this one.
//!
//! A log's later moves answer the logged engine's, so where ours would differ it is taken back and theirs is played.

use outflank::{Game, Move};

use crate::common::public_data;
use crate::{engine, play, script};

/// What the client sent and what the engine answered.
fn log(name: &str) -> Option<(Vec<String>, Vec<String>)> {
    let text = std::fs::read_to_string(public_data(&format!("wire/{name}.txt"))?).unwrap();
    let side = |mark| {
        text.lines().filter_map(|line| line.strip_prefix(mark)).map(|it| it.get(1..).unwrap_or("").to_owned()).collect()
    };
    Some((side('>'), side('<')))
}

/// A line with each number as `9` and each run of moves as `m`, so that only its shape is left.
fn shape(line: &str) -> String {
    let class = |word: &str| {
        let word = word.trim_end_matches(',');
        let number = word.trim_start_matches(['B', 'W']).replace([':', '@', '%'], "").parse::<f64>();
        match word.get(..2).unwrap_or("").parse::<Move>() {
            Ok(_) => "m".to_owned(),
            Err(_) if number.is_ok() => "9".to_owned(),
            Err(_) => word.to_owned(),
        }
    };
    let mut words: Vec<String> = line.split_whitespace().map(class).collect();
    words.dedup();
    words.join(" ")
}

#[test]
fn nboard() {
    let Some((sent, _)) = log("nboard-engine-layer") else { return };
    let (mut client, mut lines) = (engine(""), Vec::new());
    for line in &sent {
        client.send(line);
        match line.split(' ').next().unwrap() {
            "ping" => lines.extend(client.through(&line.replace("ping", "pong"))),
            "go" => lines.extend(client.through("=== ")),
            "hint" => lines.extend(client.through("search ")),
            "analyze" => lines.extend(client.through("analysis 0 ")),
            _ => {}
        }
    }
    lines.extend(client.wait());
    let shapes = [
        "set myname Outflank",
        "pong 9",
        "status",
        "status Thinking",
        "search m 9",
        "=== m",
        "nodestats 9",
        "analysis 9",
    ];
    lines.iter().for_each(|line| assert!(shapes.contains(&&*shape(line)), "{line}"));
    let moves: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("=== ")).collect();
    for (game, reply) in ["d3", "d3c3b3b2f5a3a1c1", "d3c3b3b2f5a3a1c1pa"].iter().zip(moves) {
        play(&mut game.parse().unwrap(), reply);
    }
    assert_eq!(lines.iter().filter(|line| line.starts_with("analysis")).count(), 11);
}

#[test]
fn gtp() {
    for name in ["egaroucid-battle", "match-runner", "quarry-passes", "quarry-passes-other-side", "quarry-timed"] {
        let Some((sent, answered)) = log(&format!("gtp-{name}")) else { return };
        let (mut client, mut game) = (engine("--depth 1 --nodes 1000"), Game::new());
        let replies = answered.iter().filter(|line| line.starts_with(['=', '?']));
        for (line, logged) in sent.iter().zip(replies) {
            let reply = client.gtp(line);
            assert!(reply.starts_with('='), "{name}: {line}: {reply}");
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["clear_board"] => game = Game::new(),
                ["play", _, played] => game.play_transcript(played).unwrap(),
                ["genmove", color] => {
                    game.clone().play_transcript(&reply[2..]).unwrap();
                    game.play_transcript(&logged[2..]).unwrap();
                    assert_eq!([client.gtp("undo"), client.gtp(&format!("play {color} {}", &logged[2..]))], ["=", "="]);
                }
                _ => {}
            }
        }
        assert_eq!(client.finish(), [""; 0]);
    }
}

#[test]
fn xboard() {
    let Some((sent, answered)) = log("xboard-othellotk") else { return };
    let (mut client, mut game) = (engine("-xboard -n 1 --nodes 1000"), Game::new());
    let mut logged = answered.iter().filter_map(|line| line.strip_prefix("move P@"));
    for (line, next) in sent.iter().zip(sent.iter().skip(1).map(String::as_str).chain([""])) {
        client.send(line);
        let (name, argument) = line.split_once(' ').unwrap_or((line, ""));
        match name {
            "protover" => assert!(client.line().starts_with("feature ")),
            "variant" => assert!(answered.contains(&client.line())),
            "setboard" => game = Game::new(),
            "usermove" => play(&mut game, argument),
            _ => {}
        }
        if name == "go" || (name == "usermove" && next != "go") {
            play(&mut game.clone(), client.line().strip_prefix("move P@").unwrap());
            let theirs = logged.next().unwrap();
            play(&mut game, theirs);
            client.send(&format!("force\nundo\n{theirs}\nping 1"));
            assert!(client.through("pong").iter().all(|line| line == "pong 1" || line.starts_with("1-0 {")));
            client.send(if game.is_over() { "" } else { "playother" });
            client.send("ping 2");
            assert_eq!(client.line(), "pong 2");
        }
    }
    assert_eq!((client.finish().len(), logged.next()), (0, None));
}

#[test]
fn cassio() {
    let Some((sent, answered)) = log("cassio-edax-scripted") else { return };
    let (mut client, mut lines) = (engine(""), Vec::new());
    for line in &sent {
        client.send(line);
        if line.contains("-search ") && !line.contains(" 40 100") {
            lines.extend(client.through(line.split_whitespace().nth(2).unwrap()));
        }
    }
    lines.extend(client.wait());
    let shapes = |lines: &[String]| lines[1..].iter().map(|line| shape(line)).collect::<Vec<_>>();
    assert!(lines[0].starts_with("version: Outflank"));
    assert_eq!(shapes(&lines), shapes(&answered));
}

#[test]
fn console() {
    for (name, arguments) in [("quiet", "-q"), ("verbose", "")] {
        let Some((sent, answered)) = log(&format!("edax-console-{name}-scripted")) else { return };
        // The engines' own moves differ, and with them the middle of each later board.
        let shapes = |lines: &[String]| -> Vec<String> {
            let row = |line: &String| {
                if line.ends_with(|it: char| it.is_ascii_digit()) && line.contains('|') {
                    line[..1].to_owned()
                } else {
                    shape(line)
                }
            };
            lines.iter().map(row).collect()
        };
        let lines = script(&format!("{arguments} -book-usage on"), &sent[..sent.len() - 1].join("\n"));
        assert_eq!(shapes(&lines), shapes(&answered));
    }
}

#[test]
#[cfg(unix)]
fn solve() {
    let Some((sent, answered)) = log("edax-solve") else { return };
    let lines = script("-solve /dev/stdin -level 4 -verbose 3", &sent[0]);
    let logged = &answered[answered.iter().position(String::is_empty).unwrap()..];
    let header = logged.iter().position(|line| line.starts_with("------+")).unwrap();
    assert_eq!(lines[..=header], logged[..=header]);
    assert_eq!(shape(&lines[header + 1]), "9 m");
    assert!(lines[lines.len() - 2].starts_with("/dev/stdin: ") && lines[lines.len() - 1].starts_with("1 positions; "));
}
