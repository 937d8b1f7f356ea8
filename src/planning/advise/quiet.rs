//! What can be saved in the shifts that are seldom full: hours that hardly earn, and tables that need not be laid.

use serde::Serialize;

use super::meal::Meal;
use super::nights::{Nights, QUARTER, takings_metric};
use crate::floor::{Floor, TableIndex};
use crate::measure::Metric;
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// A quarter of an hour hardly earns below this share of the average one of its service.
const HARDLY: f64 = 1.0 / 3.0;
/// Nobody changes the hours for less.
const SHORTEST: Millis = Millis::minutes(30);
const SHORTEST_BREAK: Millis = Millis::HOUR;
/// Spare tables are wanted, any of them, in at most one service in so many.
pub(super) const SELDOM: usize = 20;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Quiet {
    /// Longest first.
    pub(super) hours: Vec<SlackHours>,
    pub(super) tables: Vec<SpareTables>,
}

/// A stretch of one service in which hardly anyone sits down.
#[derive(Clone, Debug, Serialize)]
pub(super) struct SlackHours {
    pub(super) shift: Option<String>,
    /// By the clock.
    pub(super) from: String,
    pub(super) to: String,
    pub(super) minutes: f64,
    /// What those who sit down then bring in a service, in revenue or covers.
    pub(super) earns: f64,
    /// Of all that the service brings.
    pub(super) share: f64,
}

/// Tables that the quiet shifts of a meal can all do without.
#[derive(Clone, Debug, Serialize)]
pub(super) struct SpareTables {
    pub(super) meal: Meal,
    pub(super) shifts: Vec<String>,
    /// In the order of their ids.
    pub(super) tables: Vec<String>,
    /// The tables that are open in any of those shifts.
    pub(super) out_of: usize,
    /// Those of them that one party has to itself.
    #[serde(skip)]
    candidates: Vec<TableIndex>,
}

impl Quiet {
    /// `is_quiet` says of each service whether it is seldom full.
    pub(super) fn of(
        scenario: &Scenario,
        all: &[Nights<'_>],
        is_quiet: &[bool],
        by: Metric,
    ) -> Self {
        let metric = takings_metric(by);
        let mut hours = Vec::new();
        let mut tables = Vec::new();
        for (meal, mut positions) in Meal::all_of(scenario) {
            // A service to which nobody comes is a slip in the scenario, and no finding.
            positions.retain(|&at| is_quiet[at] && all[at].parties().next().is_some());
            let shifts = Vec::from_iter(positions.into_iter().map(|position| &all[position]));
            for nights in &shifts {
                hours.extend(slack_hours(nights, metric));
            }
            tables.extend(spare_tables(meal, &shifts));
        }
        hours.sort_by(|a, b| b.minutes.total_cmp(&a.minutes));
        Self { hours, tables }
    }

    /// The model tells how many tables of each size are spare. Which they are goes by the real `takings` of `today`'s.
    pub(super) fn name_the_least_used(&mut self, today: &Floor, planned: &Floor, takings: &[f64]) {
        let earns = |id: &str| {
            today
                .find(id)
                .map_or(0.0, |table| takings[usize::from(table)])
        };
        let mut by_takings = Vec::from_iter(
            (0..planned.tables.len() as TableIndex).map(|table| (table, planned.table(table))),
        );
        by_takings.sort_by(|(_, one), (_, other)| earns(&one.id).total_cmp(&earns(&other.id)));
        for spare in &mut self.tables {
            let mut chosen = Vec::new();
            for wanted in spare
                .tables
                .iter()
                .filter_map(|id| planned.find(id))
                .map(|table| planned.table(table))
            {
                let alike = by_takings.iter().filter(|(table, own)| {
                    (own.seats, own.section) == (wanted.seats, wanted.section)
                        && spare.candidates.contains(table)
                });
                let least_used = alike
                    .map(|&(table, _)| table)
                    .find(|table| !chosen.contains(table));
                chosen.extend(least_used);
            }
            spare.tables = planned.names(&chosen);
        }
    }
}

fn slack_hours(nights: &Nights<'_>, metric: Metric) -> Vec<SlackHours> {
    let hours = nights.service.hours;
    let takings = nights.by_quarter(metric);
    let whole: f64 = takings.iter().sum();
    // Between sittings nobody sits down, however many are eating.
    if !nights.service.bookings.times.is_empty() || whole == 0.0 {
        return Vec::new();
    }
    let least_a_minute = HARDLY * whole / hours.last_arrival.as_minutes();
    let start = |quarter: usize| Millis(quarter as i64 * QUARTER.0).min(hours.last_arrival);
    let is_slack = |quarter: usize| {
        takings[quarter] < least_a_minute * (start(quarter + 1) - start(quarter)).as_minutes()
    };
    let quarters = Vec::from_iter(0..takings.len());
    let mut found = Vec::new();
    for stretch in quarters.chunk_by(|&one, &next| is_slack(one) == is_slack(next)) {
        let span = Span::new(start(stretch[0]), start(stretch[0] + stretch.len()));
        let is_at_an_end = span.start == Millis::ZERO || span.end == hours.last_arrival;
        let shortest = if is_at_an_end {
            SHORTEST
        } else {
            SHORTEST_BREAK
        };
        if is_slack(stretch[0]) && span.length() >= shortest {
            let earns: f64 = stretch.iter().map(|&quarter| takings[quarter]).sum();
            found.push(SlackHours {
                shift: nights.shift_name(),
                from: hours.clock(span.start),
                to: hours.clock(span.end),
                minutes: span.length().as_minutes(),
                earns,
                share: earns / whole,
            });
        }
    }
    found
}

/// Takes the least used first, for as long as each shift seldom wants any of them.
fn spare_tables(meal: Meal, shifts: &[&Nights<'_>]) -> Option<SpareTables> {
    let floor = &shifts.first()?.service.floor;
    let is_open = |table: TableIndex| {
        let mut floors = shifts.iter().map(|nights| &nights.service.floor);
        floors.any(|floor| !floor.table(table).is_closed && !is_mostly_shut(floor, table))
    };
    let mut open = Vec::from_iter(floor.pieces().filter(|piece| is_open(piece.tables.start)));
    let out_of = open.len();
    open.retain(|piece| !piece.is_shared());
    let uses: Vec<Vec<Vec<usize>>> = shifts.iter().map(|nights| runs_by_table(nights)).collect();
    let mut tables = Vec::from_iter(open.iter().map(|piece| piece.tables.start));
    tables.sort_by_key(|&table| -> usize {
        uses.iter().map(|runs| runs[usize::from(table)].len()).sum()
    });

    // By shift, the runs in which a spare table is wanted.
    let mut wanted = vec![Vec::new(); shifts.len()];
    let mut spare = Vec::new();
    for &table in &tables {
        let mut with_it = wanted.clone();
        let mut is_seldom = true;
        for (position, runs) in with_it.iter_mut().enumerate() {
            runs.extend_from_slice(&uses[position][usize::from(table)]);
            runs.sort_unstable();
            runs.dedup();
            is_seldom &= runs.len() * SELDOM <= shifts[position].seated.len();
        }
        if is_seldom {
            wanted = with_it;
            spare.push(table);
        }
    }
    (!spare.is_empty() && spare.len() < out_of).then(|| SpareTables {
        meal,
        shifts: Vec::from_iter(shifts.iter().filter_map(|nights| nights.shift_name())),
        tables: floor.names(&spare),
        out_of,
        candidates: tables,
    })
}

/// Such a table is not laid as it is.
fn is_mostly_shut(floor: &Floor, table: TableIndex) -> bool {
    floor
        .closures
        .iter()
        .any(|group| group.share > 0.5 && group.tables.contains(&table))
}

/// For each table, the runs in which anyone sits at it.
fn runs_by_table(nights: &Nights<'_>) -> Vec<Vec<usize>> {
    let floor = &nights.service.floor;
    let mut uses = vec![Vec::new(); floor.tables.len()];
    for (run, night) in nights.seated.iter().enumerate() {
        for record in night {
            for &table in floor.members(record.setup) {
                let runs: &mut Vec<usize> = &mut uses[usize::from(table)];
                if runs.last() != Some(&run) {
                    runs.push(run);
                }
            }
        }
    }
    uses
}
