//! One restaurant's history, sorted into its parties, its tables, its services and its days.

mod days;
mod floor_check;
mod room;
mod services;
mod stays;

pub(super) use days::{Coverage, DayTotal, Days};
pub(super) use room::{Room, Table, TableKind};
pub(super) use services::{PastService, RegularShift, Services};

use crate::history::evidence::dates::DateRange;
use crate::history::evidence::functions;
use crate::history::evidence::habits::Unlikeness;
use crate::history::evidence::sections::{OddSection, odd_sections};
use crate::history::evidence::visits::is_seated;
use crate::read::{OtherOrder, Reason, SiteLedger, Spot, Status, Visit};
use crate::scenario::Scenario;
use stays::Stays;

pub(super) struct Site {
    /// Empty where the files do not say.
    pub(super) name: String,
    pub(super) spots: Vec<Spot>,
    /// The parties that sat, but for functions, in time order.
    pub(super) parties: Vec<Visit>,
    pub(super) functions: Vec<Visit>,
    /// The parties that cancelled, did not come or walked away.
    pub(super) absences: Vec<Visit>,
    /// Those of a function room have a function's reason, whatever else they lack.
    pub(super) other_orders: Vec<OtherOrder>,
    /// `None` if most parties have no stay.
    pub(super) stays: Option<Stays>,
    pub(super) room: Room,
    pub(super) services: Services,
    pub(super) days: Days,
}

impl Site {
    pub(super) fn of(ledger: SiteLedger, is_till: bool, scenario: Option<&Scenario>) -> Self {
        let SiteLedger {
            name,
            visits,
            mut other_orders,
            spots,
        } = ledger;
        let (mut parties, mut absences) = (Vec::new(), Vec::new());
        for visit in visits {
            match visit.status {
                Status::Live if is_seated(&visit) => parties.push(visit),
                Status::Live => {
                    let reason = Reason::BriefOrder(visit.stay.unwrap_or_default());
                    other_orders.push(OtherOrder { reason, visit });
                }
                // A till's cancelled order is a void one.
                Status::Cancelled if is_till => {}
                // Its amount is one that was expected, or paid back.
                Status::Cancelled => absences.push(Visit {
                    spend: None,
                    ..visit
                }),
                Status::NoShow | Status::GaveUp => absences.push(visit),
            }
        }
        parties.sort_by_key(|visit| (visit.date, visit.time));

        let odd = odd_sections(&parties, &spots, None, false);
        let functions = take_functions(&mut parties, &mut other_orders, &spots, &odd, scenario);
        let stays = Stays::of(&parties);
        let all = || {
            let orders = other_orders.iter().map(|order| &order.visit);
            parties.iter().chain(&functions).chain(orders)
        };
        let room = match scenario {
            Some(scenario) => Room::on_floor(scenario, &parties, all(), &spots, &odd),
            None => Room::judged(&parties, &spots, &odd),
        };
        let of_functions = other_orders
            .iter()
            .filter(|order| matches!(order.reason, Reason::Function(_)));
        let of_functions = functions
            .iter()
            .chain(of_functions.map(|order| &order.visit));
        let services = Services::of(&parties, of_functions, &room, scenario);
        let days = Days::of(&parties, &functions, all().chain(&absences), is_till);
        Self {
            name,
            spots,
            parties,
            functions,
            absences,
            other_orders,
            stays,
            room,
            services,
            days,
        }
    }

    /// Leaves out all other dates. The room and the shifts stay as the whole history shows them.
    pub(super) fn keep(&mut self, dates: DateRange) {
        let is_kept = |visit: &Visit| dates.contains(visit.date);
        let dropped_before = self.parties.iter().position(is_kept).unwrap_or(0);
        for visits in [&mut self.parties, &mut self.functions, &mut self.absences] {
            visits.retain(is_kept);
        }
        self.other_orders.retain(|order| is_kept(&order.visit));
        self.services.keep(dates, dropped_before);
        self.room.keep(dates);
        self.days.keep(dates);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.days.totals.is_empty() && self.other_orders.is_empty()
    }

    /// Where the files name no tables, every party is the dining room's.
    pub(super) fn is_in_the_dining_room(&self, visit: &Visit) -> bool {
        let is_for_dining = |&table: &usize| self.room.tables[table].kind == TableKind::Dining;
        !self.room.names_tables || self.room.tables_of(visit).iter().any(is_for_dining)
    }

    /// The orders that are no party, and were still served at a table.
    pub(super) fn further_orders_at_tables(&self) -> impl Iterator<Item = &Visit> {
        let at_tables = self
            .other_orders
            .iter()
            .filter(|order| is_at_a_table(&order.reason));
        at_tables.map(|order| &order.visit)
    }

    pub(super) fn diners(&self) -> impl Iterator<Item = &Visit> {
        self.parties
            .iter()
            .filter(|visit| self.is_in_the_dining_room(visit))
    }

    pub(super) fn parties_of<'a>(
        &'a self,
        service: &'a PastService,
    ) -> impl Iterator<Item = &'a Visit> {
        service
            .parties
            .iter()
            .map(|&position| &self.parties[position])
    }

    pub(super) fn shift_of(&self, service: &PastService) -> &RegularShift {
        &self.services.shifts[service.shift]
    }
}

fn is_at_a_table(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::NoGuests | Reason::BriefOrder(_) | Reason::MistypedCount(_)
    )
}

/// A function is told by its section, or by its size against the tables. With neither, it is a party like any other.
fn take_functions(
    parties: &mut Vec<Visit>,
    other_orders: &mut [OtherOrder],
    spots: &[Spot],
    odd: &[OddSection],
    scenario: Option<&Scenario>,
) -> Vec<Visit> {
    let has_large_parties = |name: &str| {
        let mut odd = odd.iter().filter(|section| section.is_called(name));
        odd.any(|section| matches!(section.why, Unlikeness::Sizes { .. }))
    };
    let mut is_for_functions = Vec::new();
    for spot in spots {
        is_for_functions
            .push(functions::is_called_so(&spot.section) || has_large_parties(&spot.section));
    }
    // A place that does nothing else has them as its parties.
    if parties.iter().all(|visit| is_for_functions[visit.spot]) {
        return Vec::new();
    }
    for order in other_orders {
        let is_served = is_at_a_table(&order.reason) || order.reason == Reason::NoTable;
        if is_served && is_for_functions[order.visit.spot] {
            order.reason = Reason::Function(order.visit.size);
        }
    }
    let mut taken = Vec::from_iter(parties.extract_if(.., |visit| is_for_functions[visit.spot]));
    if spots.iter().any(|spot| !spot.tables.is_empty()) {
        let too_large = functions::find(parties, spots, scenario.map(|scenario| &*scenario.floor));
        taken.extend(parties.extract_if(.., |visit| too_large.contains(&visit.place)));
    }
    taken
}
