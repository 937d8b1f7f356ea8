//! What the same days were like a year ago. It is told, and changes no figure: only the owner knows if it will recur.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Serialize;

use super::past::{Past, PastService};
use super::pattern::Usual;
use super::told::Told;
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::visits::days_between;
use crate::show::json::as_text;
use crate::stats::Moments;

/// Whole weeks, so that it keeps the weekday.
const A_YEAR: i64 = 364;

/// A service that was far from the usual, or a day that was shut.
#[derive(Clone, Debug, Serialize)]
pub(super) struct OddNight {
    /// The coming day that has its date, or else its weekday.
    #[serde(serialize_with = "as_text")]
    pub(super) date: Date,
    #[serde(serialize_with = "as_text")]
    pub(super) then: Date,
    pub(super) meal: Option<DayPart>,
    pub(super) covers: f64,
    pub(super) usual: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct YearAgo {
    pub(super) far_out: Vec<OddNight>,
    /// The covers of a day then, as a multiple of those in the four weeks before. `None` if no day then was ordinary.
    pub(super) season: Option<f64>,
    /// Whether the history reaches back so far.
    pub(super) is_known: bool,
}

impl YearAgo {
    pub(super) fn of(past: &Past, told: &Told) -> Self {
        let earlier = |date: Date| date.saturating_sub(A_YEAR.days());
        let coming = |then: Date| {
            let dates = [
                then.saturating_add(1.year()),
                then.saturating_add(A_YEAR.days()),
            ];
            dates.into_iter().find(|&date| told.has(date))
        };
        let services = past.up_to(earlier(told.end).saturating_add(13.weeks()), A_YEAR);
        let usual = Usual::of(services);
        let mut far_out = Vec::new();
        for (service, usual) in services.iter().zip(&usual) {
            if let Some(date) = coming(service.date).filter(|_| usual.is_far_out) {
                let meal = Some(past.meals[service.shift]);
                far_out.push(OddNight {
                    date,
                    then: service.date,
                    meal,
                    covers: service.covers,
                    usual: usual.covers.round(),
                });
            }
        }
        let by_date = past.covers_by_date();
        let first = earlier(told.start).saturating_sub(2.days());
        for then in first
            .series(1.day())
            .take_while(|&then| then <= earlier(told.end))
        {
            let [before, after] =
                [-2, 2].map(|weeks| by_date.get(&then.saturating_add(weeks.weeks())));
            if let (Some(date), None, Some(before), Some(&after)) =
                (coming(then), by_date.get(&then), before, after)
            {
                far_out.push(OddNight {
                    date,
                    then,
                    meal: None,
                    covers: 0.0,
                    usual: before.midpoint(after).round(),
                });
            }
        }
        far_out.sort_by_key(|night| night.then);

        let then = past.up_to(earlier(told.end), days_between(told.start, told.end) + 1);
        let before = past.up_to(earlier(told.today), 28);
        let is_known = days_between(past.first_date(), earlier(told.today)) >= 14;
        let ordinary = then
            .iter()
            .filter(|service| far_out.iter().all(|night| night.then != service.date));
        Self {
            season: ratio_to(before, ordinary).filter(|_| is_known),
            is_known,
            far_out,
        }
    }
}

/// The covers of some `services`, over the mean of those like them `before`.
fn ratio_to<'a>(
    before: &[PastService],
    services: impl Iterator<Item = &'a PastService>,
) -> Option<f64> {
    let (mut covers, mut usual) = (0.0, 0.0);
    for service in services {
        let alike = before.iter().filter(|other| other.kind() == service.kind());
        if let Some(mean) = alike.map(|other| other.covers).collect::<Moments>().mean() {
            covers += service.covers;
            usual += mean;
        }
    }
    (usual > 0.0).then(|| covers / usual)
}
