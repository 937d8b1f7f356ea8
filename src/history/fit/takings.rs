//! What each table of the fitted floor really took. A model fills the lowest numbers first, and so cannot tell.

use super::shifts::ShiftHistory;
use crate::floor::Floor;
use crate::read::Spot;

/// In a week, or in the one service. Each list has a figure for each table.
#[derive(Clone, Debug)]
pub(crate) struct TableTakings {
    pub(crate) covers: Vec<f64>,
    pub(crate) revenue: Vec<f64>,
}

impl TableTakings {
    /// `None` unless most parties name tables of the `floor`.
    pub(super) fn of(shifts: &[ShiftHistory], spots: &[Spot], floor: &Floor) -> Option<Self> {
        let tables_at = |spot: &Spot| {
            Vec::from_iter(
                spot.tables
                    .iter()
                    .filter_map(|id| floor.find_named(id))
                    .flatten(),
            )
        };
        let at_spot = Vec::from_iter(spots.iter().map(tables_at));
        let mut takings = Self {
            covers: vec![0.0; floor.tables.len()],
            revenue: vec![0.0; floor.tables.len()],
        };
        let (mut parties, mut placed) = (0, 0);
        for history in shifts {
            let weight = history.shift.as_ref().map_or(1.0, |shift| shift.weight)
                / history.services() as f64;
            for visit in history.seated() {
                let own = &at_spot[visit.spot];
                parties += 1;
                placed += usize::from(!own.is_empty());
                for &table in own {
                    let part = weight / own.len() as f64;
                    takings.covers[usize::from(table)] += part * f64::from(visit.size);
                    takings.revenue[usize::from(table)] += part * visit.spend.unwrap_or(0.0);
                }
            }
        }
        (2 * placed > parties).then_some(takings)
    }
}
