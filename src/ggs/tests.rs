//! The dialogue, with the lines and the times made up.

use std::time::{Duration, Instant};

use super::connection::read_lines;
use super::dialogue::{Action, Dialogue, Event};
use super::thinker::Thinker;
use super::*;
use crate::board::{Position, Score};
use crate::engine::Options;
use crate::engine::session::Session;
use crate::records::ggf;
use crate::search::Limits;

const PROMPTS: &str = ": Enter login (yours, or one you'd like to use).\nREADY\n: Enter your password.\nREADY";

struct Talk {
    dialogue: Dialogue,
    now: Instant,
    events: Vec<Event>,
}

impl Talk {
    fn connect(change: impl FnOnce(&mut Rules)) -> Self {
        let mut rules = Rules {
            accept: ["8", "s8r"].map(|kind| kind.parse().unwrap()).into(),
            accept_from: vec!["pal".to_owned()],
            clocks: Duration::from_secs(10)..=Duration::from_secs(900),
            challenge: None,
            rated: false,
            concurrency: 1,
            matches: None,
            margin: Duration::from_secs(2),
        };
        change(&mut rules);
        let now = Instant::now();
        Self { dialogue: Dialogue::new("ann", rules, now), now, events: Vec::new() }
    }

    fn logged_in(change: impl FnOnce(&mut Rules)) -> Self {
        let mut talk = Self::connect(change);
        talk.hear(&format!("{PROMPTS}\n: + /os 1"));
        talk
    }

    /// What is said in answer to these lines.
    fn hear(&mut self, lines: &str) -> Vec<String> {
        lines.lines().for_each(|line| self.dialogue.hear(line, self.now));
        self.wait(0.0)
    }

    fn wait(&mut self, seconds: f64) -> Vec<String> {
        self.now += Duration::from_secs_f64(seconds);
        self.dialogue.tick(self.now);
        let mut said = Vec::new();
        for action in self.dialogue.actions.drain(..) {
            match action {
                Action::Send(line) => said.push(line.replace("tell /os ", "")),
                Action::Report(event) => self.events.push(event),
                other => said.push(format!("{other:?}")),
            }
        }
        said
    }

    fn join(&mut self, id: &str, tags: &str, moves: &str) -> Vec<String> {
        let board = Position::START.to_string().replace('X', "*");
        self.hear(&format!("/os: join {id} (;GM[Othello]\n|{tags}\n|BO[8 {board}]\n|{moves}\n|;)"))
    }

    /// The seconds that each owed move may draw on.
    fn clocks(&self) -> Vec<f64> {
        self.dialogue.turns().iter().map(|turn| turn.clock.unwrap().0.as_millis() as f64 / 1000.0).collect()
    }

    fn saved(&self) -> Vec<String> {
        let games =
            self.events.iter().filter_map(|event| if let Event::Game(game) = event { Some(game) } else { None });
        games.map(|game| ggf::write(game)).collect()
    }
}

#[test]
fn the_login_works_whether_or_not_the_prompts_end_in_ready() {
    let expected =
        "ann|SendPassword|vt100 -|verbose -news -faq -help -ack|notify + /os|client +|trust +|open 1|continue";
    let bare = PROMPTS.replace("\nREADY", "");
    for lines in [
        format!("{PROMPTS}\nREADY\n: News about your password\n: + /os 1"),
        format!("{bare}\nREADY\n: + /os 1\n: + /os 1"),
    ] {
        assert_eq!(Talk::connect(|_| {}).hear(&lines).join("|"), expected);
    }
    for lines in [format!("{PROMPTS}\n: Bad password"), format!("{bare}\n: No entry")] {
        assert!(Talk::connect(|_| {}).hear(&lines)[2].starts_with("Refused"), "{lines}");
    }
}

#[test]
fn requests_are_answered_by_the_rules() {
    for (request, answer) in [
        ("bob 05:00//02:00 8 U 1345.6 ann", "accept .19"),
        ("bob 05:00,0:0//02:00,0:0 8b R 1345.6 ann", "accept .19"),
        ("bob 05:00//02:00 s8r14 U", "accept .19"),
        ("pal 05:00//02:00 8k U 1345.6 ann", "accept .19"),
        ("bob 00:05//02:00 8k S 1345.6 ann .4711", "accept .19"),
        ("bob 05:00//02:00 8k U 1345.6 ann", "decline .19"),
        ("bob 05:00//02:00 s8 U 1345.6 ann", "decline .19"),
        ("pal 05:00//02:00 8a U 1345.6 ann", "decline .19"),
        ("pal 05:00//02:00 10 S 1345.6 ann", "decline .19"),
        ("pal 05:00//02:00 8é U 1345.6 ann", "decline .19"),
        ("bob 05:00//02:00 8 U 1345.6 ann 00:05//02:00", "decline .19"),
        ("bob 1:00:00 8 U 1345.6 ann", "decline .19"),
        ("bob 05:00,N20//02:00 8 U 1345.6 ann", "decline .19"),
        ("bob 05:00//02:00 8k U", ""),
        ("bob 05:00//02:00 8 U 1345.6 cy", ""),
        ("ann 05:00//02:00 8 U", ""),
    ] {
        assert_eq!(
            Talk::logged_in(|_| {}).hear(&format!("/os: +  .19 1735.1 {request}")).concat(),
            answer,
            "{request}"
        );
    }
    let busy = "/os: + match .5 1720 bob 1720 ann 8 U\n/os: + .19 1735.1 cy 05:00 8 U 1345.6 ann";
    assert_eq!(Talk::logged_in(|_| {}).hear(busy), ["decline .19"]);
}

#[test]
fn nothing_that_another_user_writes_is_read() {
    let request = "/os: + .19 1735.1 bob 05:00 8 U 1345.6 ann";
    let padding = " ".repeat((64 << 10) - "bob:".len());
    let text = format!("bob: {request}\n|{request}\n.chat bob: \r{request}\nbob:{padding}{request}\n {request}\n");
    let (sink, lines) = crossbeam_channel::unbounded();
    read_lines(format!("{text}/os: + .7;quit 1 bob 05:00 8 U\n\u{7}{request}\r\n{request}").as_bytes(), &sink).unwrap();
    let mut talk = Talk::logged_in(|_| {});
    let answers: Vec<usize> = lines.try_iter().map(|(_, line)| talk.hear(&line).len()).collect();
    assert_eq!(answers, [0, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn a_challenge_is_repeated_ever_more_slowly_but_not_while_it_stands() {
    let challenge = Challenge { kind: "S8R20".parse().unwrap(), clock: "1:00//0:30".parse().unwrap(), opponent: None };
    let mut talk = Talk::connect(|rules| rules.challenge = Some(challenge));
    assert_eq!(talk.hear(&format!("{PROMPTS}\n: + /os 1")).pop().unwrap(), "ask s8r20 1:00//0:30");
    let asked = Vec::from_iter((1..=30).filter(|_| !talk.wait(1.0).is_empty()));
    assert_eq!(asked, [3, 7, 13, 23]);
    talk.hear("/os: + .3 1720.0 ann 01:00//00:30 s8r20 U");
    assert_eq!(talk.wait(100.0), ["continue"]);
}

#[test]
fn the_clock_is_our_own_less_the_margin_and_the_lag_that_is_charged() {
    for (charged, expected) in [("1.00", 86.6 - 31.0 * 0.03), ("1.40", 86.2 - 31.0 * 0.43)] {
        let mut talk = Talk::logged_in(|_| {});
        talk.join(".5", "PB[ann]PW[bob]TB[1:40//2:00]TW[15:00]TY[8]", "B[f5//10]W[d6//50]");
        // Of 90 seconds it leaves the margin, one round trip of 0.25, and 0.28 for each of 32 moves.
        assert_eq!(talk.clocks(), [78.79]);
        talk.wait(1.0);
        talk.dialogue.play(".5", "c3".parse().unwrap(), Some(Score::from_f64(-1.5)), talk.now);
        assert_eq!((talk.wait(0.4), talk.clocks()), (vec!["play .5 c3/-1.50/1".to_owned()], vec![]));
        talk.hear(&format!("/os: update .5 c3/-1.50/{charged}\n/os: update .5 D3"));
        assert!((talk.clocks()[0] - expected).abs() < 0.002, "{:?} for {expected}", talk.clocks());
    }
}

#[test]
fn the_extension_is_used_only_once_it_has_begun() {
    let mut talk = Talk::logged_in(|_| {});
    talk.join(".5", "PB[ann]PW[bob]TI[0:20//2:00]TY[8]", "B[f5//30]W[d6]");
    assert_eq!(talk.clocks(), [98.79]);
}

#[test]
fn either_colour_bids_once_and_the_result_is_net_of_komi() {
    let mut talk = Talk::logged_in(|_| {});
    talk.join(".5", "PB[bob]PW[ann]TI[5:00]TY[8k]", "");
    assert_eq!(talk.clocks().len(), 1);
    talk.join(".5", "PB[bob]PW[ann]TI[5:00]TY[8k]KW[f5/-1/7]", "");
    assert_eq!(talk.clocks().len(), 0);
    talk.join(".5", "PB[bob]PW[ann]TI[5:00]TY[8k]KB[d3/2/1]KW[f5/-1/7]KM[0.500]", "B[d3/2/1]");
    assert_eq!(talk.clocks(), [281.51]);
    talk.hear("/os: fatal-timeout .5 bob (*)\n/os: - match .5 1720 ann 1720 bob 8k U +64.50");
    assert!(talk.saved()[0].contains("TY[8k]KB[d3/2.00/1]KW[f5/-1.00/7]KM[0.500]RE[-64.500:t]"), "{:?}", talk.saved());
}

#[test]
fn no_move_is_made_in_a_synchro_match_until_the_bids_on_both_boards_are_in() {
    let (mut talk, tags) = (Talk::logged_in(|_| {}), "PB[bob]PW[ann]TI[5:00]TY[s8k]");
    let mut owed_after = |id, bids, moves| {
        talk.join(id, &format!("{tags}{bids}"), moves);
        talk.dialogue.turns().into_iter().map(|turn| turn.game).collect::<Vec<_>>().join(" ")
    };
    let both = "KB[d3/2/1]KW[f5/-1/7]KM[0.500]";
    assert_eq!([".5.0", ".5.1"].map(|id| owed_after(id, "", "")), [".5.0", ".5.0 .5.1"]);
    assert_eq!(owed_after(".5.0", both, "B[d3/2/1]"), ".5.1");
    assert_eq!(owed_after(".5.1", "KW[f5/-1/7]", ""), "");
    assert_eq!(owed_after(".5.1", both, "B[d3/2/1]"), ".5.0 .5.1");
}

#[test]
fn a_join_replaces_the_game_and_one_that_cannot_be_followed_is_adjourned() {
    let mut talk = Talk::logged_in(|_| {});
    talk.join(".4", "PB[bob]PW[cy]TI[5:00]", "");
    talk.join(".5", "PB[ann]PW[bob]TI[5:00]", "B[f5]W[d6]");
    talk.join(".5", "PB[ann]PW[bob]TI[5:00]", "B[f5]");
    assert!(talk.dialogue.turns().is_empty());
    assert_eq!(talk.hear("/os: update .4 a1\n/os: update .5 a1"), ["break .5"]);
    talk.hear("/os: + match .6 1720 bob 1720 ann 8a T");
    assert_eq!(talk.join(".6", "PB[ann]PW[bob]TI[5:00]TY[8a]", ""), ["break .6"]);
    talk.dialogue.close();
    talk.wait(0.0);
    assert!(matches!(&talk.saved()[..], [game] if game.contains("RE[?]") && game.ends_with("B[f5];)")));
}

#[test]
fn a_game_whose_result_was_lost_with_the_service_still_counts() {
    let mut talk = Talk::logged_in(|rules| rules.matches = Some(1));
    talk.join(".5", "PB[bob]PW[ann]TI[5:00]", "B[d3]W[c3]B[b3]W[d2]B[e1]W[d6]B[d7]W[e3]");
    talk.hear("/os: update .5 f4\n: - /os 1");
    let outcome = Outcome { id: ".5".into(), opponent: "bob".into(), kind: "8".into(), discs: -64.0 };
    assert!(talk.dialogue.is_done() && talk.events.contains(&Event::Finished(outcome)), "{:?}", talk.events);
}

#[test]
fn a_long_search_makes_way_for_a_board_with_little_time() {
    let mut talk = Talk::logged_in(|_| {});
    let options = Options { threads: 1, use_book: false, ..Options::default() };
    let mut thinker = Thinker::new(Session::new(options, &Limits::default()).unwrap());
    talk.join(".5", "PB[ann]PW[bob]TI[9:00:00]", "");
    thinker.attend(talk.dialogue.turns(), talk.now);
    assert_eq!(thinker.cutoff(), None);
    talk.join(".6", "PB[ann]PW[cy]TI[42.49]", "");
    thinker.attend(talk.dialogue.turns(), talk.now);
    // The other board has 31 seconds for as many moves, and gives up half of this move's second.
    assert_eq!(thinker.cutoff(), Some(talk.now + Duration::from_millis(500)));
    thinker.attend(talk.dialogue.turns(), talk.now + Duration::from_millis(500));
    let (game, ..) = thinker.events().iter().find_map(|event| thinker.accept(event)).unwrap();
    assert_eq!(game, ".5");
}
