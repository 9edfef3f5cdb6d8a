//! One number that shows whether a change to the search or the weights changed what they do.

mod common;

use outflank::Tier;

/// The node count of `outflank bench`. A commit that changes it says so.
const SIGNATURE: u64 = 9_779_804;

#[test]
fn every_instruction_set_visits_the_pinned_number_of_nodes() {
    for isa in Tier::available().map(|tier| tier.to_string()) {
        let run = common::outflank().args(["bench", "--json", "--isa", &isa]).assert().success();
        let [result] = &common::json_lines(&run.get_output().stdout)[..] else { panic!("{run}") };
        assert!(result["isa"] == isa && result["seconds"].is_number(), "{result}");
        assert_eq!(result["nodes"], SIGNATURE, "on {isa}");
    }
}
