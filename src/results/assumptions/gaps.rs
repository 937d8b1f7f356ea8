//! What a result leaves out.

use crate::measure::{Metric, Metrics};
use crate::scenario::Service;

const NO_CREW: &str = "The kitchen and the staff are not modelled: a party stays as long on a full night as on a \
    quiet one, and a table is always cleared in the same time.";
const ONLY_A_KITCHEN: &str = "The servers are not modelled, and the kitchen is one queue with a steady pace, \
    whatever is ordered. A table is always cleared in the same time.";
const ONLY_SERVERS: &str = "The kitchen is not modelled: a party stays as long on a full night as on a quiet one, \
    however busy its server. A table is always cleared in the same time.";
const BOTH: &str = "The kitchen is one queue with a steady pace, whatever is ordered. A busy server is no slower \
    than an idle one, and a table is always cleared in the same time.";
const IN_PART: &str = "Where no kitchen or no servers are given, they never hold anyone up.";
const OTHER_COSTS: &str =
    "Profit leaves out rent, the kitchen's wages and every other cost that is not listed above.";
const APART: &str =
    "Each shift starts with an empty room, and a party turned away from one does not try another.";
const ALWAYS: &str = "Waits cover seated parties only, so read them beside the parties not served. \
    95% intervals show chance alone, not error in these assumptions.";

/// Of all the figures that a report shows, which know what was played.
pub(crate) fn not_modelled<'a>(results: impl IntoIterator<Item = &'a Metrics>) -> String {
    let results: Vec<&Metrics> = results.into_iter().collect();
    let count_with = |metric: Metric| {
        results
            .iter()
            .filter(|metrics| metrics[metric].value.is_some())
            .count()
    };
    let kitchens = count_with(Metric::KitchenUse);
    let staffs = count_with(Metric::ServerUse);
    let mut sentences = vec![of_the_crew(kitchens > 0, staffs > 0)];
    if [kitchens, staffs]
        .iter()
        .any(|count| (1..results.len()).contains(count))
    {
        sentences.push(IN_PART);
    }
    if results.iter().any(|metrics| metrics.has_costs()) {
        sentences.push(OTHER_COSTS);
    }
    if results.iter().any(|metrics| metrics.is_of_a_week()) {
        sentences.push(APART);
    }
    sentences.push(ALWAYS);
    sentences.join(" ")
}

/// Of one service, where there are no figures to go by.
pub(crate) fn not_modelled_in(service: &Service) -> String {
    let crew = of_the_crew(service.kitchen.is_some(), service.servers.is_some());
    format!("{crew} {ALWAYS}")
}

fn of_the_crew(has_kitchen: bool, has_servers: bool) -> &'static str {
    match (has_kitchen, has_servers) {
        (false, false) => NO_CREW,
        (true, false) => ONLY_A_KITCHEN,
        (false, true) => ONLY_SERVERS,
        (true, true) => BOTH,
    }
}
