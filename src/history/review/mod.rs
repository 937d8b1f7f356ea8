//! `review`: what a restaurant's exports say happened, with no model.
//!
//! Each [`site`] is sorted into parties, tables, services and days. The [`figures`] are counted from those, [`change`]
//! sets the weeks after a date beside those before it, and [`findings`] picks what an owner should hear first.

mod change;
mod figures;
mod findings;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;
mod site;

use super::evidence::dates::DateRange;
use crate::error::{Diagnostic, Result, Setting};
use crate::numerals::counted;
use crate::read::{self, Account, Input, Ledger, Overview, Reading, Reason};
use crate::scenario::Scenario;
use change::Change;
use figures::Figures;
use findings::Finding;
use site::Site;

/// Which dates to [`review`]. The default is all of them, with no change to judge.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "front", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Period {
    /// Leave out the days before this date
    #[cfg_attr(feature = "front", arg(long, value_name = "YYYY-MM-DD"))]
    pub since: Option<String>,
    /// Leave out the days after this date
    #[cfg_attr(feature = "front", arg(long, value_name = "YYYY-MM-DD"))]
    pub until: Option<String>,
    /// Judge a change that began on this date, by the weeks before and after it
    #[cfg_attr(feature = "front", arg(long, value_name = "YYYY-MM-DD"))]
    pub change: Option<String>,
}

/// The result of [`review`]. Its [JSON](crate::Report::json) has every figure.
#[derive(Clone, Debug)]
pub struct Review {
    account: Account,
    overview: Overview,
    scenario_warnings: Vec<Diagnostic>,
    /// Whether the user has picked some of the rows.
    is_filtered: bool,
    figures: Figures,
    change: Option<Change>,
    findings: Vec<Finding>,
}

/// Shows what happened in some exports, at all their sites and in all their sections. It simulates nothing.
///
/// A `scenario` gives the seats and the shifts. Without one, they are judged from the parties.
pub fn review<'a>(
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    scenario: Option<&Scenario>,
    period: &Period,
) -> Result<Review> {
    let dates = DateRange::read(period.since.as_deref(), period.until.as_deref())?;
    let change_date = read::read_date(Setting::Change, period.change.as_deref())?;
    let exports = Vec::from_iter(exports);

    let mut ledger = read::read_ledger(scenario, &exports, reading)?;
    let sites = take_sites(&mut ledger, dates, scenario);
    if sites.iter().all(|site| site.parties.is_empty()) {
        let rows = counted(ledger.account.rows, "row");
        let problem = match (ledger.overview.dates.first(), ledger.overview.dates.last()) {
            (Some(first), Some(last)) if dates.is_bounded() => {
                format!(
                    "no party sat on the chosen dates; its own are from {} to {}",
                    first.name, last.name
                )
            }
            _ => format!("none of its {rows} is a party that sat"),
        };
        return Err(ledger.account.fault(problem).into());
    }

    let mut scenario_warnings = scenario.map(Scenario::warnings).unwrap_or_default();
    if scenario.is_some() {
        scenario_warnings.extend(sites[0].check_floor(&ledger.account)?);
    }

    let mut other_sites = Vec::new();
    if change_date.is_some() && reading.site.is_some() {
        let of_all = Reading {
            site: None,
            ..reading.clone()
        };
        other_sites = take_sites(
            &mut read::read_ledger(None, &exports, &of_all)?,
            dates,
            None,
        );
        other_sites.retain(|other| other.name.to_lowercase() != sites[0].name.to_lowercase());
    }
    let change = change_date.map(|date| Change::of(date, &sites, &other_sites));
    let figures = Figures::of(&sites, ledger.is_till, ledger.marks_no_shows);
    Ok(Review {
        findings: findings::of(&figures, change.as_ref()),
        account: ledger.account.in_line_order(),
        overview: ledger.overview,
        scenario_warnings,
        is_filtered: !reading.filters.is_empty(),
        figures,
        change,
    })
}

/// The sites that have anything on the `dates`.
fn take_sites(ledger: &mut Ledger, dates: DateRange, scenario: Option<&Scenario>) -> Vec<Site> {
    let mut sites = Vec::new();
    for own in std::mem::take(&mut ledger.sites) {
        for visit in own
            .visits
            .iter()
            .filter(|visit| !dates.contains(visit.date))
        {
            ledger.account.put_aside(visit.place, Reason::OtherDate);
        }
        let mut site = Site::of(own, ledger.is_till, scenario);
        site.keep(dates);
        sites.extend((!site.is_empty()).then_some(site));
    }
    sites
}

impl Review {
    /// The sum of all orders that are not void, each once. `None` if the files have no amounts.
    pub fn sales(&self) -> Option<f64> {
        self.figures.money.total.revenue
    }

    /// The share of services in which 9 in 10 of the dining room's open tables were taken at once. `None` if the files
    /// have no tables or no stays.
    pub fn full_share(&self) -> Option<f64> {
        self.figures
            .fullness
            .as_ref()
            .map(|fullness| fullness.share)
    }
}
