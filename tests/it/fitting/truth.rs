//! Advice, carried out in the invented restaurant whose till it came from.

use maitre::{Action, Advice, FloorEdit, Metric, Scenario, compare};
use serde_json::json;

use crate::support::runs;

/// The revenue that some `actions` of a plan really add to a week. The shifts of `today` are named as a fit names them.
pub(crate) fn gain_of(actions: &[&Action], advice: &Advice, today: &Scenario) -> f64 {
    let mut changed = today.clone();
    for action in actions {
        changed = match action.lever {
            "tables" => with_tables(changed, action, advice),
            "rules" => with_rules(changed, advice),
            "reset" => by_as_much(changed, advice, "service", "reset"),
            "servers" => by_as_much(changed, advice, "servers", "count"),
            _ => by_as_much(changed, advice, "kitchen", "covers_per_hour"),
        };
    }
    let comparison = compare(today, &[changed], &runs(2000).seed(99)).unwrap();
    comparison.alternatives()[0].difference[Metric::Revenue]
        .value
        .unwrap()
}

/// For each table that leaves a side room, a new one goes there, and is shut with it.
fn with_tables(mut truth: Scenario, action: &Action, advice: &Advice) -> Scenario {
    let mut side_room = Vec::new();
    if let Some(ids) = truth.get("sometimes_closed.0.tables") {
        let tables = truth.with_closed(ids.as_str()).unwrap().tables();
        side_room.extend(
            tables
                .into_iter()
                .filter(|table| table.closed)
                .map(|table| table.id),
        );
    }
    let places = side_room.len();
    side_room.retain(|id| !action.takes_out.contains(id));
    let fitted = advice.fit().unwrap().scenario().tables();
    for (&seats, &count) in action.mix.as_ref().unwrap() {
        let kept = fitted
            .iter()
            .filter(|table| table.seats == seats && !action.takes_out.contains(&table.id));
        for _ in kept.count()..count {
            let before = truth.tables();
            let new = FloorEdit::Add {
                seats,
                kind: before[0].kind.clone(),
                section: before[0].section.clone(),
            };
            truth = truth.with_floor_edit(&new).unwrap();
            let ids = truth.tables().into_iter().map(|table| table.id);
            let new_ids = ids.filter(|id| before.iter().all(|old| old.id != *id));
            side_room.extend(new_ids.take(places - side_room.len()));
        }
    }
    if places > 0 {
        truth = truth
            .with_value(&["sometimes_closed", "0", "tables"], &json!(side_room))
            .unwrap();
    }
    for id in &action.takes_out {
        truth = truth
            .with_floor_edit(&FloorEdit::Remove { id: id.clone() })
            .unwrap();
    }
    truth
}

fn with_rules(mut truth: Scenario, advice: &Advice) -> Scenario {
    for (position, shift) in truth.clone().shifts().enumerate() {
        if let Some(rules) = advice.scenario().shift(&shift.name).unwrap().get("seating") {
            truth = truth
                .with_value(&["shifts", &position.to_string(), "seating"], &rules)
                .unwrap();
        }
    }
    truth
}

/// Moves a number as far as the plan moves it in the model. Nothing changes where the restaurant has no such limit.
fn by_as_much(mut truth: Scenario, advice: &Advice, part: &str, key: &str) -> Scenario {
    for (position, shift) in truth.clone().shifts().enumerate() {
        let of = |week: &Scenario| {
            week.shift(&shift.name)
                .unwrap()
                .get(&format!("{part}.{key}"))?
                .as_f64()
        };
        if let (Some(own), Some(before), Some(after)) = (
            of(&truth),
            of(advice.fit().unwrap().scenario()),
            of(advice.scenario()),
        ) {
            let moved = json!((own + after - before).max(0.0));
            truth = truth
                .with_value(&["shifts", &position.to_string(), part, key], &moved)
                .unwrap();
        }
    }
    truth
}
