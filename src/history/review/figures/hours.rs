//! How the room was used in each hour of the week. An hour's figures are means over the dates on which the site was
//! open on that weekday, and those of several sites are added up.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::servers;
use super::week_hour::{HOURS_A_DAY, WeekHour, hour_of, hour_span, hours_in};
use crate::history::review::site::{PastService, Site, TableKind};
use crate::stats::ratio;
use crate::time::{Millis, Span};

const MOST_OF_AN_HOUR: Millis = Millis::minutes(45);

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
    /// The bills of the parties that came in it.
    pub(crate) bills_opened: Option<f64>,
    /// The mean at work in the dining room.
    pub(crate) servers: Option<f64>,
    /// Whether a shift takes arrivals in nearly all of it.
    #[serde(skip)]
    pub(crate) is_open: bool,
}

/// What is counted in an hour. The guests and the revenue are only of the seats that are known, but for `all_guests`.
#[derive(Clone, Copy, Debug, Default)]
struct HourTally {
    arrivals: f64,
    all_guests: f64,
    guests: f64,
    tables: f64,
    open_seats: f64,
    open_tables: f64,
    servers: f64,
    revenue: f64,
    bills_opened: f64,
    /// The open seats of the dates that have amounts.
    earning_seats: f64,
}

impl HourTally {
    fn add_takings(&mut self, other: &Self, weight: f64) {
        self.revenue += weight * other.revenue;
        self.bills_opened += weight * other.bills_opened;
        self.earning_seats += weight * other.earning_seats;
    }

    fn add_use(&mut self, other: &Self, weight: f64) {
        self.arrivals += weight * other.arrivals;
        self.all_guests += weight * other.all_guests;
        self.guests += weight * other.guests;
        self.tables += weight * other.tables;
        self.open_seats += weight * other.open_seats;
        self.open_tables += weight * other.open_tables;
        self.servers += weight * other.servers;
    }
}

type DayTally = [HourTally; HOURS_A_DAY];

/// From Monday morning on. An hour in which nobody sat is left out, unless a shift was open in it.
pub(super) fn of(sites: &[Site], has_sales: bool) -> Vec<HourFigures> {
    let mut means: BTreeMap<WeekHour, (HourTally, bool)> = BTreeMap::new();
    for site in sites {
        for (when, sum) in sums_of(site) {
            let (mean, is_open) = means.entry(when).or_default();
            if sum.is_open || sum.tally.arrivals + sum.tally.all_guests > 0.0 {
                mean.add_use(&sum.tally, 1.0 / sum.dates);
                mean.add_takings(&sum.tally, 1.0 / sum.dates_with_amounts.max(1.0));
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
                revpash: ratio(mean.revenue, mean.earning_seats).filter(|_| has_sales),
                revenue: (has_sales && mean.earning_seats > 0.0).then_some(mean.revenue),
                bills_opened: has_sales.then_some(mean.bills_opened),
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
    dates_with_amounts: f64,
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
        let has_amounts = f64::from(site.days.totals[&date].has_amounts());
        for (hour, tally) in day.iter().enumerate() {
            let sum = sums.entry(WeekHour::new(date.weekday(), hour)).or_default();
            sum.dates += 1.0;
            sum.dates_with_amounts += has_amounts;
            let middle = hour_span(hour).start + Millis::minutes(30);
            let shift = site.services.nearest_shift(date.weekday(), middle);
            if let Some(service) = shift.and_then(|shift| services.get(&(date, shift))) {
                let span = site.shift_of(service).span;
                let common = span.common(hour_span(hour));
                sum.is_open =
                    common.is_some_and(|common| common.end - common.start >= MOST_OF_AN_HOUR);
                for part in [tally, &available_in(site, service)] {
                    sum.tally.add_use(part, 1.0);
                    sum.tally.add_takings(part, has_amounts);
                }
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
            available.earning_seats += f64::from(table.seats);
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
    for visit in &site.parties {
        let day = days.entry(visit.date.unwrap_or_default()).or_default();
        day[hour_of(visit.time)].arrivals += f64::from(visit.size);
        day[hour_of(visit.time)].bills_opened += visit.spend.unwrap_or(0.0);
        let Some(span) = site.stays.as_ref().map(|stays| stays.span(visit)) else {
            continue;
        };
        let bill_an_hour = visit.spend.unwrap_or(0.0) * 60.0 / span.length().as_minutes();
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
    for visit in site.further_orders_at_tables() {
        if let Some(day) = visit.date.and_then(|date| days.get_mut(&date))
            && site.stays.is_some()
            && site.room.names_tables
            && site.room.holds(visit)
        {
            let hour = &mut day[hour_of(visit.time)];
            hour.revenue += visit.spend.unwrap_or(0.0);
            hour.bills_opened += visit.spend.unwrap_or(0.0);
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
