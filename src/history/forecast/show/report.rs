//! The sheet for the kitchen wall, and its chart.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::error::Result;
use crate::history::evidence::visits::days_between;
use crate::history::forecast::Forecast;
use crate::show::chart::{Arrangement, Axis, BLUE, Figure, GREY, Mark, Panel, Shape, Tick};
use crate::show::{Document, Illustrated};

const HEIGHT: u32 = 300;
const MOST_TICKS: i64 = 6;

impl Illustrated for Forecast {
    fn document(&self) -> Result<Document> {
        let page = self.page().columns(&self.overview).account(&self.account);
        Ok(Document::new(page, vec![self.covers_chart()]).with_wide_tables())
    }
}

impl Forecast {
    fn covers_chart(&self) -> Figure {
        let (start, end) = (self.told.start, self.told.end);
        let x = |date: Date| days_between(start, date) as f64;
        let lately = self.lately.iter().map(|&(date, covers)| (x(date), covers));
        let mut marks = vec![Mark::new("History", GREY, Shape::Line(lately.collect()))];
        let mut name = "Forecast, and 8 in 10";
        for day in self.days.iter().filter(|day| day.covers.high > 0.0) {
            let [low, estimate, high] = [day.covers.low, day.covers.likely, day.covers.high]
                .map(|covers| (x(day.date), covers));
            marks.push(Mark::new(
                std::mem::take(&mut name),
                BLUE,
                Shape::Interval {
                    low,
                    estimate,
                    high,
                },
            ));
        }
        let first = self.lately.first().map_or(start, |&(date, _)| date);
        let weeks_apart = days_between(first, end) / (7 * MOST_TICKS) + 1;
        let mut ticks = Vec::new();
        for date in first
            .series(weeks_apart.weeks())
            .take_while(|&date| date <= end)
        {
            ticks.push(Tick {
                at: x(date),
                text: date.strftime("%-d %b").to_string(),
            });
        }
        Figure {
            name: "covers",
            title: "Covers a day".to_owned(),
            subtitle: format!("{}: the last weeks, and the days to come.", self.name),
            arrangement: Arrangement::Stacked,
            panels: vec![Panel::new(
                HEIGHT,
                Axis::ticked("", ticks),
                Axis::amount("Covers", ""),
                marks,
            )],
        }
    }
}
