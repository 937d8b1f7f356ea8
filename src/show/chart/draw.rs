//! Lays a figure out and has plotters draw it.

use plotters::coord::Shift;
use plotters::coord::cartesian::Cartesian2d;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Figure, GREY, INK, Mark, PALE, Panel, Point, Shape, Width};
use crate::error::printable;
use crate::show::words::wrap;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plot<'a, 'b> = ChartContext<'b, SVGBackend<'a>, Cartesian2d<Axis, Axis>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
/// In pixels, at the size of labels: a line's height, and a typical character's width.
const LINE: u32 = 26;
const CHARACTER: u32 = 10;
const LABEL_SIZE: u32 = 21;
const GRID: RGBColor = RGBColor(232, 232, 232);

fn font(size: u32, colour: &'static RGBColor) -> TextStyle<'static> {
    (FONT, size).into_font().color(colour)
}

fn centred(size: u32, colour: &'static RGBColor) -> TextStyle<'static> {
    font(size, colour).pos(Pos::new(HPos::Center, VPos::Center))
}

/// The marks that the legend names, each with its place: pixels from the left, and line.
fn legend(panel: &Panel, width: u32) -> Vec<(&Mark, u32, u32)> {
    let (mut x, mut line) = (
        CHARACTER * panel.y.label.chars().count() as u32 * 11 / 10 + 30,
        0,
    );
    let mut entries = Vec::new();
    for mark in panel
        .marks
        .iter()
        .filter(|mark| !mark.name.is_empty() && !mark.points().is_empty())
    {
        let length = CHARACTER * mark.name.chars().count() as u32 + 40;
        if x + length > width {
            (x, line) = (0, line + 1);
        }
        entries.push((mark, x, line));
        x += length;
    }
    entries
}

pub(super) fn svg(
    figure: &Figure,
    width: Width,
) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    let (width, margin, title_size) = if width == Width::Wide {
        (1200, 32, 34)
    } else {
        (500, 4, 27)
    };
    let inner = width - 2 * margin;
    let title = wrap(
        &printable(&figure.title),
        (inner * 19 / (title_size * 10)) as usize,
    );
    let subtitle = wrap(
        &printable(&figure.subtitle),
        (inner * 11 / (CHARACTER * 10)) as usize,
    );
    let heading = margin + title.len() as u32 * (title_size + 3) + subtitle.len() as u32 * LINE + 6;
    let above =
        |panel: &Panel| LINE * (legend(panel, inner).last().map_or(0, |(.., line)| *line) + 1) + 22;
    let below = |panel: &Panel| if panel.x.label.is_empty() { 32 } else { 60 };
    let height = heading
        + figure
            .panels
            .iter()
            .map(|panel| above(panel) + panel.height + below(panel))
            .sum::<u32>()
        + margin / 2;

    let mut svg = String::new();
    {
        let root = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        root.fill(&WHITE)?;
        let (top, mut rest) = root.margin(0, 0, margin, margin).split_vertically(heading);
        let mut y = margin as i32 * 3 / 4 + 4;
        for line in &title {
            top.draw_text(
                line,
                &(FONT, title_size, FontStyle::Bold).into_font().color(&INK),
                (0, y),
            )?;
            y += title_size as i32 + 3;
        }
        for line in &subtitle {
            top.draw_text(line, &font(LABEL_SIZE, &GREY), (0, y))?;
            y += LINE as i32;
        }
        let labels = figure
            .panels
            .iter()
            .map(|panel| panel.y.longest_label())
            .max()
            .unwrap_or(0) as u32
            * (CHARACTER + 1)
            + 14;
        for panel in &figure.panels {
            let (head, body) = rest.split_vertically(above(panel));
            let (body, next) = body.split_vertically(panel.height + below(panel));
            draw_heading(&head, panel, inner)?;
            draw_panel(&body, panel, labels.min(inner / 2), below(panel))?;
            rest = next;
        }
        root.present()?;
    }
    Ok(svg)
}

fn draw_heading(area: &Area<'_>, panel: &Panel, width: u32) -> Drawn {
    area.draw_text(
        &printable(&panel.y.label),
        &(FONT, LABEL_SIZE, FontStyle::Bold).into_font().color(&INK),
        (0, 14),
    )?;
    legend(panel, width)
        .into_iter()
        .try_for_each(|(mark, x, line)| {
            let (x, y) = (x as i32, (14 + line * LINE) as i32);
            let (top, bottom) = if matches!(mark.shape, Shape::Boxes(_)) {
                (0, 14)
            } else {
                (5, 9)
            };
            area.draw(&Rectangle::new(
                [(x, y + top), (x + 16, y + bottom)],
                mark.colour.filled(),
            ))?;
            area.draw_text(&printable(&mark.name), &font(LABEL_SIZE, &INK), (x + 22, y))
        })
}

fn draw_panel(area: &Area<'_>, panel: &Panel, left: u32, below: u32) -> Drawn {
    let width = area.dim_in_pixel().0 - left - 24;
    let x = panel.x.with_room(
        (width
            / (panel.x.longest_label() as u32 * CHARACTER
                + if panel.x.is_named() { 12 } else { 36 }))
        .min(40) as usize,
    );
    let y = panel
        .y
        .with_room((panel.height / if panel.y.is_named() { 18 } else { 38 }) as usize);
    let mut plot = ChartBuilder::on(area)
        .margin_right(24)
        .y_label_area_size(left)
        .x_label_area_size(below)
        .build_cartesian_2d(x, y)?;
    let mut mesh = plot.configure_mesh();
    mesh.bold_line_style(GRID)
        .axis_style(PALE)
        .label_style(font(LABEL_SIZE, &GREY))
        .axis_desc_style(font(LABEL_SIZE, &GREY))
        .x_desc(printable(&panel.x.label));
    if panel.y.is_named() {
        mesh.disable_y_mesh();
    }
    if panel.x.is_named() || !panel.y.is_named() {
        mesh.disable_x_mesh();
    }
    mesh.draw()?;
    panel
        .marks
        .iter()
        .try_for_each(|mark| draw_mark(&mut plot, mark))?;
    panel
        .marks
        .iter()
        .try_for_each(|mark| label_boxes(&mut plot, mark))?;
    if panel.if_empty.is_empty() {
        return Ok(());
    }
    area.draw_text(
        panel.if_empty,
        &centred(30, &GREY),
        ((left + width / 2) as i32, panel.height as i32 / 2),
    )
}

fn draw_mark(plot: &mut Plot<'_, '_>, Mark { colour, shape, .. }: &Mark) -> Drawn {
    let dot = |point: &Point, radius| Circle::new(*point, radius, colour.filled());
    match shape {
        Shape::Line(points) => {
            plot.draw_series(LineSeries::new(points.clone(), colour.stroke_width(3)))?;
            plot.draw_series(
                points
                    .iter()
                    .filter(|_| points.len() <= 40)
                    .map(|point| dot(point, 4)),
            )?
        }
        Shape::Dashes(points) => plot.draw_series(DashedLineSeries::new(
            points.clone(),
            8,
            6,
            colour.stroke_width(2),
        ))?,
        Shape::Band(edges) => {
            let outline = edges
                .iter()
                .map(|&(x, low, _)| (x, low))
                .chain(edges.iter().rev().map(|&(x, _, high)| (x, high)));
            plot.draw_series(
                (!edges.is_empty())
                    .then(|| Polygon::new(outline.collect::<Vec<_>>(), colour.mix(0.22))),
            )?
        }
        Shape::Boxes(boxes) => plot.draw_series(
            boxes
                .iter()
                .map(|(corners, _)| Rectangle::new(*corners, colour.filled())),
        )?,
        Shape::Interval([low, value, high]) => {
            plot.draw_series([PathElement::new([*low, *high], colour.stroke_width(3))])?;
            plot.draw_series([dot(value, 7)])?
        }
    };
    Ok(())
}

fn label_boxes(plot: &mut Plot<'_, '_>, mark: &Mark) -> Drawn {
    let (Shape::Boxes(boxes), RGBColor(red, green, blue)) = (&mark.shape, mark.colour) else {
        return Ok(());
    };
    let is_dark = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1300;
    for ([from, to], text) in boxes.iter().filter(|(_, text)| !text.is_empty()) {
        let (a, b) = (plot.backend_coord(from), plot.backend_coord(to));
        if a.0.abs_diff(b.0) >= text.chars().count() as u32 * (CHARACTER - 1) + 2
            && a.1.abs_diff(b.1) >= 14
        {
            let middle = (f64::midpoint(from.0, to.0), f64::midpoint(from.1, to.1));
            plot.draw_series([Text::new(
                printable(text),
                middle,
                centred(18, if is_dark { &WHITE } else { &INK }),
            )])?;
        }
    }
    Ok(())
}
