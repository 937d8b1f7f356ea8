//! The charts of waits and occupancy.

use super::{axis_of, plotted};
use crate::guests::SourceKind;
use crate::measure::{Metric, Metrics, PeriodFigures, Summary};
use crate::show::chart::{Axis, BLUE, Figure, GREEN, Mark, ORANGE, Panel, RED, SKY, Shape};
use crate::show::words::figure;
use crate::time::{Hours, Millis, Span};

/// `source` names the scenario and its runs.
pub(super) fn all(summary: &Summary, hours: Hours, source: &str) -> Vec<Figure> {
    let sizes: Vec<_> = summary
        .by_size
        .iter()
        .map(|(size, metrics)| (size.to_string(), metrics))
        .collect();
    let sources: Vec<_> = summary
        .by_source
        .iter()
        .map(|of| (of.source.name().to_owned(), &of.metrics))
        .collect();
    let by_size = by_group(
        summary,
        source,
        ["wait-by-size", "Wait by party size", "Party size (guests)"],
        &sizes,
    );
    let by_source = (sources.len() > 1).then(|| {
        by_group(
            summary,
            source,
            ["wait-by-source", "Walk-ins beside booked parties", ""],
            &sources,
        )
    });
    let firsts = [
        by_time(summary, hours, source),
        distribution(summary, source),
        by_size,
    ];
    firsts
        .into_iter()
        .chain(by_source)
        .chain([occupancy(summary, hours, source)])
        .collect()
}

fn value(metrics: &Metrics, metric: Metric) -> Option<f64> {
    metrics[metric].value.map(|value| plotted(metric, value))
}

/// Why a chart of waits is empty.
fn no_waits(summary: &Summary) -> &'static str {
    match [Metric::Arrived, Metric::Seated, Metric::WaitedShare]
        .map(|metric| summary.metrics[metric].value > Some(0.0))
    {
        [false, ..] => "Nobody came",
        [_, false, _] => "Nobody was seated",
        [_, _, false] => "Nobody waited",
        _ => "Fewer than 1 in 10 waited",
    }
}

fn lost_panel(summary: &Summary, x: Axis, bars: impl Iterator<Item = (f64, f64, f64)>) -> Panel {
    let note = if summary.metrics[Metric::Arrived].value > Some(0.0) {
        "Nobody was lost"
    } else {
        "Nobody came"
    };
    Panel::new(
        115,
        x,
        axis_of(Metric::LostShare),
        vec![Mark::bars("", RED, bars)],
    )
    .or_note(note)
}

fn time_axis(label: &str, hours: Hours, last: Option<&PeriodFigures>) -> Axis {
    Axis::clock(
        label,
        hours,
        Span::new(
            Millis::ZERO,
            last.map_or(Millis::HOUR, |period| period.span.end),
        ),
    )
}

fn middle(period: &PeriodFigures) -> f64 {
    f64::midpoint(period.span.start.as_minutes(), period.span.end.as_minutes())
}

fn bar(period: &PeriodFigures, top: f64) -> (f64, f64, f64) {
    let (start, end) = (period.span.start.as_minutes(), period.span.end.as_minutes());
    (
        start + 0.06 * (end - start),
        end - 0.06 * (end - start),
        top,
    )
}

fn by_time(summary: &Summary, hours: Hours, source: &str) -> Figure {
    let line = |name, colour, metric| {
        Mark::new(
            name,
            colour,
            Shape::Line(
                summary
                    .by_time
                    .iter()
                    .filter_map(|period| Some((middle(period), value(&period.metrics, metric)?)))
                    .collect(),
            ),
        )
    };
    let time = |label| time_axis(label, hours, summary.by_time.last());
    let waits = vec![
        line("90th percentile", ORANGE, Metric::WaitP90),
        line("Median", BLUE, Metric::WaitP50),
    ];
    let lost = summary
        .by_time
        .iter()
        .filter_map(|period| Some(bar(period, value(&period.metrics, Metric::LostShare)?)));
    Figure {
        name: "wait-by-time",
        title: "Wait by arrival time".to_owned(),
        subtitle: format!("{source}. Waits are of seated parties."),
        panels: vec![
            Panel::new(250, time(""), Axis::amount("Wait (minutes)", ""), waits)
                .or_note(no_waits(summary)),
            lost_panel(summary, time("Arrival time"), lost),
        ],
    }
}

fn distribution(summary: &Summary, source: &str) -> Figure {
    let longest = summary
        .by_source
        .iter()
        .filter_map(|figures| figures.waits.quantile(100))
        .fold(0.0, f64::max);
    let mut widths =
        (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|width| width * 10_f64.powi(power)));
    let width = widths.find(|width| longest / width <= 40.0).unwrap_or(1.0);
    let seated: u64 = summary
        .by_source
        .iter()
        .map(|figures| figures.waits.total())
        .sum();
    let mut tops = vec![0.0; (longest / width) as usize + 2];
    let mut stack = |figures: &crate::measure::SourceFigures| {
        let floors = tops.clone();
        // A fine bin goes by its end, so that a wait of exactly 30 counts from 30.
        for bin in figures.waits.bins() {
            *crate::stats::grown_to(
                &mut tops,
                ((bin.start + bin.width - 1e-9) / width) as usize,
            ) += 100.0 * bin.count as f64 / seated as f64;
        }
        let bars = floors
            .iter()
            .zip(&tops)
            .zip(0..)
            .filter(|((floor, top), _)| top > floor);
        let bars = bars.map(|((&floor, &top), bin)| {
            (
                [
                    ((f64::from(bin) + 0.04) * width, floor),
                    ((f64::from(bin) + 0.96) * width, top),
                ],
                String::new(),
            )
        });
        let (name, colour) = if figures.source == SourceKind::Booked {
            ("Booked", GREEN)
        } else {
            ("Walk-in", BLUE)
        };
        Mark::new(
            if summary.by_source.len() > 1 {
                name
            } else {
                ""
            },
            colour,
            Shape::Boxes(bars.collect()),
        )
    };
    let marks = summary.by_source.iter().map(&mut stack).collect();
    let (waited, lost) = (
        figure(&summary.metrics, Metric::WaitedShare),
        figure(&summary.metrics, Metric::LostShare),
    );
    let shares = if seated == 0 {
        String::new()
    } else {
        format!(
            " {waited} of seated parties waited; the rest sat at once and are not drawn. {lost} of all parties were lost."
        )
    };
    let x = Axis::between("Wait (minutes)", 0.0..10.0);
    Figure {
        name: "wait-distribution",
        title: "How long parties wait".to_owned(),
        subtitle: format!("{source}.{shares}"),
        panels: vec![
            Panel::new(420, x, Axis::amount("Share of seated parties", "%"), marks)
                .or_note(no_waits(summary)),
        ],
    }
}

fn by_group(
    summary: &Summary,
    source: &str,
    [name, title, label]: [&'static str; 3],
    groups: &[(String, &Metrics)],
) -> Figure {
    let bars = |metric: Metric, from: f64, to: f64| {
        groups
            .iter()
            .zip(0..)
            .filter_map(move |((_, metrics), at)| {
                Some((
                    f64::from(at) + from,
                    f64::from(at) + to,
                    value(metrics, metric)?,
                ))
            })
    };
    let names = |label| Axis::names(label, groups.iter().map(|(name, _)| name.clone()));
    let waits = vec![
        Mark::bars("Mean", BLUE, bars(Metric::WaitMean, -0.34, 0.0)),
        Mark::bars("90th percentile", ORANGE, bars(Metric::WaitP90, 0.0, 0.34)),
    ];
    Figure {
        name,
        title: title.to_owned(),
        subtitle: format!("{source}. Waits are of seated parties."),
        panels: vec![
            Panel::new(250, names(""), Axis::amount("Wait (minutes)", ""), waits)
                .or_note(no_waits(summary)),
            lost_panel(summary, names(label), bars(Metric::LostShare, -0.34, 0.34)),
        ],
    }
}

fn occupancy(summary: &Summary, hours: Hours, source: &str) -> Figure {
    let periods = || summary.by_time.iter().chain(&summary.emptying);
    let line = |name, colour, metric| {
        Mark::new(
            name,
            colour,
            Shape::Line(
                periods()
                    .filter_map(|period| Some((middle(period), value(&period.metrics, metric)?)))
                    .collect(),
            ),
        )
    };
    let mut lines = vec![
        line("Tables", BLUE, Metric::TableOccupancy),
        line("Seats", SKY, Metric::SeatOccupancy),
    ];
    lines.extend(
        (summary.metrics[Metric::HeldShare].value > Some(0.0))
            .then(|| line("Tables held empty", ORANGE, Metric::HeldShare)),
    );
    let time = |label| time_axis(label, hours, periods().last());
    let waiting = vec![Mark::bars(
        "",
        ORANGE,
        periods().map(|period| bar(period, period.waiting)),
    )];
    Figure {
        name: "occupancy",
        title: "Occupancy and waitlist through the service".to_owned(),
        subtitle: format!("{source}."),
        panels: vec![
            Panel::new(250, time(""), Axis::amount("In use", "%"), lines)
                .or_note(no_waits(summary)),
            Panel::new(
                115,
                time("Time"),
                Axis::amount("Parties waiting (mean)", ""),
                waiting,
            )
            .or_note("Nobody waited"),
        ],
    }
}
