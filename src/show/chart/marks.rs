//! What a panel shows: lines, bands and tiles, in the units of its axes.

use plotters::style::RGBColor;

pub(crate) type Point = (f64, f64);

/// Where a band begins and ends above one `x`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub(crate) x: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// A filled rectangle.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    /// Opposite corners.
    pub(super) corners: [Point; 2],
    /// The first that fits is drawn. One may have several lines.
    pub(super) texts: Vec<String>,
    /// Whether it is the circle within its corners.
    pub(super) is_round: bool,
}

impl Tile {
    pub(crate) fn between(corner: Point, opposite: Point) -> Self {
        Self {
            corners: [corner, opposite],
            texts: Vec::new(),
            is_round: false,
        }
    }

    /// An upright bar from zero.
    pub(crate) fn bar(left: f64, right: f64, top: f64) -> Self {
        Self::between((left, 0.0), (right, top))
    }

    pub(super) fn middle(&self) -> Point {
        let [(left, top), (right, bottom)] = self.corners;
        (f64::midpoint(left, right), f64::midpoint(top, bottom))
    }

    pub(crate) fn round(self) -> Self {
        Self {
            is_round: true,
            ..self
        }
    }

    /// A later text is for when the earlier ones do not fit.
    pub(crate) fn saying(mut self, text: String) -> Self {
        self.texts.push(text);
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Line(Vec<Point>),
    Dashes(Vec<Point>),
    /// A pale area between a lower and an upper edge.
    Band(Vec<Spread>),
    Tiles(Vec<Tile>),
    /// The edges of tiles.
    Outlines(Vec<Tile>),
    /// Only the texts of tiles.
    Captions(Vec<Tile>),
    /// Several lines, with no dots.
    Paths(Vec<Vec<Point>>),
    /// A line from end to end, with a dot for the estimate.
    Interval {
        low: Point,
        estimate: Point,
        high: Point,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// Its entry in the legend; empty for none.
    pub(crate) name: String,
    pub(crate) colour: RGBColor,
    pub(crate) shape: Shape,
}

impl Mark {
    pub(crate) fn new(name: &str, colour: RGBColor, shape: Shape) -> Self {
        Self {
            name: name.to_owned(),
            colour,
            shape,
        }
    }

    pub(crate) fn tiles(
        name: &str,
        colour: RGBColor,
        tiles: impl IntoIterator<Item = Tile>,
    ) -> Self {
        Self::new(name, colour, Shape::Tiles(tiles.into_iter().collect()))
    }

    pub(super) fn points(&self) -> Vec<Point> {
        match &self.shape {
            Shape::Line(points) | Shape::Dashes(points) => points.clone(),
            Shape::Band(spreads) => spreads
                .iter()
                .flat_map(|&Spread { x, low, high }| [(x, low), (x, high)])
                .collect(),
            Shape::Paths(paths) => paths.concat(),
            Shape::Tiles(tiles) | Shape::Outlines(tiles) | Shape::Captions(tiles) => {
                tiles.iter().flat_map(|tile| tile.corners).collect()
            }
            Shape::Interval {
                low,
                estimate,
                high,
            } => vec![*low, *estimate, *high],
        }
    }
}
