//! The days, the services and the rota, as tables.

use std::collections::BTreeMap;

use super::{range, short_date};
use crate::history::forecast::Forecast;
use crate::history::forecast::coming::ComingService;
use crate::history::forecast::rota::span_of;
use crate::history::forecast::week::PlannedService;
use crate::measure::Metric;
use crate::numerals::number;
use crate::show::page::TextTable;
use crate::show::words::{only_if, percent, trimmed, whole_minutes};

/// The covers of each hour, which add up to the whole.
pub(super) fn by_hour(service: &ComingService) -> Vec<(i64, f64)> {
    let covers = service.covers().likely;
    let (mut share, mut before) = (0.0, 0.0);
    let mut hours = Vec::new();
    for (&hour, own) in &service.by_hour {
        share += own;
        let so_far = (covers * share).round();
        hours.push((hour, so_far - before));
        before = so_far;
    }
    hours
}

pub(super) fn days(forecast: &Forecast) -> TextTable {
    let mut by_day = Vec::new();
    for day in &forecast.days {
        let mut covers: BTreeMap<i64, f64> = BTreeMap::new();
        for service in forecast
            .services
            .iter()
            .filter(|service| service.date == day.date)
        {
            for (hour, own) in by_hour(service).into_iter().filter(|&(_, own)| own > 0.0) {
                *covers.entry(hour).or_default() += own;
            }
        }
        by_day.push(covers);
    }
    let mut hours = Vec::from_iter(by_day.iter().flat_map(BTreeMap::keys).copied());
    hours.sort_unstable();
    hours.dedup();
    let mut rows = Vec::new();
    for (day, covers) in forecast.days.iter().zip(by_day) {
        let mut row = vec![short_date(day.date)];
        if forecast
            .services
            .iter()
            .all(|service| service.date != day.date)
        {
            row.push("shut".to_owned());
        } else {
            row.extend([
                number(day.covers.likely, 0),
                range(day.covers),
                whole(day.booked),
            ]);
            row.extend(hours.iter().map(|hour| whole(covers.get(hour).copied())));
        }
        rows.push(row);
    }
    let header = ["Day", "Covers", "8 times in 10", "Booked"]
        .map(str::to_owned)
        .into_iter();
    let header = header.chain(hours.iter().map(|hour| format!("{:02}h", hour % 24)));
    TextTable::new(
        "Covers, and the guests who sit down in each hour",
        header,
        rows,
    )
    .without_empty_columns()
}

fn whole(figure: Option<f64>) -> String {
    figure.map(|figure| number(figure, 0)).unwrap_or_default()
}

fn label(service: &ComingService) -> String {
    format!("{} {}", short_date(service.date), service.meal.name())
}

/// It has no rows if it would only repeat the days.
pub(super) fn services(forecast: &Forecast) -> TextTable {
    let mut rows = Vec::new();
    for (service, plan) in forecast.services_and_plans() {
        let mut row = vec![
            label(service),
            number(service.covers().likely, 0),
            range(service.covers()),
        ];
        if let Some(PlannedService {
            planned, metrics, ..
        }) = plan
        {
            let rooms = planned
                .rooms_to_open
                .iter()
                .map(|room| forecast.tables_called(room));
            row.extend([
                whole_minutes(metrics[Metric::WaitP90].value),
                match percent(metrics.or_zero(Metric::UnservedShare)) {
                    share if forecast.week.as_ref().is_ok_and(|week| week.knows_losses) => share,
                    share => format!("{share}?"),
                },
                full_hours(service, &planned.full).join(", "),
                Vec::from_iter(rooms).join(", "),
            ]);
        }
        rows.push(row);
    }
    if forecast.week.is_err() && rows.len() <= forecast.days.len() {
        rows.clear();
    }
    let header = [
        "Service",
        "Covers",
        "8 times in 10",
        "9 in 10 sit within",
        "Parties lost",
        "Full",
        "Side rooms needed",
    ];
    TextTable::new("Each service", header, rows)
        .with_words_under(&["Full", "Side rooms needed"])
        .without_empty_columns()
}

pub(super) fn full_hours(service: &ComingService, slots: &[usize]) -> Vec<String> {
    let runs = slots.chunk_by(|slot, next| slot + 1 == *next);
    runs.map(|run| service.hours.range(span_of(run[0]..run[run.len() - 1] + 1)))
        .collect()
}

pub(super) fn rota(forecast: &Forecast) -> TextTable {
    let mut rows = Vec::new();
    for (service, plan) in forecast.services_and_plans() {
        let Some((plan, staffed)) =
            plan.and_then(|plan| Some((plan, plan.planned.staffed.as_ref()?)))
        else {
            continue;
        };
        let stints = staffed.rota.stints(forecast.told.stint);
        let mut alike = Vec::new();
        for same in stints.chunk_by(PartialEq::eq) {
            let times = only_if(same.len() > 1, format!(" x{}", same.len()));
            alike.push(service.hours.range(same[0]) + &times);
        }
        rows.push(vec![
            label(service),
            stints.len().to_string(),
            trimmed(staffed.rota.hours(), 1),
            whole(plan.usual.map(|usual| usual.servers)),
            whole(plan.usual.map(|usual| usual.hours)),
            whole(plan.seats_only(service)),
            alike.join(", "),
        ]);
    }
    let header = [
        "Service",
        "Servers",
        "Hours",
        "Usual servers",
        "Usual hours",
        "Covers it can seat",
        "Stints",
    ];
    TextTable::new("Servers", header, rows)
        .with_words_under(&["Stints"])
        .without_empty_columns()
}
