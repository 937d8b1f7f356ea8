//! One change to the house rules, and a scenario with some of them made.

use super::lever::Lever;
use crate::error::Result;
use crate::floor::Choice;
use crate::scenario::{Keep, Node, PartyRow, Scenario, Service};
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
    pub(crate) fn lever(self) -> Lever {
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

    fn write(self, service: &Service, file: &mut Node) {
        let mut set = |section: &str, key: &str, value: Node| {
            service.own_part(file).entry(section).set(key, value);
        };
        match self {
            Self::Queue(word) => set("seating", "queue", Node::text(word)),
            Self::Choice(choice) => set("seating", "choice", Node::text(choice.word())),
            Self::HoldAfter(Some(wait)) => {
                set("seating", "hold_after", Node::number(wait.as_minutes()))
            }
            Self::Pacing(Some(covers)) => set("bookings", "pacing", Node::number(covers)),
            Self::Overbook(covers) => set("bookings", "overbook", Node::number(covers)),
            Self::HoldAfter(None) => {
                service.unset(
                    file,
                    "seating",
                    "hold_after",
                    Node::number(NEVER_HELD_MINUTES),
                );
            }
            Self::Pacing(None) => {
                service.unset(file, "bookings", "pacing", Node::number(UNPACED_COVERS))
            }
            Self::TurnTimes(longer) => {
                let mut rows = Vec::new();
                for row in service.party_rows() {
                    let minutes = turn_time(service, &row, longer).as_minutes();
                    let mut node = row.node.clone();
                    node.set("planned_stay", Node::number(minutes));
                    rows.push(node);
                }
                service.own_part(file).set("parties", Node::list(rows));
            }
            Self::WalkInTables { row, count } => {
                file.entry("tables").items_mut()[row]
                    .set("walk_ins_only", Node::number(count as u32));
            }
            // These are written together.
            Self::Keep(_) | Self::KeepNoMore(_) => {}
        }
    }
}

/// The planned stay of a row of parties, once it is so much `longer`, as a booking system would take it.
pub(crate) fn turn_time(service: &Service, row: &PartyRow<'_>, longer: Millis) -> Millis {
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

/// Makes adjustments to `service` in `file`, which is its document or one made from that.
pub(super) fn write_all(service: &Service, adjustments: &[Adjustment], file: &mut Node) {
    for adjustment in adjustments {
        adjustment.write(service, file);
    }
    let rules = keep_rules(service, adjustments);
    if rules != service.rules.keep {
        let rows = rules.iter().map(|rule| rule.to_node(service.hours));
        service
            .own_part(file)
            .entry("seating")
            .set("keep", Node::list(rows));
    }
}

pub(super) fn adjusted(scenario: &Scenario, adjustments: &[Adjustment]) -> Result<Scenario> {
    scenario.edited(|file| {
        write_all(scenario.first_service(), adjustments, file);
        Ok(())
    })
}
