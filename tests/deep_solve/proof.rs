//! `proof`.

use std::fs;
use std::path::PathBuf;

use outflank::Position;
use serde_json::{Value, json};

use crate::common::{BOOKED, CLOSE, SEVEN, STUCK};
use crate::{Desk, number, until};

const LOPSIDED: &str = "O-------OOOOOO--O-OOOOO--OOOOOOO--OOOOOO--OOOOXO-OOOOOOO--OOOOOO X";

impl Desk {
    fn plan(&self) -> Value {
        serde_json::from_slice(&fs::read(self.path("p/proof.json")).unwrap()).unwrap()
    }

    fn results(&self) -> Vec<PathBuf> {
        fs::read_dir(self.path("p/results")).unwrap().map(|file| file.unwrap().path()).collect()
    }

    /// Goes round until the proof in `p` is exact, with true bounds all the way, and checks its move.
    fn finish(&self, input: &str) -> Value {
        let truth = self.object(&format!("solve '{input}' --multipv all"));
        let score = number(&truth["score"]);
        for _ in 0..60 {
            let standing = self.object("proof merge p");
            assert!((number(&standing["lower"])..=number(&standing["upper"])).contains(&score), "{standing}");
            if standing["exact"] == true {
                let mut best = truth["moves"].as_array().unwrap().iter().filter(|it| it["score"] == score);
                assert!(
                    truth["best"] == standing["best"] || best.any(|it| it["move"] == standing["best"]),
                    "{standing}"
                );
                assert_eq!(json!([standing["score"], standing["jobs_left"]]), json!([score, 0]));
                return standing;
            }
            assert!(standing["score"].is_null() && standing["best"].is_null() && number(&standing["jobs_left"]) > 0);
            self.run("proof run p").success();
        }
        panic!("the proof of {input} does not end");
    }
}

#[test]
fn passes_wipe_outs_and_finished_games_are_proven_like_any_other_position() {
    for input in [until(CLOSE, 17), until(CLOSE, 5), CLOSE, SEVEN, STUCK, LOPSIDED] {
        let desk = Desk::new();
        desk.run(&format!("proof plan '{input}' --out p --jobs 30")).success();
        desk.finish(input);
    }
}

#[test]
fn wrong_guesses_and_jobs_that_run_out_cost_only_more_rounds() {
    for (input, flags) in [(until(CLOSE, 19), "--depth 1"), (until(BOOKED, 19), "--jobs 1 --job-nodes 3000")] {
        let desk = Desk::new();
        desk.run(&format!("proof plan {input} --out p {flags}")).success();
        assert!(number(&desk.finish(input)["round"]) > 1, "{flags}");
    }
}

#[test]
fn a_plan_has_about_as_many_jobs_as_asked_for_largest_first_and_no_two_mirror_images() {
    let desk = Desk::new();
    let standing = desk.object("proof plan f5 --out p --jobs 100 --depth 4");
    assert!((100..125).contains(&number(&standing["jobs_left"])), "{standing}");
    let start = "---------------------------OX------XO--------------------------- X";
    fs::remove_dir_all(desk.path("p")).unwrap();
    desk.run(&format!("proof plan '{start}' --out p --jobs 40 --depth 4")).success();
    let jobs = desk.plan()["jobs"].as_array().unwrap().clone();
    assert!(jobs.is_sorted_by_key(|job| std::cmp::Reverse(job["size"].as_u64())));
    let key = |job: &Value| {
        (job["position"].as_str().unwrap().parse::<Position>().unwrap().board().canonical().0, number(&job["above"]))
    };
    assert_eq!(jobs.iter().map(key).collect::<std::collections::HashSet<_>>().len(), jobs.len());
}

#[test]
fn lost_repeated_copied_and_half_written_shards_do_no_harm() {
    let (desk, input) = (Desk::new(), until(BOOKED, 20));
    let planned = desk.object(&format!("proof plan {input} --out p --jobs 40"));
    let first = desk.object("proof run p --shard 1/3");
    assert_eq!(desk.object("proof run p --shard 1/3")["nodes"], 0);
    let [one] = desk.results().try_into().unwrap();
    fs::copy(&one, desk.path("p/results/copy.jsonl")).unwrap();
    let merged = desk.object("proof merge p");
    assert!(
        merged["exact"] == false && number(&merged["nodes"]) >= number(&planned["nodes"]) + number(&first["nodes"])
    );
    assert_eq!(desk.object("proof merge p"), merged);

    let before = desk.results();
    desk.run("proof run p --shard 2/3").success();
    let new = desk.results().into_iter().find(|path| !before.contains(path)).unwrap();
    let text = fs::read_to_string(&new).unwrap().replacen("\"lower\":", "\"lower\":1", 1);
    fs::write(&new, &text[..text.len() - 30]).unwrap();
    let notes = desk.errors("proof merge p", 0);
    assert!(notes.contains("line 1: the result is damaged") && notes.lines().count() == 1, "{notes}");
    desk.finish(input);
}

#[test]
fn a_shard_whose_results_were_lost_resumes_from_its_journal() {
    let desk = Desk::new();
    desk.run(&format!("proof plan {} --out p --jobs 1 --depth 6", until(CLOSE, 22))).success();
    let first = desk.object("proof run p");
    fs::remove_dir_all(desk.path("p/results")).unwrap();
    let second = desk.object("proof run p");
    assert!(second["proven"] == first["proven"] && number(&second["nodes"]) < number(&first["nodes"]) / 10, "{second}");
}

#[test]
fn results_that_contradict_each_other_are_an_error() {
    let (desk, input) = (Desk::new(), until(CLOSE, 16));
    desk.run(&format!("proof plan {input} --out p --jobs 20")).success();
    let root = desk.finish(input);
    let leaf = &desk.objects("proof leaves p")[0];
    let (against_leaf, against_root) = (if leaf["lower"] == -64 { 64 } else { -64 }, number(&root["score"]) + 2);
    for (position, score) in [(&leaf["position"], against_leaf), (&root["position"], against_root)] {
        let bounds = format!(r#""lower":{score},"upper":{score}"#);
        let result = format!(r#"{{"position":{position},"above":1,{bounds},"ran_out":false,"nodes":1,"run":1}}"#);
        let line = format!("{{\"version\":1,\"result\":{result},\"crc\":{}}}\n", crc32fast::hash(result.as_bytes()));
        fs::write(desk.path("p/results/faulty.jsonl"), line).unwrap();
        let error = desk.errors("proof merge p", 1);
        assert!(error.contains("contradict") && error.contains("faulty.jsonl, line 1"), "{error}");
    }
}

#[test]
fn the_leaves_are_obf_and_each_has_a_score_within_its_bounds() {
    let (desk, input) = (Desk::new(), until(CLOSE, 17));
    desk.run(&format!("proof plan {input} --out p --jobs 30")).success();
    assert!(desk.errors("proof leaves p", 0).contains("unfinished"));
    desk.finish(input);
    fs::write(desk.path("leaves.obf"), &desk.run("proof leaves p").success().get_output().stdout).unwrap();
    let (leaves, solved) = (desk.objects("proof leaves p"), desk.objects("solve leaves.obf"));
    assert!(leaves.len() > 10 && leaves.len() == solved.len());
    for (leaf, solved) in leaves.iter().zip(&solved) {
        let bounds = number(&leaf["lower"])..=number(&leaf["upper"]);
        assert!(leaf["position"] == solved["position"] && bounds.contains(&number(&solved["score"])), "{leaf}");
        assert_ne!(bounds, -64..=64);
    }
}

#[test]
fn a_folder_keeps_to_its_own_position_and_an_input_to_one() {
    let desk = Desk::new();
    assert!(desk.errors("proof run p", 1).contains("holds no proof"));
    assert!(desk.errors("proof plan f5 f5d6 --out p", 1).contains("one position"));
    assert!(desk.errors("proof plan f5a1 --out p", 1).contains("illegal"));
    assert!(!desk.path("p").exists());
    desk.run(&format!("proof plan '{SEVEN}' --out p")).success();
    let plan = desk.plan();
    assert!(desk.errors(&format!("proof plan '{STUCK}' --out p"), 1).contains("another position"));
    assert_eq!(desk.plan(), plan);
    fs::write(desk.path("p/proof.json"), r#"{"version":2}"#).unwrap();
    assert!(desk.errors("proof merge p", 1).contains("version 2"));
}
