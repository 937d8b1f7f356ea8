//! History beside the model, in tables.

use crate::history::fit::hidden::Hidden;
use crate::history::fit::score::{Miss, SideBySide};
use crate::history::fit::{Fit, FittedShift};
use crate::measure::{Metric, Unit};
use crate::numerals::{counted, number};
use crate::show::page::{Page, TextTable};
use crate::show::words::{amount, figure, percent};

const PAIRS: &str = "Each pair of figures gives your history first and then the model, for an \
    average service. \"Added\" is the extra demand from parties who found no table.";
const CURVE: &str = "The curve is the mean number of guests at tables through the service, and the \
    peak is its highest point, so most nights have a fuller moment. The curve's error \
    adds up how far the model is off in each quarter of an hour, as a share of all \
    those guests.";

impl Fit {
    pub(super) fn with_tables(&self, page: Page) -> Page {
        let page = match &self.shifts[..] {
            [only] if only.shift.is_none() => page.table(self.one_service(only)),
            _ => page.say(PAIRS).table(self.all_shifts()),
        };
        let held_out = self.held_out();
        if held_out.rows.is_empty() {
            return page.say(CURVE);
        }
        let method = format!(
            "As a test, a model was first fitted to {} and compared with the {} in between. The \
             figures in brackets show how much the two sets of weeks themselves differ. {CURVE}",
            counted(self.weeks - self.held_out_weeks, "week"),
            self.held_out_weeks
        );
        page.say(method).table(held_out)
    }

    fn one_service(&self, service: &FittedShift) -> TextTable {
        let row =
            |label: &str, history: String, model: String| vec![label.to_owned(), history, model];
        let both = |label: &str, sides: SideBySide, decimals: usize| {
            row(
                label,
                number(sides.history, decimals),
                number(sides.model, decimals),
            )
        };
        let modelled = |label: &str, metric: Metric| {
            row(label, String::new(), figure(&service.metrics, metric))
        };
        let score = &service.fitted;
        let seated = SideBySide {
            history: service.seated as f64 / score.services as f64,
            model: service.metrics.or_zero(Metric::Seated),
        };
        let mut rows = vec![
            both("Covers", score.covers.sides, 1),
            both("Parties seated", seated, 1),
        ];
        rows.extend(
            score
                .revenue
                .map(|revenue| both("Revenue", revenue.sides, 0)),
        );
        rows.extend([
            both("Guests at the peak", score.highest_means(), 1),
            row(
                "Error of the curve",
                String::new(),
                unsigned(score.curve_miss.error),
            ),
            row(
                "Mean stay",
                amount(Unit::Minutes, self.stay_mean),
                String::new(),
            ),
            modelled("Mean wait", Metric::WaitMean),
            modelled("Parties not served", Metric::UnservedShare),
        ]);
        TextTable::new(
            "History beside the model",
            ["A service", "History", "Model"],
            rows,
        )
    }

    fn all_shifts(&self) -> TextTable {
        let pair = |sides: SideBySide| {
            format!("{} / {}", number(sides.history, 0), number(sides.model, 0))
        };
        let mut rows = Vec::new();
        for shift in &self.shifts {
            let score = &shift.fitted;
            rows.push(vec![
                shift.name().to_owned(),
                shift.hours.range(shift.hours.arrivals()),
                number(score.services as f64, 0),
                pair(score.covers.sides),
                pair(score.highest_means()),
                unsigned(score.curve_miss.error),
                match shift.hidden {
                    Hidden::AtLeast(share) => format!("over {}", percent(share)),
                    hidden => percent(hidden.share()),
                },
            ]);
        }
        let header = [
            "Shift",
            "Arrivals",
            "Services",
            "Covers",
            "Peak guests",
            "Curve",
            "Added",
        ];
        TextTable::new("History beside the model", header, rows)
    }

    fn held_out(&self) -> TextTable {
        let with_own = |miss: Miss, worded: fn(f64) -> String| {
            format!(
                "{} ({})",
                worded(miss.error),
                worded(miss.own_error.unwrap_or_default())
            )
        };
        let mut rows = Vec::new();
        for shift in &self.shifts {
            let Some(score) = &shift.held_out else {
                continue;
            };
            rows.push(vec![
                if shift.shift.is_some() {
                    shift.name()
                } else {
                    "The model"
                }
                .to_owned(),
                with_own(score.covers.miss, signed),
                score
                    .revenue
                    .map_or_else(String::new, |revenue| with_own(revenue.miss, signed)),
                with_own(score.peak.miss, signed),
                with_own(score.curve_miss, unsigned),
            ]);
        }
        TextTable::new(
            "Errors on the weeks held out",
            ["Error of", "Covers", "Revenue", "Peak guests", "Curve"],
            rows,
        )
    }
}

fn unsigned(share: f64) -> String {
    format!("{}%", number(100.0 * share, 1))
}

fn signed(share: f64) -> String {
    match unsigned(share) {
        text if text.starts_with('-') => text,
        text => format!("+{text}"),
    }
}
