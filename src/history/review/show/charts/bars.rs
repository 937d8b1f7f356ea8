//! The bar charts of `review`: the sales, the sizes, and how far ahead guests book.

use plotters::style::RGBColor;

use super::figure;
use crate::history::review::Review;
use crate::history::review::figures::money::{Money, Totals};
use crate::history::review::figures::sizes::SizeClass;
use crate::history::review::show::words::{or_unnamed, share};
use crate::numerals::counted;
use crate::results::charts::bars::from_zero;
use crate::show::chart::{Axis, BLUE, Figure, Mark, ORANGE, Panel, Tile};
use crate::show::words::only_if;

const ROW_HEIGHT: u32 = 34;
const MOST_BARS: usize = 20;
const HEIGHT: u32 = 260;
/// Of a column.
const BAR_WIDTH: f64 = 0.36;

/// `None` if there is nothing to compare.
fn lying<'a>(
    label: &str,
    money: &Money,
    parts: impl Iterator<Item = (&'a String, &'a Totals)>,
) -> Option<Panel> {
    let mut parts = Vec::from_iter(parts);
    parts.sort_by(|a, b| b.1.weight().total_cmp(&a.1.weight()));
    parts.truncate(MOST_BARS);
    parts.reverse();
    let tiles = parts
        .iter()
        .enumerate()
        .map(|(row, (_, totals))| from_zero(row, totals.weight()));
    let marks = vec![Mark::tiles("", BLUE, tiles)];
    let names = Axis::names(label, parts.iter().map(|(name, _)| or_unnamed(name)));
    let shares = parts
        .iter()
        .map(|(_, totals)| money.share(totals).map(share).unwrap_or_default());
    let panel = Panel::new(
        ROW_HEIGHT * parts.len() as u32,
        Axis::amount("", ""),
        names,
        marks,
    );
    (parts.len() > 1).then(|| panel.with_row_figures(shares.collect()))
}

pub(super) fn sales(review: &Review) -> Option<Figure> {
    let money = &review.figures.money;
    let (title, what) = match review.sales() {
        Some(_) => ("Where the money is", "Sales"),
        None => ("Where the guests are", "Covers"),
    };
    let sites = money.by_site.iter().map(|site| (&site.name, &site.totals));
    let sections = money
        .by_section
        .iter()
        .map(|section| (&section.name, &section.totals));
    let panels = [
        lying(&format!("{what} by site"), money, sites),
        lying(&format!("{what} by section"), money, sections),
    ];
    figure(
        "sales",
        title,
        review.title() + ".",
        panels.into_iter().flatten(),
    )
}

/// A bar for each share, whose left edge is `offset` from the middle of its column.
fn standing(
    name: &str,
    colour: RGBColor,
    offset: f64,
    width: f64,
    shares: impl Iterator<Item = f64>,
) -> Mark {
    let mut tiles = Vec::new();
    for (column, own) in shares.enumerate() {
        let left = column as f64 + offset;
        tiles.push(Tile::bar(left, left + width, 100.0 * own).saying(share(own)));
    }
    Mark::tiles(name, colour, tiles)
}

/// Such as `3-4` or `9+`.
fn band(from: i64, to: Option<i64>) -> String {
    match to {
        Some(to) if to == from => to.to_string(),
        Some(to) => format!("{from}-{to}"),
        None => format!("{from}+"),
    }
}

pub(super) fn sizes(review: &Review) -> Option<Figure> {
    let classes = &review.figures.sizes.classes;
    let shares = |figure: fn(&SizeClass) -> f64| classes.iter().map(figure);
    let marks = vec![
        standing(
            "Parties",
            BLUE,
            -BAR_WIDTH,
            BAR_WIDTH,
            shares(|class| class.share_of_parties),
        ),
        standing(
            "Tables",
            ORANGE,
            0.0,
            BAR_WIDTH,
            shares(|class| class.share_of_tables),
        ),
    ];
    let names = classes
        .iter()
        .map(|class| band(class.from.into(), class.to.map(i64::from)));
    let panel = Panel::new(
        HEIGHT,
        Axis::names("Guests, or seats", names),
        Axis::amount("Share of all", "%"),
        marks,
    );
    let judged = only_if(
        review.are_seats_judged(),
        " The seats are judged from the parties.",
    );
    let subtitle = format!("{}. The dining room.{judged}", review.title());
    figure(
        "sizes",
        "Parties against tables",
        subtitle,
        (!classes.is_empty()).then_some(panel),
    )
}

pub(super) fn lead(review: &Review) -> Option<Figure> {
    let bookings = review.figures.bookings.as_ref()?;
    let bands = &bookings.lead.as_ref()?.bands;
    let names = bands.iter().map(|own| band(own.from, own.to));
    let marks = vec![standing(
        "",
        BLUE,
        -BAR_WIDTH,
        2.0 * BAR_WIDTH,
        bands.iter().map(|band| band.share),
    )];
    let panel = Panel::new(
        HEIGHT,
        Axis::names("Days ahead", names),
        Axis::amount("Share of bookings", "%"),
        marks,
    );
    let subtitle = format!(
        "{}: {}.",
        review.title(),
        counted(bookings.count, "booking")
    );
    figure("lead", "How far ahead guests book", subtitle, [panel])
}
