//! Where the tables of a row stand and what shape they have: the keys `at` and `shape`. Only drawings use them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::numerals::counted;
use crate::scenario::file::{Cursor, Node, Value, ids_under};

/// In metres, either way from the origin.
const FURTHEST: f64 = 1000.0;
const SHAPES: [(&str, TableShape); 2] =
    [("square", TableShape::Square), ("round", TableShape::Round)];

/// How a table is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TableShape {
    /// With corners, and as long as its seats need.
    #[default]
    Square,
    /// A circle.
    Round,
}

impl TableShape {
    fn as_node(self) -> Node {
        Node::text(match self {
            Self::Square => "square",
            Self::Round => "round",
        })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    /// Its middle, in metres to the right and down.
    pub(crate) at: Option<[f64; 2]>,
    pub(crate) shape: TableShape,
}

/// Notes what is wrong with the keys of a row of so many `tables`.
pub(crate) fn check(row: Cursor<'_>, tables: usize) {
    if let Some(at) = row.get("at") {
        check_positions(at, tables);
    }
    let Some(shape) = row.get("shape") else {
        return;
    };
    if !matches!(shape.node.value, Value::List(_)) {
        shape.one_of(&SHAPES);
    } else if shape.items().len() != tables {
        shape.expected::<()>(format!("one shape, or a list of {tables},"));
    } else {
        for item in shape.items() {
            item.one_of(&SHAPES);
        }
    }
}

fn check_positions(at: Cursor<'_>, tables: usize) {
    if !matches!(&at.node.value, Value::List(items) if items.len() == tables) {
        let count = counted(tables, "position");
        at.expected::<()>(format!(
            "a list of {count} such as [1.0, 2.5], one for each table,"
        ));
        return;
    }
    for position in at.items() {
        if !matches!(&position.node.value, Value::List(pair) if matches!(pair.len(), 0 | 2)) {
            position.expected::<()>("a position such as [1.0, 2.5], or [] for none,");
            continue;
        }
        for metres in position.items() {
            metres.number_in(-FURTHEST..=FURTHEST, "metres, from -1,000 to 1,000,");
        }
    }
}

/// The spot of each table of a floor, by its id.
pub(crate) struct Spots(FxHashMap<String, Spot>);

impl Spots {
    pub(crate) fn of(document: &Node) -> Self {
        let mut spots = FxHashMap::default();
        for row in document.rows("tables") {
            for (position, id) in ids_under(row, "ids").into_iter().enumerate() {
                spots.insert(id, spot_in(row, position));
            }
        }
        Self(spots)
    }

    pub(crate) fn get(&self, id: &str) -> Spot {
        self.0.get(id).copied().unwrap_or_default()
    }

    pub(crate) fn entry(&mut self, id: &str) -> &mut Spot {
        self.0.entry(id.to_owned()).or_default()
    }

    /// Gives each row of a changed floor the spots of the tables that it has now. A new table has no position, and
    /// the shape of the one before it.
    pub(crate) fn write(&self, document: &mut Node) {
        for row in document.rows_mut("tables") {
            let mut spots: Vec<Spot> = Vec::new();
            for id in ids_under(row, "ids") {
                let shape = spots.last().map(|before| before.shape).unwrap_or_default();
                spots.push(self.0.get(&id).copied().unwrap_or(Spot { at: None, shape }));
            }
            write_positions(row, &spots);
            write_shapes(row, &spots);
        }
    }
}

fn spot_in(row: &Node, position: usize) -> Spot {
    let own = |key: &str| row.get(key)?.items().get(position);
    let at = match own("at").map(Node::items) {
        Some([x, y]) => x.as_number().zip(y.as_number()).map(<[f64; 2]>::from),
        _ => None,
    };
    let word = own("shape").or(row.get("shape")).and_then(Node::as_word);
    let shape = match word {
        Some(word) if word.eq_ignore_ascii_case("round") => TableShape::Round,
        _ => TableShape::Square,
    };
    Spot { at, shape }
}

fn write_positions(row: &mut Node, spots: &[Spot]) {
    if spots.iter().all(|spot| spot.at.is_none()) {
        return row.remove("at");
    }
    let pair = |spot: &Spot| Node::list(spot.at.into_iter().flatten().map(Node::number));
    row.set("at", Node::list(spots.iter().map(pair)));
}

fn write_shapes(row: &mut Node, spots: &[Spot]) {
    let shape = spots.first().map(|spot| spot.shape).unwrap_or_default();
    if spots.iter().any(|spot| spot.shape != shape) {
        row.set(
            "shape",
            Node::list(spots.iter().map(|spot| spot.shape.as_node())),
        );
    } else if shape != TableShape::Square || row.get("shape").is_some() {
        row.set("shape", shape.as_node());
    }
}
