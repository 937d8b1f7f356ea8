//! The few things that an owner should hear first, as values that follow from the figures.

use std::collections::BTreeMap;

use serde::Serialize;

use super::change::Change;
use super::figures::Figures;
use super::figures::bookings::Bookings;
use super::figures::door::Waits;
use super::figures::fullness::MealFullness;
use super::figures::hours::HourFigures;
use super::figures::money::{OrderKind, SiteFigures};
use super::figures::sizes::SizeClass;
use super::figures::tables::{ShutTables, TableFigures};
use super::figures::trend::LastWeek;
use super::figures::week_hour::WeekHour;
use super::site::TableKind;
use crate::stats::ratio;

const MOST_FINDINGS: usize = 5;

/// Hours count from the start of the service day.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "figures", rename_all = "snake_case")]
pub(super) enum Finding {
    Change(Change),
    LastWeek(LastWeek),
    /// The sites that take the most and the least in a day.
    Sites {
        best: SiteFigures,
        worst: SiteFigures,
        /// Otherwise they are ranked by covers.
        #[serde(skip)]
        have_sales: bool,
    },
    OftenFull {
        #[serde(flatten)]
        meal: MealFullness,
        /// Those in which it is full at least half as often as in the fullest.
        #[serde(skip)]
        hours: Vec<usize>,
    },
    /// The meal that comes nearest to being full.
    SeldomFull(MealFullness),
    Door(Waits),
    Bookings(Bookings),
    Functions {
        /// Of all sales, or of all covers where there are no amounts.
        share: f64,
        /// The tables of the dining room that they take.
        rooms: Vec<ShutTables>,
    },
    EarningHours(EarningHours),
    EmptySeats {
        share: f64,
        /// The class of which the most parties have a larger table than they need.
        class: SizeClass,
    },
    BestTables {
        tables: Vec<TableFigures>,
        share_of_revenue: f64,
        share_of_seats: f64,
    },
    BusiestTimes {
        /// The hour of the week in which the most guests come, and how many.
        hour: WeekHour,
        arrivals: f64,
        /// The weekday with the most guests, from 0 for Monday, if it stands out, and its share of a week's.
        day: Option<i8>,
        day_share: f64,
    },
    PartySizes {
        commonest: u16,
        share_of_parties: f64,
        /// Of parties of [`LARGE`] or more.
        large_share_of_parties: f64,
        large_share_of_covers: f64,
    },
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct EarningHours {
    pub(super) best: WeekHour,
    pub(super) best_revpash: f64,
    /// The half of the hours of arrivals in which the smallest bills are opened, and their share of all.
    pub(super) quiet_hours: usize,
    pub(super) open_hours: usize,
    pub(super) quiet_share: f64,
    /// The hours of the day that are mostly among them, if those are most of them.
    #[serde(skip)]
    pub(super) quiet_times: Vec<usize>,
}

pub(super) const LARGE: u16 = 5;

/// From the most pressing.
pub(super) fn of(figures: &Figures, change: Option<&Change>) -> Vec<Finding> {
    let last_week = figures.trend.last_week.clone();
    let last_week = last_week.filter(|last| {
        last.against_four_before
            .or(last.against_a_year_ago)
            .is_some()
    });
    // Whoever looks each week wants to hear of the last, but an ordinary one is no headline.
    let (ordinary_week, unusual_week) = match last_week {
        Some(last) if last.is_ordinary() == Some(false) => (None, Some(Finding::LastWeek(last))),
        last => (last.map(Finding::LastWeek), None),
    };
    let has_a_week = figures.trend.whole_weeks().next().is_some();
    let candidates = [
        change.cloned().map(Finding::Change),
        unusual_week,
        sites(figures),
        fullness(figures),
        figures
            .door
            .as_ref()
            .map(|door| Finding::Door(door.all.clone())),
        figures.bookings.clone().map(Finding::Bookings),
        functions(figures),
        earning_hours(&figures.hours).filter(|_| has_a_week),
        empty_seats(figures),
        best_tables(figures),
        busiest_times(&figures.hours).filter(|_| has_a_week),
        party_sizes(figures),
    ];
    let room = MOST_FINDINGS - usize::from(ordinary_week.is_some());
    candidates
        .into_iter()
        .flatten()
        .take(room)
        .chain(ordinary_week)
        .collect()
}

fn sites(figures: &Figures) -> Option<Finding> {
    let mut sites = Vec::from_iter(
        figures
            .money
            .by_site
            .iter()
            .filter(|site| site.days > 0 && !site.name.is_empty()),
    );
    let have_sales = sites.iter().all(|site| site.revenue_a_day.is_some());
    let a_day = |site: &SiteFigures| {
        site.revenue_a_day
            .filter(|_| have_sales)
            .or(site.covers_a_day)
            .unwrap_or(0.0)
    };
    sites.sort_by(|a, b| a_day(a).total_cmp(&a_day(b)));
    let [worst, .., best] = sites[..] else {
        return None;
    };
    Some(Finding::Sites {
        best: best.clone(),
        worst: worst.clone(),
        have_sales,
    })
}

fn fullness(figures: &Figures) -> Option<Finding> {
    /// A meal is often full if so many of its services are, or of those on one weekday.
    const OFTEN: f64 = 0.1;
    const OFTEN_ON_A_WEEKDAY: f64 = 0.3;
    const FEWEST_SERVICES: usize = 5;
    let meals = figures
        .fullness
        .as_ref()?
        .by_meal
        .iter()
        .filter(|meal| meal.services >= FEWEST_SERVICES);
    let is_often_full = |meal: &&MealFullness| {
        meal.full.share >= OFTEN
            || meal
                .by_day
                .values()
                .any(|&share| share >= OFTEN_ON_A_WEEKDAY)
    };
    let Some(meal) = meals
        .clone()
        .filter(is_often_full)
        .max_by(|a, b| a.full_services().total_cmp(&b.full_services()))
    else {
        return meals
            .max_by(|a, b| a.busy_peak.total_cmp(&b.busy_peak))
            .cloned()
            .map(Finding::SeldomFull);
    };
    let most = meal
        .by_hour
        .values()
        .copied()
        .fold(f64::MIN_POSITIVE, f64::max);
    let hours = meal
        .by_hour
        .iter()
        .filter(|&(_, &share)| 2.0 * share >= most);
    Some(Finding::OftenFull {
        meal: meal.clone(),
        hours: hours.map(|(&hour, _)| hour).collect(),
    })
}

fn functions(figures: &Figures) -> Option<Finding> {
    const WORTH_TELLING: f64 = 0.05;
    let share = figures
        .money
        .share(figures.money.by_kind.get(&OrderKind::Function)?)?;
    let mut rooms = Vec::new();
    if let [room] = &figures.rooms[..] {
        let is_taken =
            |group: &&ShutTables| group.is_for_dining && group.function_share >= WORTH_TELLING;
        rooms.extend(room.shut.iter().filter(is_taken).cloned());
    }
    (share >= WORTH_TELLING).then_some(Finding::Functions { share, rooms })
}

/// An hour is quiet by the bills that are opened in it. By what is earned during it, every first hour would be.
fn earning_hours(hours: &[HourFigures]) -> Option<Finding> {
    const FEWEST_HOURS: usize = 6;
    /// Some half of the hours is always the quieter.
    const WORTH_TELLING: f64 = 0.3;
    let mut open = Vec::from_iter(
        hours
            .iter()
            .filter(|hour| hour.is_open && hour.revpash.is_some()),
    );
    let revpash = |hour: &HourFigures| hour.revpash.unwrap_or(0.0);
    let bills = |hour: &&HourFigures| hour.bills_opened.unwrap_or(0.0);
    open.sort_by(|a, b| bills(a).total_cmp(&bills(b)));
    let best = open
        .iter()
        .max_by(|a, b| revpash(a).total_cmp(&revpash(b)))
        .filter(|_| open.len() >= FEWEST_HOURS)?;
    let quiet_hours = open.len() / 2;
    let mut quiet_lead: BTreeMap<usize, i32> = BTreeMap::new();
    for (rank, hour) in open.iter().enumerate() {
        *quiet_lead.entry(hour.when.hour).or_default() += if rank < quiet_hours { 1 } else { -1 };
    }
    quiet_lead.retain(|_, lead| *lead > 0);
    let quiet = &open[..quiet_hours];
    if 2 * quiet
        .iter()
        .filter(|hour| quiet_lead.contains_key(&hour.when.hour))
        .count()
        <= quiet_hours
    {
        quiet_lead.clear();
    }
    let quiet_share = ratio(quiet.iter().map(bills).sum(), open.iter().map(bills).sum());
    Some(Finding::EarningHours(EarningHours {
        best: best.when,
        best_revpash: revpash(best),
        quiet_hours,
        open_hours: open.len(),
        quiet_share: quiet_share.filter(|&share| share <= WORTH_TELLING)?,
        quiet_times: quiet_lead.into_keys().collect(),
    }))
}

fn empty_seats(figures: &Figures) -> Option<Finding> {
    const WORTH_TELLING: f64 = 0.05;
    let too_large =
        |class: &SizeClass| class.share_of_parties * class.at_larger_tables.unwrap_or(0.0);
    let class = figures
        .sizes
        .classes
        .iter()
        .max_by(|a, b| too_large(a).total_cmp(&too_large(b)))?;
    let share = figures.sizes.empty_seats?;
    (too_large(class) >= WORTH_TELLING).then(|| Finding::EmptySeats {
        share,
        class: class.clone(),
    })
}

fn best_tables(figures: &Figures) -> Option<Finding> {
    const NAMED: usize = 3;
    /// Times their share of the seats.
    const WORTH_TELLING: f64 = 1.15;
    let [room] = &figures.rooms[..] else {
        return None;
    };
    let mut tables = room.tables.clone();
    tables.retain(|table| table.kind == TableKind::Dining);
    let revenue = |table: &TableFigures| table.revenue.unwrap_or(0.0);
    let seats = |table: &TableFigures| f64::from(table.seats.unwrap_or(0));
    tables.sort_by(|a, b| revenue(b).total_cmp(&revenue(a)));
    let best = tables.get(..NAMED).filter(|_| tables.len() > 2 * NAMED)?;
    let share = |figure: fn(&TableFigures) -> f64| {
        ratio(
            best.iter().map(figure).sum(),
            tables.iter().map(figure).sum(),
        )
    };
    let (share_of_revenue, share_of_seats) = (share(revenue)?, share(seats)?);
    (share_of_revenue >= WORTH_TELLING * share_of_seats).then(|| Finding::BestTables {
        tables: best.to_vec(),
        share_of_revenue,
        share_of_seats,
    })
}

fn busiest_times(hours: &[HourFigures]) -> Option<Finding> {
    /// Times the mean of the open days.
    const STANDS_OUT: f64 = 1.2;
    let busiest = hours
        .iter()
        .max_by(|a, b| a.arrivals.total_cmp(&b.arrivals))?;
    let mut by_day: BTreeMap<i8, f64> = BTreeMap::new();
    for hour in hours {
        *by_day.entry(hour.when.day).or_default() += hour.arrivals;
    }
    let (&day, &guests) = by_day.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
    let all: f64 = by_day.values().sum();
    let day_share = ratio(guests, all)?;
    let day = (day_share * by_day.len() as f64 >= STANDS_OUT).then_some(day);
    let at_that_hour = hours
        .iter()
        .filter(|hour| hour.when.hour == busiest.when.hour);
    let usual = at_that_hour.map(|hour| hour.arrivals).sum::<f64>() / by_day.len() as f64;
    (day.is_some() || busiest.arrivals >= STANDS_OUT * usual).then_some(Finding::BusiestTimes {
        hour: busiest.when,
        arrivals: busiest.arrivals,
        day,
        day_share,
    })
}

fn party_sizes(figures: &Figures) -> Option<Finding> {
    let (mut parties, mut covers, mut large_parties, mut large_covers) = (0.0, 0.0, 0.0, 0.0);
    for row in &figures.sizes.by_size {
        let guests = row.parties as f64 * f64::from(row.size);
        parties += row.parties as f64;
        covers += guests;
        if row.size >= LARGE {
            large_parties += row.parties as f64;
            large_covers += guests;
        }
    }
    let commonest = figures.sizes.by_size.iter().max_by_key(|row| row.parties)?;
    Some(Finding::PartySizes {
        commonest: commonest.size,
        share_of_parties: ratio(commonest.parties as f64, parties)?,
        large_share_of_parties: ratio(large_parties, parties)?,
        large_share_of_covers: ratio(large_covers, covers)?,
    })
}
