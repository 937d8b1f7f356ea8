//! How the room was used in each hour of the week. An hour's figures are means over the dates on which the site was
//! open on that weekday, and those of several sites are added up.

use std::collections::BTreeMap;

use jiff::civil::{Date, Weekday};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{ratio, servers};
use crate::history::review::site::{PastService, Site, TableKind};
use crate::read::{Reason, WHOLE_DAY};
use crate::time::{Millis, Span, short_day_name};

const HOURS_A_DAY: usize = 24;

/// An hour of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WeekHour {
    /// From 0 for Monday.
    pub(crate) day: i8,
    /// From the start of the service day, so that midnight comes after the evening.
    pub(crate) hour: usize,
}

impl WeekHour {
    pub(super) fn new(day: Weekday, hour: usize) -> Self {
        Self {
            day: day.to_monday_zero_offset(),
            hour,
        }
    }

    pub(crate) fn weekday(self) -> Weekday {
        Weekday::Monday.wrapping_add(self.day)
    }
}

/// The hour on the clock, of one that counts from the start of the service day.
pub(crate) fn clock_hour(hour: usize) -> usize {
    (hour + (WHOLE_DAY.opens.0 / Millis::HOUR.0) as usize) % HOURS_A_DAY
}

impl Serialize for WeekHour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("day", short_day_name(self.weekday()))?;
        keys.serialize_entry("hour", &clock_hour(self.hour))?;
        keys.end()
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct HourFigures {
    #[serde(flatten)]
    pub(crate) when: WeekHour,
    /// The guests who came in it.
    pub(crate) arrivals: f64,
    /// The mean at tables.
    pub(crate) guests: Option<f64>,
    pub(crate) seat_occupancy: Option<f64>,
    pub(crate) table_occupancy: Option<f64>,
    /// Revenue for each seat that was available.
    pub(crate) revpash: Option<f64>,
    /// At tables, with each bill spread over its stay.
    pub(crate) revenue: Option<f64>,
    /// The mean at work in the dining room.
    pub(crate) servers: Option<f64>,
    /// Whether a shift takes arrivals in the middle of it.
    #[serde(skip)]
    pub(crate) is_open: bool,
}

/// What is counted in an hour. The guests and the revenue are only of the seats that are known, but for `all_guests`.
#[derive(Clone, Copy, Debug, Default)]
struct HourTally {
    arrivals: f64,
    all_guests: f64,
    guests: f64,
    revenue: f64,
    tables: f64,
    open_seats: f64,
    open_tables: f64,
    servers: f64,
}

impl HourTally {
    fn add(&mut self, other: &Self, weight: f64) {
        self.arrivals += weight * other.arrivals;
        self.all_guests += weight * other.all_guests;
        self.guests += weight * other.guests;
        self.revenue += weight * other.revenue;
        self.tables += weight * other.tables;
        self.open_seats += weight * other.open_seats;
        self.open_tables += weight * other.open_tables;
        self.servers += weight * other.servers;
    }
}

type DayTally = [HourTally; HOURS_A_DAY];

pub(super) fn hour_span(hour: usize) -> Span {
    let start = Millis(hour as i64 * Millis::HOUR.0);
    Span::new(start, start + Millis::HOUR)
}

fn hour_of(time: Millis) -> usize {
    ((time.0.max(0) / Millis::HOUR.0) as usize).min(HOURS_A_DAY - 1)
}

/// Each hour that `span` reaches into, with the share of it that it takes.
pub(super) fn hours_in(span: Span) -> impl Iterator<Item = (usize, f64)> {
    (hour_of(span.start)..=hour_of(span.end)).filter_map(move |hour| {
        let common = span.common(hour_span(hour))?;
        Some((hour, (common.end - common.start).as_minutes() / 60.0))
    })
}

/// From Monday morning on. An hour in which nobody sat is left out, unless a shift was open in it.
pub(super) fn of(sites: &[Site], has_sales: bool) -> Vec<HourFigures> {
    let mut means: BTreeMap<WeekHour, (HourTally, bool)> = BTreeMap::new();
    for site in sites {
        for (when, sum) in sums_of(site) {
            let (mean, is_open) = means.entry(when).or_default();
            if sum.is_open || sum.tally.arrivals + sum.tally.all_guests > 0.0 {
                mean.add(&sum.tally, 1.0 / sum.dates);
                *is_open |= sum.is_open;
            }
        }
    }
    let has_stays = sites.iter().any(|site| site.stays.is_some());
    let has_servers = means.values().any(|(mean, _)| mean.servers > 0.0);
    let mut hours = Vec::new();
    for (when, (mean, is_open)) in means {
        if is_open || mean.arrivals + mean.all_guests > 0.0 {
            hours.push(HourFigures {
                when,
                arrivals: mean.arrivals,
                guests: has_stays.then_some(mean.all_guests),
                seat_occupancy: ratio(mean.guests, mean.open_seats),
                table_occupancy: ratio(mean.tables, mean.open_tables),
                revpash: ratio(mean.revenue, mean.open_seats).filter(|_| has_sales),
                revenue: (has_sales && mean.open_seats > 0.0).then_some(mean.revenue),
                servers: has_servers.then_some(mean.servers),
                is_open,
            });
        }
    }
    hours
}

#[derive(Default)]
struct HourSum {
    tally: HourTally,
    dates: f64,
    is_open: bool,
}

fn sums_of(site: &Site) -> BTreeMap<WeekHour, HourSum> {
    let days = tally_days(site);
    let services = BTreeMap::from_iter(
        site.services
            .past
            .iter()
            .map(|service| ((service.date, service.shift), service)),
    );
    let mut sums: BTreeMap<WeekHour, HourSum> = BTreeMap::new();
    for (&date, day) in days
        .iter()
        .filter(|(date, _)| site.days.open.contains(date))
    {
        for (hour, tally) in day.iter().enumerate() {
            let sum = sums.entry(WeekHour::new(date.weekday(), hour)).or_default();
            sum.dates += 1.0;
            let middle = hour_span(hour).start + Millis::minutes(30);
            let shift = site.services.nearest_shift(date.weekday(), middle);
            if let Some(service) = shift.and_then(|shift| services.get(&(date, shift))) {
                let span = site.shift_of(service).span;
                sum.is_open = (span.start..span.end).contains(&middle);
                sum.tally.add(tally, 1.0);
                sum.tally.add(&available_in(site, service), 1.0);
            } else {
                // No seat was on offer, so these guests fill none.
                sum.tally.arrivals += tally.arrivals;
                sum.tally.all_guests += tally.all_guests;
            }
        }
    }
    sums
}

fn available_in(site: &Site, service: &PastService) -> HourTally {
    let mut available = HourTally::default();
    if site.stays.is_some() && site.room.has_seats() {
        for (table, _) in site
            .room
            .tables
            .iter()
            .zip(&service.is_open)
            .filter(|(_, is_open)| **is_open)
        {
            available.open_seats += f64::from(table.seats);
            available.open_tables +=
                f64::from(site.room.names_tables && table.kind != TableKind::Counter);
        }
    }
    available
}

fn tally_days(site: &Site) -> BTreeMap<Date, DayTally> {
    let mut days: BTreeMap<Date, DayTally> = BTreeMap::new();
    // When each table was last left. Two parties that overlap at one do not make it count twice.
    let mut left_at = vec![(None, Millis::ZERO); site.room.tables.len()];
    for visit in &site.meals {
        let day = days.entry(visit.date.unwrap_or_default()).or_default();
        day[hour_of(visit.time)].arrivals += f64::from(visit.size);
        let Some(span) = site.stays.as_ref().map(|stays| stays.span(visit)) else {
            continue;
        };
        let bill_an_hour = visit.spend.unwrap_or(0.0) * 60.0 / (span.end - span.start).as_minutes();
        for (hour, share) in hours_in(span) {
            day[hour].all_guests += share * f64::from(visit.size);
            if site.room.has_seats() && site.room.holds(visit) {
                day[hour].guests += share * f64::from(visit.size);
                day[hour].revenue += share * bill_an_hour;
            }
        }
        for &table in site.room.tables_of(visit) {
            if matches!(
                site.room.tables[table].kind,
                TableKind::Dining | TableKind::Elsewhere
            ) {
                let (_, start) = left_at[table].max((visit.date, span.start));
                left_at[table] = left_at[table].max((visit.date, span.end));
                for (hour, share) in hours_in(Span::new(start, span.end)) {
                    day[hour].tables += share;
                }
            }
        }
    }
    for order in site
        .other_orders
        .iter()
        .filter(|order| is_at_a_table(&order.reason))
    {
        let visit = &order.visit;
        if let Some(day) = visit.date.and_then(|date| days.get_mut(&date))
            && site.stays.is_some()
            && site.room.names_tables
            && site.room.holds(visit)
        {
            day[hour_of(visit.time)].revenue += visit.spend.unwrap_or(0.0);
        }
    }
    for service in &site.services.past {
        let day = days.entry(service.date).or_default();
        for stint in servers::stints(site, service) {
            for (hour, share) in hours_in(stint.span) {
                day[hour].servers += share;
            }
        }
    }
    days
}

/// Whether an order that is no party was still served at its table.
pub(super) fn is_at_a_table(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::NoGuests | Reason::SecondOrder(_) | Reason::MistypedCount(_)
    )
}
