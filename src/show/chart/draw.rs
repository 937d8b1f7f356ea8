//! Has plotters draw a figure.

use plotters::coord::Shift;
use plotters::coord::cartesian::Cartesian2d;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::layout::{CHARACTER, FigureLayout, GUTTER, LINE, TICKS};
use super::text::length;
use super::{Axis, Figure, GREY, INK, Mark, PALE, Panel, Point, Shape, Tile, Width};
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
/// The height of each further line of a tile's text.
const TILE_LINE: u32 = 18;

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
    let layout = FigureLayout::new(figure, width);
    let size = (layout.width, layout.height(&figure.panels));
    let mut svg = String::new();
    draw_figure(SVGBackend::with_string(&mut svg, size), figure, &layout)?;
    Ok(svg)
}

fn draw_figure(backend: SVGBackend<'_>, figure: &Figure, layout: &FigureLayout) -> Drawn {
    let root = backend.into_drawing_area();
    root.fill(&WHITE)?;
    let inner = root.margin(0, 0, layout.margin, layout.margin);
    let (top, mut rest) = inner.split_vertically(layout.heading());
    draw_titles(&top, layout)?;
    for row in figure.panels.chunks(layout.columns) {
        let (mut strip, next) = rest.split_vertically(layout.above(row) + layout.body(row));
        for panel in row {
            let (own, beside) = strip.split_horizontally(layout.panel_width);
            let (head, body) = own.split_vertically(layout.above(row));
            draw_legend(&head, panel, layout)?;
            draw_panel(&body, panel, layout)?;
            strip = beside.margin(0, 0, GUTTER, 0);
        }
        rest = next;
    }
    root.present()
}

fn draw_titles(area: &Area<'_>, layout: &FigureLayout) -> Drawn {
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
fn draw_legend(area: &Area<'_>, panel: &Panel, layout: &FigureLayout) -> Drawn {
    const TOP: i32 = 14;
    for (line, text) in (0..).zip(layout.label(panel)) {
        area.draw_text(&text, &bold(LABEL_SIZE), (0, TOP + line * LINE as i32))?;
    }
    for entry in layout.legend(panel) {
        let x = entry.x as i32;
        let y = TOP + (entry.line * LINE) as i32;
        draw_swatch(area, entry.mark, x, y)?;
        area.draw_text(&entry.name, &font(LABEL_SIZE, &INK), (x + 22, y))?;
    }
    Ok(())
}

fn draw_swatch(area: &Area<'_>, mark: &Mark, x: i32, y: i32) -> Drawn {
    let block = [(x, y), (x + 16, y + 14)];
    let fill = mark.colour.filled();
    let stroke = |from, to| Rectangle::new([(x + from, y + 5), (x + to, y + 9)], fill);
    match mark.shape {
        Shape::Tiles(_) => area.draw(&Rectangle::new(block, fill)),
        Shape::Outlines(_) => area.draw(&Rectangle::new(block, mark.colour.stroke_width(2))),
        Shape::Dashes(_) => {
            area.draw(&stroke(0, 6))?;
            area.draw(&stroke(10, 16))
        }
        Shape::Line(_) | Shape::Paths(_) | Shape::Band(_) | Shape::Interval { .. } => {
            area.draw(&stroke(0, 16))
        }
        Shape::Captions(_) => Ok(()),
    }
}

fn draw_panel(area: &Area<'_>, panel: &Panel, layout: &FigureLayout) -> Drawn {
    let (upper, under) = area.split_vertically(panel.height + TICKS);
    let mut plot = ChartBuilder::on(&upper)
        .margin_right(layout.right)
        .y_label_area_size(layout.left)
        .x_label_area_size(TICKS)
        .build_cartesian_2d(layout.across(panel), layout.upright(panel))?;
    if !panel.is_map {
        draw_grid(&mut plot, panel)?;
    }
    for mark in &panel.marks {
        draw_mark(&mut plot, mark)?;
    }
    // Texts come last, so that no tile covers one.
    for mark in &panel.marks {
        label_tiles(&plot, mark)?;
    }
    let middle = (layout.left + layout.plot_width() / 2) as i32;
    if let Some(note) = panel.note {
        area.draw_text(note, &centred(26, &GREY), (middle, panel.height as i32 / 2))?;
    }
    for (line, text) in (0..).zip(layout.x_label(panel)) {
        let y = (LINE / 2 + line * LINE) as i32;
        under.draw_text(&text, &centred(LABEL_SIZE, &GREY), (middle, y))?;
    }
    draw_row_figures(area, panel, layout)
}

fn draw_row_figures(area: &Area<'_>, panel: &Panel, layout: &FigureLayout) -> Drawn {
    let style = font(LABEL_SIZE, &INK).pos(Pos::new(HPos::Right, VPos::Center));
    let rows = panel.row_figures.len() as u32;
    for (from_top, text) in (0..).zip(panel.row_figures.iter().rev()) {
        let y = panel.height * (2 * from_top + 1) / (2 * rows);
        area.draw_text(text, &style, (layout.panel_width as i32, y as i32))?;
    }
    Ok(())
}

fn draw_grid(plot: &mut Plot<'_, '_>, panel: &Panel) -> Drawn {
    let mut mesh = plot.configure_mesh();
    mesh.bold_line_style(GRID)
        .axis_style(PALE)
        .label_style(font(LABEL_SIZE, &GREY));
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
            for tile in tiles {
                draw_tile(plot, tile, colour.filled())?;
            }
        }
        Shape::Captions(_) => {}
        Shape::Paths(paths) => {
            let stroke = colour.stroke_width(3);
            plot.draw_series(
                paths
                    .iter()
                    .map(|path| PathElement::new(path.clone(), stroke)),
            )?;
        }
        Shape::Outlines(tiles) => {
            // As paths, since plotters draws every rectangle with a hairline.
            let edge = |tile: &Tile| {
                let [(left, top), (right, bottom)] = tile.corners;
                let corners = [
                    (left, top),
                    (right, top),
                    (right, bottom),
                    (left, bottom),
                    (left, top),
                ];
                PathElement::new(corners, colour.stroke_width(2))
            };
            plot.draw_series(tiles.iter().map(edge))?;
        }
        Shape::Interval {
            low,
            estimate,
            high,
        } => {
            plot.draw_series([PathElement::new([*low, *high], colour.stroke_width(3))])?;
            plot.draw_series([dot(estimate, 6)])?;
        }
    }
    Ok(())
}

/// Weighs the channels roughly as the eye does.
fn is_dark(RGBColor(red, green, blue): RGBColor) -> bool {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1300
}

fn draw_tile(plot: &Plot<'_, '_>, tile: &Tile, fill: ShapeStyle) -> Drawn {
    let area = plot.plotting_area();
    if tile.is_round {
        let [left, right] = tile.corners.map(|corner| plot.backend_coord(&corner).0);
        area.draw(&Circle::new(tile.middle(), left.abs_diff(right) / 2, fill))
    } else {
        area.draw(&Rectangle::new(tile.corners, fill))
    }
}

fn label_tiles(plot: &Plot<'_, '_>, mark: &Mark) -> Drawn {
    let (tiles, style) = match &mark.shape {
        Shape::Tiles(tiles) if is_dark(mark.colour) => (tiles, centred(18, &WHITE)),
        Shape::Tiles(tiles) => (tiles, centred(18, &INK)),
        Shape::Captions(tiles) => (tiles, centred(LABEL_SIZE, &GREY)),
        _ => return Ok(()),
    };
    for tile in tiles {
        let [(left, top), (right, bottom)] = tile.corners.map(|corner| plot.backend_coord(&corner));
        let further_lines = |text: &str| text.matches('\n').count() as u32;
        let fits = |text: &&String| {
            text.lines()
                .all(|line| length(line) * (CHARACTER - 1) < left.abs_diff(right))
                && LOWEST_LABELLED + further_lines(text) * TILE_LINE <= top.abs_diff(bottom)
        };
        let Some(text) = tile.texts.iter().find(fits) else {
            continue;
        };
        let mut down = -((further_lines(text) * TILE_LINE / 2) as i32);
        for line in text.lines() {
            let line = Text::new(printable(line), (0, down), style.clone());
            plot.plotting_area()
                .draw(&(EmptyElement::at(tile.middle()) + line))?;
            down += TILE_LINE as i32;
        }
    }
    Ok(())
}
