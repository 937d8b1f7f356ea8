//! Has plotters draw a figure.

use plotters::coord::Shift;
use plotters::coord::cartesian::Cartesian2d;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::layout::{self, CHARACTER, LINE, Layout, RIGHT_MARGIN};
use super::{Axis, Figure, GREY, INK, Mark, PALE, Panel, Point, Shape, Width};
use crate::error::printable;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plot<'a, 'b> = ChartContext<'b, SVGBackend<'a>, Cartesian2d<Axis, Axis>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
const LABEL_SIZE: u32 = 21;
const GRID: RGBColor = RGBColor(232, 232, 232);
/// A line of more points than this has no dots.
const MOST_DOTS: usize = 40;
/// A lower tile has no room for its text.
const LOWEST_LABELLED: u32 = 14;

fn font(size: u32, colour: &'static RGBColor) -> TextStyle<'static> {
    (FONT, size).into_font().color(colour)
}

fn centred(size: u32, colour: &'static RGBColor) -> TextStyle<'static> {
    font(size, colour).pos(Pos::new(HPos::Center, VPos::Center))
}

fn bold(size: u32) -> TextStyle<'static> {
    (FONT, size, FontStyle::Bold).into_font().color(&INK)
}

pub(super) fn svg(figure: &Figure, width: Width) -> Drawn<String> {
    let layout = Layout::new(figure, width);
    let size = (layout.width, layout.height(&figure.panels));
    let mut svg = String::new();
    draw_figure(SVGBackend::with_string(&mut svg, size), figure, &layout)?;
    Ok(svg)
}

fn draw_figure(backend: SVGBackend<'_>, figure: &Figure, layout: &Layout) -> Drawn {
    let root = backend.into_drawing_area();
    root.fill(&WHITE)?;
    let inner = root.margin(0, 0, layout.margin, layout.margin);
    let (top, mut rest) = inner.split_vertically(layout.heading());
    draw_titles(&top, layout)?;
    for panel in &figure.panels {
        let (head, body) = rest.split_vertically(layout.above(panel));
        let (body, next) = body.split_vertically(panel.height + layout::below(panel));
        draw_legend(&head, panel, layout)?;
        draw_panel(&body, panel, layout.left_of_panels)?;
        rest = next;
    }
    root.present()
}

fn draw_titles(area: &Area<'_>, layout: &Layout) -> Drawn {
    let mut y = layout.margin * 3 / 4 + 4;
    for line in &layout.title {
        area.draw_text(line, &bold(layout.title_size), (0, y as i32))?;
        y += layout.title_line();
    }
    for line in &layout.subtitle {
        area.draw_text(line, &font(LABEL_SIZE, &GREY), (0, y as i32))?;
        y += LINE;
    }
    Ok(())
}

/// The panel's label, and after it a swatch and a name for each mark.
fn draw_legend(area: &Area<'_>, panel: &Panel, layout: &Layout) -> Drawn {
    const TOP: i32 = 14;
    area.draw_text(&printable(&panel.y.label), &bold(LABEL_SIZE), (0, TOP))?;
    for entry in layout.legend(panel) {
        let Mark {
            name,
            colour,
            shape,
        } = entry.mark;
        let x = entry.x as i32;
        let y = TOP + (entry.line * LINE) as i32;
        let swatch = match shape {
            Shape::Tiles(_) => [(x, y), (x + 16, y + 14)],
            _ => [(x, y + 5), (x + 16, y + 9)],
        };
        area.draw(&Rectangle::new(swatch, colour.filled()))?;
        area.draw_text(&printable(name), &font(LABEL_SIZE, &INK), (x + 22, y))?;
    }
    Ok(())
}

fn draw_panel(area: &Area<'_>, panel: &Panel, left: u32) -> Drawn {
    let (whole_width, _) = area.dim_in_pixel();
    let width = whole_width - left - RIGHT_MARGIN;
    let x = layout::fit_across(&panel.x, width);
    let y = layout::fit_upright(&panel.y, panel.height);
    let mut plot = ChartBuilder::on(area)
        .margin_right(RIGHT_MARGIN)
        .y_label_area_size(left)
        .x_label_area_size(layout::below(panel))
        .build_cartesian_2d(x, y)?;
    draw_grid(&mut plot, panel)?;
    for mark in &panel.marks {
        draw_mark(&mut plot, mark)?;
    }
    // Texts come last, so that no tile covers one.
    for mark in &panel.marks {
        label_tiles(&mut plot, mark)?;
    }
    if let Some(note) = panel.note {
        let middle = ((left + width / 2) as i32, panel.height as i32 / 2);
        area.draw_text(note, &centred(30, &GREY), middle)?;
    }
    Ok(())
}

fn draw_grid(plot: &mut Plot<'_, '_>, panel: &Panel) -> Drawn {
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
    mesh.draw()
}

fn draw_mark(plot: &mut Plot<'_, '_>, Mark { colour, shape, .. }: &Mark) -> Drawn {
    let dot = |point: &Point, radius| Circle::new(*point, radius, colour.filled());
    match shape {
        Shape::Line(points) => {
            plot.draw_series(LineSeries::new(points.clone(), colour.stroke_width(3)))?;
            if points.len() <= MOST_DOTS {
                plot.draw_series(points.iter().map(|point| dot(point, 4)))?;
            }
        }
        Shape::Dashes(points) => {
            let stroke = colour.stroke_width(2);
            plot.draw_series(DashedLineSeries::new(points.clone(), 8, 6, stroke))?;
        }
        Shape::Band(spreads) if spreads.is_empty() => {}
        Shape::Band(spreads) => {
            let lower = spreads.iter().map(|spread| (spread.x, spread.low));
            let upper = spreads.iter().map(|spread| (spread.x, spread.high));
            let outline: Vec<Point> = lower.chain(upper.rev()).collect();
            plot.draw_series([Polygon::new(outline, colour.mix(0.22))])?;
        }
        Shape::Tiles(tiles) => {
            let fill = colour.filled();
            plot.draw_series(tiles.iter().map(|tile| Rectangle::new(tile.corners, fill)))?;
        }
        Shape::Interval {
            low,
            estimate,
            high,
        } => {
            plot.draw_series([PathElement::new([*low, *high], colour.stroke_width(3))])?;
            plot.draw_series([dot(estimate, 7)])?;
        }
    }
    Ok(())
}

/// Weighs the channels roughly as the eye does.
fn is_dark(RGBColor(red, green, blue): RGBColor) -> bool {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1300
}

fn label_tiles(plot: &mut Plot<'_, '_>, mark: &Mark) -> Drawn {
    let Shape::Tiles(tiles) = &mark.shape else {
        return Ok(());
    };
    let style = centred(18, if is_dark(mark.colour) { &WHITE } else { &INK });
    for tile in tiles.iter().filter(|tile| !tile.text.is_empty()) {
        let [from, to] = tile.corners;
        let (left, top) = plot.backend_coord(&from);
        let (right, bottom) = plot.backend_coord(&to);
        let text_width = tile.text.chars().count() as u32 * (CHARACTER - 1) + 2;
        if left.abs_diff(right) >= text_width && top.abs_diff(bottom) >= LOWEST_LABELLED {
            let middle = (f64::midpoint(from.0, to.0), f64::midpoint(from.1, to.1));
            plot.draw_series([Text::new(printable(&tile.text), middle, style.clone())])?;
        }
    }
    Ok(())
}
