//! The details of a review. A table with no rows is left out, and so is a column with no figures.

use crate::history::review::findings::Finding;
use jiff::ToSpan;
use jiff::civil::Date;

use super::words::{self, amount, long_date, meals, minutes, or_unnamed, share};
use super::{change, findings};
use crate::history::evidence::day_part::DayPart;
use crate::history::review::Review;
use crate::history::review::figures::Figures;
use crate::history::review::figures::door::Door;
use crate::history::review::figures::fullness::{Frequency, Fullness, SIZES};
use crate::history::review::figures::money::{Money, OrderKind, Totals};
use crate::history::review::figures::sizes::Sizes;
use crate::history::review::figures::trend::Trend;
use crate::history::review::site::TableKind;
use crate::numerals::{counted, number};
use crate::show::page::{Page, TextTable};
use crate::show::words::{capitalised, listed, only_if};

/// The CSV and the JSON have all rows.
const MOST_ROWS: usize = 20;
const LAST_WEEKS: usize = 8;
const BEST_AND_WORST: usize = 5;
/// A size of party is listed if it is no larger, and so many had it.
const LARGEST_LISTED: u16 = 8;
const FEWEST_LISTED: usize = 5;

pub(super) fn add(mut page: Page, review: &Review) -> Page {
    let figures = &review.figures;
    if let Some(change) = &review.change {
        page = page.table(change::table(change));
    }
    page = page
        .table(sites(figures))
        .table(sections(&figures.money))
        .table(kinds(&figures.money))
        .table(weeks(&figures.trend))
        .say(unknown_weeks(&figures.trend))
        .say(far_out_days(figures));
    if let Some(fullness) = &figures.fullness {
        page = page
            .table(full(figures, fullness))
            .say(how_full_is_told(figures));
    }
    page = page
        .table(mix(&figures.sizes))
        .say(only_if(
            review.are_seats_judged(),
            "The seats of each table are judged from the parties that usually sit there.",
        ))
        .table(stays(&figures.sizes))
        .table(best_and_worst_tables(figures))
        .table(servers(figures));
    let has_told = |is_it: fn(&Finding) -> bool| review.findings.iter().any(is_it);
    if let Some(bookings) = &figures.bookings
        && !has_told(|finding| matches!(finding, Finding::Bookings(_)))
    {
        page = page.say(findings::bookings(bookings).join(" "));
    }
    if let Some(door) = &figures.door {
        if !has_told(|finding| matches!(finding, Finding::Door(_))) {
            page = page.say(findings::door(&door.all).join(" "));
        }
        page = page.table(quotes(door));
    }
    page
}

fn table(caption: &str, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> TextTable {
    TextTable::new(caption, header, rows).without_empty_columns()
}

fn cell<T>(figure: Option<T>, worded: impl Fn(T) -> String) -> String {
    figure.map(worded).unwrap_or_default()
}

fn count(count: impl TryInto<u32>) -> String {
    cell(count.try_into().ok(), |count| number(count.into(), 0))
}

fn money_row(name: &str, totals: &Totals, money: &Money) -> Vec<String> {
    let sales = cell(totals.revenue, |sales| number(sales, 0));
    vec![
        or_unnamed(name),
        count(totals.parties),
        count(totals.covers),
        sales,
        cell(money.share(totals), share),
    ]
}

fn sites(figures: &Figures) -> TextTable {
    let money = &figures.money;
    let mut rows = Vec::new();
    for (position, site) in money
        .by_site
        .iter()
        .enumerate()
        .filter(|_| money.by_site.len() > 1)
        .take(MOST_ROWS)
    {
        let full = figures
            .fullness
            .as_ref()
            .and_then(|fullness| fullness.by_site.get(&position));
        let mut row = money_row(&site.name, &site.totals, money);
        row.extend([
            count(site.days),
            cell(site.spend, amount),
            cell(site.stay_median, minutes),
            cell(full.copied(), share),
        ]);
        rows.push(row);
    }
    rows.extend(and_more(money.by_site.len()));
    table(
        "The sites",
        &[
            "Site",
            "Parties",
            "Covers",
            "Sales",
            "Share",
            "Days open",
            "A guest",
            "Median stay",
            "Full",
        ],
        rows,
    )
}

fn and_more(count: usize) -> Option<Vec<String>> {
    (count > MOST_ROWS).then(|| vec![format!("and {} more", count - MOST_ROWS)])
}

fn sections(money: &Money) -> TextTable {
    let sections = money
        .by_section
        .iter()
        .filter(|_| money.by_section.len() > 1)
        .take(MOST_ROWS);
    let rows = sections.map(|section| money_row(&section.name, &section.totals, money));
    let header = ["Section", "Parties", "Covers", "Sales", "Share"];
    table(
        "The sections",
        &header,
        rows.chain(and_more(money.by_section.len())),
    )
}

pub(super) fn kind_in_words(kind: OrderKind) -> &'static str {
    match kind {
        OrderKind::Party => "parties at tables",
        OrderKind::Function => "functions",
        OrderKind::NoGuests => "orders with no guest count",
        OrderKind::Brief => "orders that were open only briefly",
        OrderKind::NoTable => "orders with no table",
        OrderKind::MistypedCount => "orders with a mistyped guest count",
        OrderKind::EatenElsewhere => "take-out and delivery",
        OrderKind::Refund => "refunds",
        OrderKind::Absence => "parties that never sat",
        OrderKind::Unreadable => "rows that could not be read in full",
    }
}

fn kinds(money: &Money) -> TextTable {
    let row = |name: &str, totals: &Totals| {
        let sales = totals.revenue?;
        Some(vec![
            capitalised(name),
            count(totals.orders),
            number(sales, 0),
            cell(money.share(totals), share),
        ])
    };
    let rows = money
        .by_kind
        .iter()
        .filter_map(|(&kind, totals)| row(kind_in_words(kind), totals));
    table(
        "What the sales are made of",
        &["Sales from", "Orders", "Sales", "Share"],
        rows.chain(row("all that is not void", &money.total)),
    )
}

fn weeks(trend: &Trend) -> TextTable {
    let mut rows = Vec::new();
    let begun = trend
        .weeks
        .partition_point(|week| trend.to_come_from.is_none_or(|from| week.monday < from));
    for week in &trend.weeks[begun.saturating_sub(LAST_WEEKS)..begun] {
        rows.push(vec![
            week.monday.to_string(),
            count(week.parties),
            count(week.covers),
            cell(week.revenue, |sales| number(sales, 0)),
            if week.is_whole { "" } else { "only a part" }.to_owned(),
        ]);
    }
    table(
        "The last weeks",
        &["Week from", "Parties", "Covers", "Sales", ""],
        rows,
    )
    .with_words_under(&[""])
}

fn unknown_weeks(trend: &Trend) -> String {
    let mut sentences = Vec::new();
    let mut missing = Vec::new();
    for [week, next] in trend.weeks.array_windows() {
        let mondays = week.monday.series(1.week()).skip(1);
        missing.extend(mondays.take_while(|&monday| {
            monday < next.monday.min(trend.to_come_from.unwrap_or(Date::MAX))
        }));
    }
    if let Some(&first) = missing.first() {
        sentences.push(match missing.len() {
            1 => format!(
                "The files have nothing for the week from {}.",
                long_date(first)
            ),
            weeks => format!(
                "The files have nothing for {weeks} weeks, the first from {}.",
                long_date(first)
            ),
        });
    }
    let unpriced = trend
        .weeks
        .iter()
        .filter(|week| week.whole_revenue().is_none())
        .count();
    if unpriced > 0 && trend.weeks.iter().any(|week| week.revenue.is_some()) {
        sentences.push(format!(
            "Some days of {} have no amounts, so the sales fall short of the truth. The means leave them out.",
            counted(unpriced, "week")
        ));
    }
    sentences.extend(trend.to_come_from.map(|from| {
        format!("The days from {} have only the bookings made so far. They count in the totals, and in no mean.", long_date(from))
    }));
    sentences.join(" ")
}

fn far_out_days(figures: &Figures) -> String {
    const MOST_LISTED: usize = 8;
    let all = &figures.trend.far_out;
    let mut days = Vec::new();
    for day in &all[all.len().saturating_sub(MOST_LISTED)..] {
        let site = only_if(
            figures.sites.len() > 1,
            format!(" at {}", or_unnamed(&day.site)),
        );
        days.push(format!(
            "{}{site} ({} against {})",
            day.date.strftime("%a %-d %B %Y"),
            count(day.covers),
            count(day.usual)
        ));
    }
    match all.len() {
        0 => String::new(),
        1..=MOST_LISTED => format!(
            "Covers were far beyond their weekday's usual swings on {}.",
            listed(&days)
        ),
        count => format!(
            "On {count} days covers were far beyond their weekday's usual swings. The last were {}.",
            listed(&days)
        ),
    }
}

/// Such as `Quay: lunches`, where there are several sites.
fn meal_label(figures: &Figures, site: usize, meal: DayPart) -> String {
    match &figures.sites[..] {
        [_] => capitalised(meals(meal)),
        names => format!("{}: {}", or_unnamed(&names[site]), meals(meal)),
    }
}

fn full(figures: &Figures, fullness: &Fullness) -> TextTable {
    let often = |frequency: Frequency| share(frequency.share);
    let mut rows = Vec::new();
    for meal in fullness.by_meal.iter().take(MOST_ROWS) {
        let mut row = vec![
            meal_label(figures, meal.site, meal.meal),
            count(meal.services),
            often(meal.full),
            cell(meal.full.minutes, minutes),
        ];
        row.extend(meal.no_table.iter().map(|short| often(short.frequency)));
        rows.push(row);
    }
    rows.extend(and_more(fullness.by_meal.len()));
    let sizes = SIZES.map(|size| format!("No {size}-top"));
    let mut header = vec!["", "Services", "Full", "Full for"];
    header.extend(sizes.iter().map(String::as_str));
    table("How often the dining room was full", &header, rows)
}

fn how_full_is_told(figures: &Figures) -> String {
    let mut text = "Full means that at some time 9 in 10 open tables were taken or just left. \
        \"No 4-top\" is a time with no free table that seats four, without pushing any together."
        .to_owned();
    let [room] = &figures.rooms[..] else {
        return text;
    };
    if let Some(reset) = room.reset {
        text += &format!(" At busy times {}.", reset.in_words());
    }
    let mut shut = Vec::new();
    for group in &room.shut {
        shut.push(format!(
            "{} {}",
            words::group(group),
            words::how_often(group.share, group.meal)
        ));
    }
    if !shut.is_empty() {
        text += &format!(
            " These went unused together, for a function or not, and count as shut then: {}.",
            shut.join("; ")
        );
    }
    text
}

fn mix(sizes: &Sizes) -> TextTable {
    let mut rows = Vec::new();
    for class in &sizes.classes {
        rows.push(vec![
            words::sizes(class),
            share(class.share_of_parties),
            format!("{} ({})", share(class.share_of_tables), class.tables),
            cell(class.at_larger_tables.filter(|_| class.to.is_some()), share),
            cell(class.empty_seats, share),
        ]);
    }
    let header = [
        "Size",
        "Parties",
        "Tables",
        "Had a larger table",
        "Empty seats when taken",
    ];
    table("Parties against tables, in the dining room", &header, rows)
}

fn stays(sizes: &Sizes) -> TextTable {
    let mut rows = Vec::new();
    for meal in &sizes.by_meal {
        let listed = meal
            .by_size
            .iter()
            .filter(|row| row.size <= LARGEST_LISTED && row.parties >= FEWEST_LISTED);
        for row in listed.filter(|row| row.stay_median.or(row.spend).is_some()) {
            rows.push(vec![
                format!("{} for {}", capitalised(meal.meal.name()), row.size),
                count(row.parties),
                cell(row.stay_median, minutes),
                cell(row.stay_p80, minutes),
                cell(row.spend, |spend| number(spend, 2)),
            ]);
        }
    }
    let header = [
        "",
        "Parties",
        "Half leave within",
        "8 in 10 within",
        "Spend a guest",
    ];
    table("Stays and spend, in the dining room", &header, rows)
}

fn best_and_worst_tables(figures: &Figures) -> TextTable {
    let [room] = &figures.rooms[..] else {
        return TextTable::default();
    };
    let mut tables = Vec::from_iter(
        room.tables
            .iter()
            .filter(|table| table.kind == TableKind::Dining),
    );
    tables.sort_by(|a, b| b.takings().total_cmp(&a.takings()));
    let mut rows = Vec::new();
    for table in tables {
        rows.push(vec![
            table.table.clone(),
            cell(table.seats, count),
            cell(table.open_share, share),
            count(table.parties),
            number(table.covers, 0),
            cell(table.revenue, amount),
            cell(table.revenue_a_seat(), amount),
        ]);
    }
    if rows.len() > 2 * BEST_AND_WORST + 1 {
        let middle = BEST_AND_WORST..rows.len() - BEST_AND_WORST;
        let left_out = vec![format!("{} more", middle.len())];
        rows.splice(middle, [left_out]);
    }
    let header = [
        "Table",
        "Seats",
        "Services open",
        "Parties",
        "Covers",
        "Revenue",
        "For each seat",
    ];
    table(
        "The tables of the dining room over all these dates, from the best",
        &header,
        rows,
    )
}

fn servers(figures: &Figures) -> TextTable {
    let mut rows = Vec::new();
    for meal in figures.servers.iter().take(MOST_ROWS) {
        rows.push(vec![
            meal_label(figures, meal.site, meal.meal),
            count(meal.servers),
            format!("{} to {}", meal.servers_low, meal.servers_high),
            count(meal.parties_at_once),
            count(meal.parties_at_once_p90),
        ]);
    }
    rows.extend(and_more(figures.servers.len()));
    let header = [
        "Dining room",
        "Servers",
        "Usual range",
        "Parties each at once",
        "When busy",
    ];
    table("Servers in the dining room", &header, rows)
}

fn quotes(door: &Door) -> TextTable {
    let mut rows = Vec::new();
    for band in &door.by_quote {
        rows.push(vec![
            match band.up_to {
                Some(most) => format!("{} to {}", band.over + 1.0, minutes(most)),
                None => format!("Over {}", minutes(band.over)),
            },
            count(band.waits.parties),
            cell(band.waits.wait_median, minutes),
            cell(band.waits.within_quote_share, share),
            cell(band.waits.walked_away_share, share),
        ]);
    }
    table(
        "Quotes against waits",
        &[
            "Quoted",
            "Parties",
            "Median wait",
            "Sat within it",
            "Walked away",
        ],
        rows,
    )
}
