//! Each finding as a sentence, with its smaller print.

use super::words::{
    self, amount, days_called, hours, how_often, in_minutes, long_date, share, up_or_down,
};
use crate::history::review::Review;
use crate::history::review::figures::bookings::{Bookings, LATE};
use crate::history::review::figures::door::Waits;
use crate::history::review::figures::fullness::MealFullness;
use crate::history::review::figures::money::SiteFigures;
use crate::history::review::figures::tables::ShutTables;
use crate::history::review::figures::trend::{Difference, LastWeek};
use crate::history::review::findings::{EarningHours, Finding, LARGE};
use crate::numerals::{counted, number};
use crate::show::page::Entry;
use crate::show::words::{capitalised, listed, only_if, percent, spelled, tables_named, trimmed};

/// The first of some sentences, with the others as its smaller print.
pub(super) fn entry(sentences: impl IntoIterator<Item = String>) -> Entry {
    let mut sentences = sentences.into_iter();
    Entry {
        sentence: sentences.next().unwrap_or_default(),
        detail: Vec::from_iter(sentences).join(" "),
    }
}

impl Review {
    pub(super) fn entry(&self, finding: &Finding) -> Entry {
        entry(match finding {
            Finding::Change(change) => super::change::sentences(change),
            Finding::LastWeek(last) => last_week(last),
            Finding::Sites {
                best,
                worst,
                have_sales,
            } => sites(best, worst, *have_sales),
            Finding::OftenFull { meal, hours } => self.often_full(meal, hours),
            Finding::SeldomFull(meal) => self.seldom_full(meal),
            Finding::Door(waits) => door(waits),
            Finding::Bookings(all) => bookings(all),
            Finding::Functions { share, rooms } => self.functions(*share, rooms),
            Finding::EarningHours(earning) => earning_hours(earning),
            Finding::EmptySeats {
                share: empty,
                class,
            } => {
                let mut sentences = vec![
                    format!(
                        "While a table was taken, about {} of its seats stood empty.",
                        share(*empty)
                    ),
                    format!(
                        "Parties of {} are {} of all, and {} of tables are their size. Of these parties, {} had a larger table.",
                        words::sizes(class),
                        share(class.share_of_parties),
                        share(class.share_of_tables),
                        share(class.at_larger_tables.unwrap_or(0.0))
                    ),
                ];
                sentences.extend(
                    self.are_seats_judged().then(|| {
                        "The seats are judged from the parties that sit there.".to_owned()
                    }),
                );
                sentences
            }
            Finding::BestTables {
                tables,
                share_of_revenue,
                share_of_seats,
            } => vec![
                format!(
                    "{} earn the most.",
                    capitalised(&tables_named(&Vec::from_iter(
                        tables.iter().map(|table| table.table.clone())
                    )))
                ),
                format!(
                    "They bring {} of the dining room's revenue, with {} of its seats.",
                    share(*share_of_revenue),
                    share(*share_of_seats)
                ),
            ],
            Finding::BusiestTimes {
                hour,
                arrivals,
                day,
                day_share,
            } => {
                let of_day = day.map(|day| {
                    format!(
                        "{} are busiest, with {} of a week's guests.",
                        days_called(day),
                        share(*day_share)
                    )
                });
                let of_hour = format!(
                    "The most guests come on {} {}: {} on average.",
                    days_called(hour.day),
                    hours(&[hour.hour]),
                    number(*arrivals, 0)
                );
                of_day.into_iter().chain([of_hour]).collect()
            }
            Finding::PartySizes {
                commonest,
                share_of_parties,
                large_share_of_parties,
                large_share_of_covers,
            } => {
                let mut sentences = vec![format!(
                    "Parties of {} are the commonest, at {}.",
                    spelled((*commonest).into()),
                    share(*share_of_parties)
                )];
                if *large_share_of_parties > 0.0 {
                    sentences.push(format!(
                        "Parties of {} or more are {} of all, and bring {} of the guests.",
                        spelled(LARGE.into()),
                        share(*large_share_of_parties),
                        share(*large_share_of_covers)
                    ));
                }
                sentences
            }
        })
    }

    pub(super) fn are_seats_judged(&self) -> bool {
        self.figures.rooms.iter().any(|room| room.plan.is_none())
    }

    /// Such as `the dining room at Quay`, where there are several sites.
    fn dining_room(&self, site: usize) -> String {
        match &self.figures.sites[..] {
            [_] => "the dining room".to_owned(),
            names => format!("the dining room at {}", words::or_unnamed(&names[site])),
        }
    }

    fn often_full(&self, meal: &MealFullness, likeliest: &[usize]) -> Vec<String> {
        // A smaller gap between two weekdays may be chance.
        let worth_telling =
            (1.8 * (meal.by_day.len() as f64 / meal.services as f64).sqrt()).max(0.3);
        let when = match likeliest {
            [] => String::new(),
            _ => format!(", mostly {}", hours(likeliest)),
        };
        let mut sentences = vec![format!(
            "{} was full {}{when}.",
            capitalised(&self.dining_room(meal.site)),
            how_often(meal.full.share, meal.meal)
        )];
        sentences.extend(meal.full.minutes.map(|minutes| {
            format!(
                "That is, 9 in 10 open tables were taken or just left, for {} on average.",
                in_minutes(minutes)
            )
        }));
        let mut days = Vec::from_iter(&meal.by_day);
        days.sort_by(|a, b| a.1.total_cmp(b.1));
        if let [(least, least_share), .., (most, most_share)] = days[..]
            && most_share - least_share >= worth_telling
        {
            sentences.push(format!(
                "It was so on {} of {} and {} of {}.",
                share(*most_share),
                days_called(*most),
                share(*least_share),
                days_called(*least)
            ));
        }
        sentences.extend(no_table(meal));
        sentences
    }

    fn seldom_full(&self, nearest: &MealFullness) -> Vec<String> {
        let full = self
            .figures
            .fullness
            .as_ref()
            .map_or(0.0, |fullness| fullness.share);
        let rarity = if full == 0.0 { "never" } else { "seldom" };
        let mut sentences = vec![match self.figures.sites.len() {
            1 => format!("The dining room was {rarity} full."),
            _ => format!("The dining rooms were {rarity} full."),
        }];
        let mut rooms = self.figures.rooms.iter();
        let counts_a_reset = rooms.any(|room| room.site == nearest.site && room.reset.is_some());
        let or_just_left = only_if(counts_a_reset, " or just left");
        sentences.push(format!(
            "{}, {} never had more than {} of its open tables taken{or_just_left} at once.",
            capitalised(&how_often(0.9, nearest.meal)),
            self.dining_room(nearest.site),
            percent(nearest.busy_peak)
        ));
        sentences.extend(no_table(nearest));
        sentences
    }

    fn functions(&self, of_all: f64, rooms: &[ShutTables]) -> Vec<String> {
        let what = if self.sales().is_some() {
            "sales"
        } else {
            "covers"
        };
        let mut sentences = vec![format!("Functions brought {} of {what}.", share(of_all))];
        let mut taken = Vec::new();
        for room in rooms {
            taken.push(format!(
                "{} {}",
                words::group(room),
                how_often(room.function_share, room.meal)
            ));
        }
        if !taken.is_empty() {
            sentences.push(format!(
                "For them, the dining room gave up {}.",
                taken.join(", and ")
            ));
        }
        sentences
    }
}

fn earning_hours(earning: &EarningHours) -> Vec<String> {
    let mut sentences = vec![format!(
        "You seat guests for {} whole hours a week. The quietest {} bring {} of what all of them earn.",
        earning.open_hours,
        earning.quiet_hours,
        share(earning.quiet_share)
    )];
    if !earning.quiet_times.is_empty() {
        sentences.push(format!(
            "Most of the quiet ones are {}.",
            hours(&earning.quiet_times)
        ));
    }
    sentences.push(format!(
        "A seat earns most on {} {}: {} in that hour.",
        days_called(earning.best.day),
        hours(&[earning.best.hour]),
        amount(earning.best_revpash)
    ));
    sentences
}

/// Of the smallest party that often would have.
fn no_table(meal: &MealFullness) -> Option<String> {
    const OFTEN: f64 = 0.25;
    let short = meal
        .no_table
        .iter()
        .find(|short| short.frequency.share >= OFTEN)?;
    Some(format!(
        "{} there was a time with no free table for {}.",
        capitalised(&how_often(short.frequency.share, meal.meal)),
        spelled(short.size.into())
    ))
}

fn moves(difference: Difference) -> String {
    let covers = format!("covers were {}", up_or_down(difference.covers));
    match difference.revenue {
        Some(revenue) => format!("{covers} and sales {}", up_or_down(revenue)),
        None => covers,
    }
}

fn last_week(last: &LastWeek) -> Vec<String> {
    let mut against = Vec::new();
    if let Some(own) = last.against_four_before {
        let verdict = only_if(
            last.is_ordinary() == Some(true) && percent(own.covers.abs()) != "0%",
            ", which is an ordinary swing",
        );
        against.push(format!(
            "{} on the average of the four weeks before{verdict}",
            moves(own)
        ));
    }
    against.extend(
        last.against_a_year_ago
            .map(|own| format!("{} on a year before", moves(own))),
    );
    let mut sentences = vec![format!(
        "In the week from {}, {}.",
        long_date(last.week.monday),
        against.join("; ")
    )];
    let sales = last
        .week
        .revenue
        .map(|sales| format!(" and sales of {}", amount(sales)));
    sentences.push(format!(
        "That last whole week had {}{}.",
        counted(last.week.covers, "cover"),
        sales.unwrap_or_default()
    ));
    let usual = last.against_four_before.or(last.against_a_year_ago);
    if let Some(usual) = usual.filter(|usual| (usual.days - last.week.days as f64).abs() > 0.5) {
        sentences.push(format!(
            "It has {} of trade, against {}.",
            counted(last.week.days, "day"),
            trimmed(usual.days, 1)
        ));
    }
    sentences.extend(last.share_as_far.map(|as_far| match as_far {
        0.0 => "No earlier week's covers swung so far.".to_owned(),
        _ => format!(
            "Covers swung at least as far in {} of earlier weeks.",
            share(as_far)
        ),
    }));
    sentences
}

fn sites(best: &SiteFigures, worst: &SiteFigures, have_sales: bool) -> Vec<String> {
    let [top, bottom] = [best, worst].map(|site| &site.name);
    let [more, fewer] = [best, worst].map(|site| number(site.covers_a_day.unwrap_or(0.0), 0));
    let [Some(most), Some(least)] =
        [best, worst].map(|site| site.revenue_a_day.filter(|_| have_sales).map(amount))
    else {
        return vec![format!(
            "{top} has the most covers, {more} a day, and {bottom} the fewest, {fewer}."
        )];
    };
    let mut sentences = vec![
        format!("{top} takes the most, {most} a day, and {bottom} the least, {least}."),
        format!("They have {more} and {fewer} covers a day."),
    ];
    if let Some((own, other)) = best.spend.zip(worst.spend) {
        sentences.push(format!(
            "A guest spends {} at {top} and {} at {bottom}.",
            amount(own),
            amount(other)
        ));
    }
    sentences
}

pub(super) fn door(waits: &Waits) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(left) = waits.walked_away_share {
        let after = waits
            .walked_away_after
            .map(|wait| format!(", typically after {}", in_minutes(wait)));
        sentences.push(format!(
            "{} of walk-ins left without a table{}: {} in all.",
            capitalised(&share(left)),
            after.unwrap_or_default(),
            counted(waits.walked_away_covers, "guest")
        ));
    }
    match waits.wait_median.zip(waits.wait_p90) {
        Some((..0.5, ..0.5)) => {
            sentences.push("Of the walk-ins who sat, 9 in 10 did so at once.".to_owned())
        }
        Some((median, long)) => {
            let half = if median < 0.5 {
                "at once".to_owned()
            } else {
                format!("within {}", in_minutes(median))
            };
            sentences.push(format!(
                "Of the walk-ins who sat, half did so {half}, and 9 in 10 within {}.",
                in_minutes(long)
            ));
        }
        None => {}
    }
    sentences.extend(waits.within_quote_share.map(|kept| {
        format!(
            "Of those who were quoted a wait and stayed, {} sat within it.",
            share(kept)
        )
    }));
    sentences
}

pub(super) fn bookings(bookings: &Bookings) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((no_shows, covers)) = bookings.no_show_share.zip(bookings.no_show_covers) {
        sentences.push(format!(
            "Of the bookings that were not cancelled, {} did not come: {} in all.",
            share(no_shows),
            counted(covers, "guest")
        ));
    }
    if let Some(lead) = &bookings.lead {
        let ahead = |days: i64| match days {
            0 => "on the day".to_owned(),
            _ => format!("at most {} ahead", counted(days, "day")),
        };
        sentences.push(format!(
            "Half of the bookings were made {}, and 8 in 10 {}.",
            ahead(lead.median),
            ahead(lead.p80)
        ));
        sentences.push(format!(
            "{} were made on the day.",
            capitalised(&share(lead.bands[0].share))
        ));
    }
    let mut fates = Vec::new();
    fates.extend(
        bookings
            .cancelled_share
            .map(|cancelled| format!("{} of all bookings were cancelled", share(cancelled))),
    );
    fates.extend(bookings.late_share.map(|late| {
        format!(
            "{} of the booked parties that sat did so over {} after their time",
            share(late),
            in_minutes(LATE)
        )
    }));
    sentences.extend((!fates.is_empty()).then(|| capitalised(&listed(&fates)) + "."));
    sentences
}
