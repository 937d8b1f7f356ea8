//! `advise` on the till of a known room.

use maitre::{Metric, Options, advise, advise_on_fit, compare};

use crate::fitting::rooms::{assert_within, busy, fit_alone};
use crate::fitting::till::{Mess, Till};
use crate::support::{example, json, prose, runs};

#[test]
#[ignore = "slow"]
fn too_many_four_tops_come_first_and_the_gain_holds_in_the_true_room() {
    let floor = |twos: usize, fours: usize, sixes: usize| {
        let rows = [(2, twos), (4, fours), (6, sixes)].map(|(seats, count)| {
            let join = if seats < 6 {
                ", join = { max = 2 }"
            } else {
                ""
            };
            let first = 10 * seats - 19;
            format!(
                "{{ ids = '{first}-{}', seats = {seats}{join} }}",
                first + count - 1
            )
        });
        busy()
            .with([format!("tables=[{}]", rows.join(", "))])
            .unwrap()
    };
    let truth = floor(2, 12, 2);
    let plan = advise_on_fit(
        fit_alone(&Till::of(&truth, 52, Mess::NONE, 1)),
        &Options::default(),
    )
    .unwrap();
    assert_eq!(json(&plan)["verdict"], "agrees");
    let first = &plan.actions()[0];
    assert_eq!(first.lever, "tables");
    assert!(first.survives_less_demand && first.survives_longer_stays);
    let mix = first.mix.as_ref().unwrap();
    assert!(mix[&4] <= 9 && mix[&2] > 2, "{}", first.sentence);
    let changed = floor(mix[&2], mix[&4], mix.get(&6).copied().unwrap_or(0));
    let outcome = compare(&truth, &[changed], &runs(4000)).unwrap();
    let true_gain = outcome.alternatives()[0].difference[Metric::Revenue]
        .value
        .unwrap();
    assert_within(
        0.2,
        first.difference[Metric::Revenue].value.unwrap(),
        true_gain,
    );
}

#[test]
fn tables_are_not_what_limits_a_room_that_is_never_full() {
    let plan = advise(
        &example("friday").with_demand(0.2).unwrap(),
        &Options::default(),
    )
    .unwrap();
    assert!(prose(&plan).contains("tables are not what limits it"));
    assert!(plan.actions().is_empty() && json(&plan)["verdict"].is_null());
}

#[test]
fn a_room_where_all_wait_it_out_is_not_called_empty() {
    let patient = busy().with(["walk_ins={ per_hour = 16 }"]).unwrap();
    let said = prose(&advise(&patient, &Options::default()).unwrap());
    assert!(
        said.contains("set walk_ins.patience") && !said.contains("hardly ever full"),
        "{said}"
    );
}
