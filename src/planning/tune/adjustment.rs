//! One change to the house rules, and a scenario with some of them made.

use super::lever::Lever;
use crate::error::Result;
use crate::floor::Choice;
use crate::scenario::{Editor, Keep, PartyRow, Scenario, Service};
use crate::time::Millis;

/// What a shift is given, where it is to be rid of its week's hold or pacing.
const NEVER_HELD_MINUTES: u32 = 24 * 60;
const UNPACED_COVERS: u32 = 9999;
pub(super) const TURN_STEP: Millis = Millis::minutes(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Adjustment {
    Queue(&'static str),
    Choice(Choice),
    /// It takes the place of any rule of today's for the same tables and parties.
    Keep(Keep),
    /// One of today's rules goes.
    KeepNoMore(Keep),
    HoldAfter(Option<Millis>),
    /// In covers a slot.
    Pacing(Option<u32>),
    /// So much is added to every planned stay.
    TurnTimes(Millis),
    /// So many of a row of tables, from its end.
    WalkInTables {
        row: usize,
        count: usize,
    },
    /// In covers.
    Overbook(u32),
}

impl Adjustment {
    pub(super) fn lever(self) -> Lever {
        match self {
            Self::Queue(_) => Lever::Queue,
            Self::Choice(_) => Lever::Choice,
            Self::Keep(_) | Self::KeepNoMore(_) => Lever::Keep,
            Self::HoldAfter(_) => Lever::Holds,
            Self::Pacing(_) => Lever::Pacing,
            Self::TurnTimes(_) => Lever::TurnTimes,
            Self::WalkInTables { .. } => Lever::WalkInTables,
            Self::Overbook(_) => Lever::Overbook,
        }
    }

    fn keep_rule(self) -> Option<Keep> {
        match self {
            Self::Keep(rule) | Self::KeepNoMore(rule) => Some(rule),
            _ => None,
        }
    }

    /// Whether the two set the same thing, so that only one can stand.
    pub(super) fn replaces(self, other: Self) -> bool {
        if let Some((own, other)) = self.keep_rule().zip(other.keep_rule()) {
            return own.is_like(other);
        }
        match (self, other) {
            (Self::WalkInTables { row, .. }, Self::WalkInTables { row: other, .. }) => row == other,
            _ => self.lever() == other.lever(),
        }
    }

    fn write(self, service: &Service, editor: &mut Editor<'_>) {
        match self {
            Self::Queue(word) => editor.set_for(service, "seating.queue", word),
            Self::Choice(choice) => editor.set_for(service, "seating.choice", choice.word()),
            Self::HoldAfter(Some(wait)) => editor.set_for(service, "seating.hold_after", wait),
            Self::HoldAfter(None) => {
                editor.unset_for(service, "seating", "hold_after", NEVER_HELD_MINUTES)
            }
            Self::Pacing(Some(covers)) => editor.set_for(service, "bookings.pacing", covers),
            Self::Pacing(None) => editor.unset_for(service, "bookings", "pacing", UNPACED_COVERS),
            Self::Overbook(covers) => editor.set_for(service, "bookings.overbook", covers),
            Self::TurnTimes(longer) => {
                let mut rows = Vec::new();
                for row in service.party_rows() {
                    let stay = turn_time(service, &row, longer);
                    rows.push(row.written().with("planned_stay", stay));
                }
                editor.set_for(service, "parties", rows);
            }
            Self::WalkInTables { row, count } => {
                editor.set(&format!("tables.{row}.walk_ins_only"), count as u32)
            }
            // These are written together.
            Self::Keep(_) | Self::KeepNoMore(_) => {}
        }
    }
}

/// The planned stay of a row of parties, once it is so much `longer`, as a booking system would take it.
pub(super) fn turn_time(service: &Service, row: &PartyRow<'_>, longer: Millis) -> Millis {
    let middle = row.sizes.start().midpoint(*row.sizes.end());
    let half_a_step = Millis(TURN_STEP.0 / 2);
    let rounded = (service.planned_stay(middle) + longer + half_a_step).round_down(TURN_STEP);
    rounded.max(TURN_STEP)
}

/// The keep rules of `service` once some adjustments are made.
pub(super) fn keep_rules(service: &Service, adjustments: &[Adjustment]) -> Vec<Keep> {
    let mut rules = service.rules.keep.clone();
    for &adjustment in adjustments {
        rules.retain(|&rule| !adjustment.replaces(Adjustment::Keep(rule)));
        if let Adjustment::Keep(rule) = adjustment {
            rules.push(rule);
        }
    }
    rules
}

/// The `editor` is of the scenario that has `service`, or of one made from that.
pub(super) fn write_all(service: &Service, adjustments: &[Adjustment], editor: &mut Editor<'_>) {
    for adjustment in adjustments {
        adjustment.write(service, editor);
    }
    let rules = keep_rules(service, adjustments);
    if rules != service.rules.keep {
        let rows = rules.iter().map(|rule| rule.written(service.hours));
        editor.set_for(service, "seating.keep", Vec::from_iter(rows));
    }
}

/// Of a week, only the tables for walk-ins can be adjusted.
pub(super) fn adjusted(scenario: &Scenario, adjustments: &[Adjustment]) -> Result<Scenario> {
    scenario.edited(|editor| write_all(scenario.first_service(), adjustments, editor))
}
