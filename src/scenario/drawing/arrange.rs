//! Finds places for the tables that have none.

use super::footprint::Footprint;

/// In metres. Places lie on this grid, so that they are short to write.
const GRID: f64 = 0.05;
const BETWEEN_ROWS: f64 = 0.5;
/// Room for a section's name.
const BETWEEN_SECTIONS: f64 = 0.9;
const NARROWEST_ROOM: f64 = 9.0;
/// How far a section may stand out, to be beside another.
const LEEWAY: f64 = 2.5;
/// A room's width over its depth.
const PROPORTION: f64 = 2.2;
/// With more tables than this to place, they are laid out in rows and not fitted in one by one.
const MOST_FITTED_IN: usize = 60;
/// A gap is looked for in steps of this length, and so many of them each way.
const STEP: f64 = 0.25;
const REACH: i32 = 48;
/// A place outside its section counts as this much further away.
const OUTSIDE: f64 = 12.0;

/// A table with the space around it.
pub(crate) struct Plot<'a> {
    pub(crate) space: Footprint,
    pub(crate) is_placed: bool,
    pub(crate) section: &'a str,
    pub(crate) row: usize,
}

/// A table goes into a gap of its section if that has been drawn. The others are laid out below, by section and row.
pub(super) fn arrange(plots: &mut [Plot<'_>]) {
    let unplaced = |plots: &[Plot<'_>]| -> Vec<usize> {
        (0..plots.len())
            .filter(|&plot| !plots[plot].is_placed)
            .collect()
    };
    let newcomers = unplaced(plots);
    if newcomers.len() <= MOST_FITTED_IN {
        for plot in newcomers {
            if let Some(space) = gap_for(plots, plot) {
                settle(&mut plots[plot], space.x, space.y);
            }
        }
    }
    let rest = unplaced(plots);
    lay_out(plots, rest);
}

fn settle(plot: &mut Plot<'_>, x: f64, y: f64) {
    // Halves all go one way, whatever the rounding error, or a row would be unevenly spaced.
    let on_grid = |metres: f64| (metres / GRID + 0.6).floor() / (1.0 / GRID);
    plot.space.x = on_grid(x);
    plot.space.y = on_grid(y);
    plot.is_placed = true;
}

fn placed<'p>(plots: &'p [Plot<'_>]) -> impl Iterator<Item = &'p Plot<'p>> {
    plots.iter().filter(|plot| plot.is_placed)
}

/// The free place that is nearest to the table written before it, by choice within its section.
fn gap_for(plots: &[Plot<'_>], newcomer: usize) -> Option<Footprint> {
    let Plot { space, section, .. } = plots[newcomer];
    let is_fellow = |plot: &&Plot<'_>| plot.is_placed && plot.section == section;
    let before = plots[..newcomer].iter().rfind(is_fellow);
    let anchor = before.or(plots.iter().find(is_fellow))?.space;
    let bounds = Footprint::around(plots.iter().filter(is_fellow).map(|plot| plot.space))?
        .widened(STEP, STEP);

    let mut best = None;
    let mut least_cost = f64::INFINITY;
    // From the right and from below, so that of equal places those win.
    for down in (-REACH..=REACH).rev() {
        for across in (-REACH..=REACH).rev() {
            let place = Footprint {
                x: anchor.x + STEP * f64::from(across),
                y: anchor.y + STEP * f64::from(down),
                ..space
            };
            // Beside it is better than behind it.
            let mut cost = STEP * f64::from(across.abs() + 2 * down.abs());
            if !is_within(place, bounds) {
                cost += OUTSIDE;
            }
            if cost < least_cost && !placed(plots).any(|plot| plot.space.overlaps(place)) {
                least_cost = cost;
                best = Some(place);
            }
        }
    }
    best
}

fn is_within(place: Footprint, bounds: Footprint) -> bool {
    place.left() >= bounds.left()
        && place.right() <= bounds.right()
        && place.top() >= bounds.top()
        && place.bottom() <= bounds.bottom()
}

fn lay_out(plots: &mut [Plot<'_>], mut rest: Vec<usize>) {
    let drawn = Footprint::around(placed(plots).map(|plot| plot.space));
    let area: f64 = rest
        .iter()
        .map(|&plot| plots[plot].space.width * plots[plot].space.depth)
        .sum();
    let mut lines = Lines {
        left: drawn.map_or(0.0, Footprint::left),
        top: drawn.map_or(0.0, |drawn| drawn.bottom() + BETWEEN_SECTIONS),
        width: (area * PROPORTION).sqrt().max(NARROWEST_ROOM),
        line: Vec::new(),
        used: 0.0,
        runs_back: false,
    };
    let mut before: Option<Footprint> = None;
    while let Some(&first) = rest.first() {
        let section = plots[first].section;
        let own: Vec<usize> = rest
            .extract_if(.., |&mut plot| plots[plot].section == section)
            .collect();
        let rows: Vec<&[usize]> = own
            .chunk_by(|&one, &next| plots[one].row == plots[next].row)
            .collect();
        for row in rows {
            lines.add_row(plots, row);
        }
        lines.end_line(plots);
        if let Some(before) = before {
            move_beside(plots, &own, before, lines.left + lines.width);
        }
        before = area_of(plots, &own);
        let bottoms = placed(plots).map(|plot| plot.space.bottom());
        lines.top = bottoms.fold(f64::MIN, f64::max) + BETWEEN_SECTIONS;
    }
}

fn area_of(plots: &[Plot<'_>], section: &[usize]) -> Option<Footprint> {
    Footprint::around(section.iter().map(|&plot| plots[plot].space))
}

/// Moves a small section up beside the one `before` it, if it then hardly passes the right `wall`.
fn move_beside(plots: &mut [Plot<'_>], section: &[usize], before: Footprint, wall: f64) {
    let Some(area) = area_of(plots, section) else {
        return;
    };
    let left = before.right() + BETWEEN_ROWS;
    if left + area.width > wall + LEEWAY {
        return;
    }
    for &plot in section {
        let space = plots[plot].space;
        let x = space.x + left - area.left();
        settle(&mut plots[plot], x, space.y + before.top() - area.top());
    }
}

/// Tables set like words on a page.
struct Lines {
    left: f64,
    top: f64,
    width: f64,
    /// The tables of the open line, and how far along it the middle of each is.
    line: Vec<(usize, f64)>,
    used: f64,
    /// A long row turns back at the wall, so that its neighbours stay side by side.
    runs_back: bool,
}

impl Lines {
    fn add_row(&mut self, plots: &mut [Plot<'_>], row: &[usize]) {
        let length: f64 = row.iter().map(|&plot| plots[plot].space.width).sum();
        if self.used + BETWEEN_ROWS + length > self.width {
            self.end_line(plots);
        } else if !self.line.is_empty() {
            self.used += BETWEEN_ROWS;
        }
        for &plot in row {
            let width = plots[plot].space.width;
            if !self.line.is_empty() && self.used + width > self.width {
                let slack = (self.width - self.used).max(0.0);
                let ran_back = self.runs_back;
                self.end_line(plots);
                self.runs_back = !ran_back;
                self.used = slack;
            }
            self.line.push((plot, self.used + width / 2.0));
            self.used += width;
        }
    }

    fn end_line(&mut self, plots: &mut [Plot<'_>]) {
        let depths = self.line.iter().map(|&(plot, _)| plots[plot].space.depth);
        let depth = depths.fold(0.0, f64::max);
        for (plot, along) in self.line.drain(..) {
            let x = if self.runs_back {
                self.width - along
            } else {
                along
            };
            settle(&mut plots[plot], self.left + x, self.top + depth / 2.0);
        }
        self.top += depth;
        self.used = 0.0;
        self.runs_back = false;
    }
}
