//! The charts of `review` that have lines: the weeks, a change, and the stays.

use jiff::civil::Date;

use super::figure;
use crate::history::evidence::visits::day_number;
use crate::history::review::Review;
use crate::history::review::figures::sizes::SizeFigures;
use crate::history::review::figures::trend::Week;
use crate::history::review::show::change::{compared, label};
use crate::history::review::show::words::{long_date, signed};
use crate::results::charts::differences::zero_line;
use crate::show::chart::{
    Arrangement, Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, Panel, Shape, Tick,
};
use crate::show::words::capitalised;

const HEIGHT: u32 = 220;
const ROW_HEIGHT: u32 = 40;

fn place(date: Date) -> f64 {
    day_number(Some(date)) as f64
}

pub(super) fn trend(review: &Review) -> Option<Figure> {
    const MOST_WEEKS_BY_DAY: usize = 53;
    let weeks = Vec::from_iter(review.figures.trend.whole_weeks());
    let form = if weeks.len() > MOST_WEEKS_BY_DAY {
        "%b %y"
    } else {
        "%-d %b"
    };
    let tick = |week: &&Week| Tick {
        at: place(week.monday),
        text: week.monday.strftime(form).to_string(),
    };
    let panel = |label: &str, colour, figure: fn(&Week) -> Option<f64>| {
        let point = |week: &&Week| Some((place(week.monday), figure(week)?));
        let points = Vec::from_iter(weeks.iter().filter_map(point));
        let mut marks = Vec::new();
        // A line does not cross the weeks that are missing.
        for run in points.chunk_by(|week, next| next.0 - week.0 == 7.0) {
            marks.push(Mark::new("", colour, Shape::Line(run.to_vec())));
        }
        if let Some(change) = review.change.as_ref().filter(|change| change.weeks > 0) {
            let top = weeks
                .iter()
                .filter_map(|week| figure(week))
                .fold(0.0, f64::max);
            // Between the last week before it and the first after.
            let x = place(change.date) - 3.5;
            marks.push(Mark::new(
                "The change",
                INK,
                Shape::Dashes(vec![(x, 0.0), (x, top)]),
            ));
        }
        let x = Axis::ticked("", weeks.iter().map(tick).collect());
        (points.len() > 1).then(|| Panel::new(HEIGHT, x, Axis::amount(label, ""), marks))
    };
    let panels = [
        panel("Covers a week", BLUE, |week| Some(week.covers as f64)),
        panel("Sales a week", GREEN, Week::whole_revenue),
    ];
    let subtitle = format!("{}. Whole weeks, each at its Monday.", review.title());
    figure(
        "trend",
        "Week by week",
        subtitle,
        panels.into_iter().flatten(),
    )
}

pub(super) fn change(review: &Review) -> Option<Figure> {
    let change = review.change.as_ref()?;
    let (mut names, mut figures, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    for (measure, effect) in change.effects().into_iter().rev() {
        let estimate = effect.estimate;
        let point = |share: f64| (100.0 * share, names.len() as f64);
        let shape = Shape::Interval {
            low: point(estimate.low?),
            estimate: point(estimate.value?),
            high: point(estimate.high?),
        };
        marks.push(Mark::new(
            "",
            if estimate.is_clear() { BLUE } else { GREY },
            shape,
        ));
        figures.extend(estimate.value.map(signed));
        names.push(capitalised(label(measure)));
    }
    marks.push(zero_line((0.0, -0.5), (0.0, names.len() as f64 - 0.5)));
    let height = ROW_HEIGHT * names.len() as u32;
    let panel = Panel::new(
        height,
        Axis::change(""),
        Axis::names("After against before (%)", names),
        marks,
    );
    let title = format!("The change of {}", long_date(change.date));
    let subtitle = format!(
        "{} Lines are 95% intervals: blue is a clear change, and grey is none.",
        compared(change)
    );
    figure(
        "change",
        &title,
        subtitle,
        (height > 0).then(|| panel.with_row_figures(figures)),
    )
}

pub(super) fn stays(review: &Review) -> Option<Figure> {
    const LARGEST: u16 = 10;
    const FEWEST_PARTIES: usize = 10;
    let is_drawn = |row: &&SizeFigures| {
        row.size <= LARGEST && row.parties >= FEWEST_PARTIES && row.stay_median.is_some()
    };
    let meals = &review.figures.sizes.by_meal;
    let drawn = meals.iter().flat_map(|meal| &meal.by_size).filter(is_drawn);
    let longest = drawn.filter_map(|row| row.stay_p80).fold(0.0, f64::max);
    let mut panels = Vec::new();
    for meal in meals {
        let rows = Vec::from_iter(meal.by_size.iter().filter(is_drawn));
        let line = |stay: fn(&SizeFigures) -> Option<f64>| {
            Shape::Line(
                rows.iter()
                    .filter_map(|row| Some((row.size.into(), stay(row)?)))
                    .collect(),
            )
        };
        let marks = vec![
            Mark::new("Half", BLUE, line(|row| row.stay_median)),
            Mark::new("8 in 10", ORANGE, line(|row| row.stay_p80)),
        ];
        let ticks = rows.iter().map(|row| Tick {
            at: row.size.into(),
            text: row.size.to_string(),
        });
        let x = Axis::ticked("Guests in the party", ticks.collect());
        let y = Axis::between(&capitalised(meal.meal.name()), 0.0..1.1 * longest);
        panels.extend((rows.len() > 1).then(|| Panel::new(HEIGHT, x, y, marks)));
    }
    let subtitle = format!(
        "{}. The minutes within which the dining room's parties left.",
        review.title()
    );
    let arrangement = if panels.len() > 1 {
        Arrangement::InPairs
    } else {
        Arrangement::Stacked
    };
    figure("stays", "How long parties stay", subtitle, panels).map(|figure| Figure {
        arrangement,
        ..figure
    })
}
