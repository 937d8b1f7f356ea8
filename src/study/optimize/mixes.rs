//! Every way to fill the room with tables of the given sizes.

use super::Search;
use super::layout::Layout;
use crate::error::{Error, Result};
use crate::floor::{LARGEST_PARTY, MOST_TABLES};

const MOST_MIXES: usize = 200_000;
const MOST_SIZES: usize = 32;
/// Areas are counted in thousandths, so that they add up exactly.
const AREA_UNITS: f64 = 1000.0;

/// The sizes in ascending order, and each mix as a count of new tables for each size.
pub(super) fn list(layout: &Layout<'_>, search: &Search) -> Result<(Vec<u16>, Vec<Vec<u16>>)> {
    let mut sizes = match (&search.sizes[..], search.area) {
        ([], Some(_)) => search.space.iter().map(|(size, _)| *size).collect(),
        ([], None) => layout.replaced().map(|table| table.seats).collect(),
        (sizes, _) => sizes.to_vec(),
    };
    sizes.sort_unstable();
    sizes.dedup();
    if !(1..=MOST_SIZES).contains(&sizes.len())
        || sizes.iter().any(|size| !(1..=LARGEST_PARTY).contains(size))
    {
        return Err(Error::new(format!(
            "expected 1 to {MOST_SIZES} table sizes from 1 to 1,000, such as --sizes 2,4,6,8"
        )));
    }
    let cost = |size: u16| match (
        search.area,
        search.space.iter().find(|(given, _)| *given == size),
    ) {
        (None, _) => Ok(u64::from(size)),
        (_, Some((_, space))) if (0.001..=1e9).contains(space) => {
            Ok((space * AREA_UNITS).round() as u64)
        }
        _ => Err(Error::new(format!(
            "--area needs the space, above 0, of a table of {size}, such as --space {size}=2.5"
        ))),
    };
    let total = match (search.seats, search.area) {
        (Some(_), Some(_)) => return Err(Error::new("give --seats or --area, not both")),
        (_, None) if !search.space.is_empty() => {
            return Err(Error::new("--space goes with --area"));
        }
        (seats, None) => seats.unwrap_or_else(|| layout.today.floor.seats()).into(),
        (_, Some(area)) => (area * AREA_UNITS).round() as u64,
    };
    let kept = layout
        .kept()
        .map(|table| cost(table.seats))
        .sum::<Result<u64>>()?;
    let room = total.checked_sub(kept).filter(|room| *room > 0);
    let room = room.ok_or_else(|| {
        Error::new("there is no room for new tables: --seats and --area count the kept tables too")
    })?;

    let mut costs: Vec<(u64, usize)> = sizes
        .iter()
        .zip(0..)
        .map(|(&size, position)| Ok((cost(size)?, position)))
        .collect::<Result<_>>()?;
    costs.sort_unstable();
    if room / costs[0].0 > (MOST_TABLES - layout.kept().count()) as u64 {
        return Err(Error::new(
            "such a room could have more than 4,096 tables, which is the limit",
        ));
    }
    let exact = search
        .area
        .is_none()
        .then(|| fewest_sizes_that_fill(&costs, room));
    let mut filler = Filler {
        costs: &costs,
        exact,
        counts: vec![0; sizes.len()],
        mixes: Vec::new(),
    };
    filler.fill(costs.len() - 1, room);
    filler
        .mixes
        .retain(|counts| counts.iter().any(|count| *count > 0));
    match filler.mixes.len() {
        0 if search.area.is_some() => Err(Error::new("no table fits in that area")),
        0 => Err(Error::new(format!(
            "no mix of tables of {sizes:?} has exactly {room} seats"
        ))),
        1..=MOST_MIXES => Ok((sizes, filler.mixes)),
        _ => Err(Error::new(
            "there are more than 200,000 mixes, which is the limit; fix some tables with --keep, or offer fewer --sizes",
        )),
    }
}

/// For each number of seats, how far up `costs` one must go to make it exactly. It keeps the search out of dead ends.
fn fewest_sizes_that_fill(costs: &[(u64, usize)], room: u64) -> Vec<u8> {
    let mut level = vec![u8::MAX; room as usize + 1];
    level[0] = 0;
    for (&(cost, _), position) in costs.iter().zip(0..) {
        for seats in cost as usize..level.len() {
            level[seats] = level[seats].min(level[seats - cost as usize].max(position));
        }
    }
    level
}

struct Filler<'a> {
    /// Cheapest first, each with the position of its size.
    costs: &'a [(u64, usize)],
    /// Seats must come out exactly; an area is full when no further table fits.
    exact: Option<Vec<u8>>,
    counts: Vec<u16>,
    mixes: Vec<Vec<u16>>,
}

impl Filler<'_> {
    /// Fills `room` with the sizes up to `level`, stopping just past the limit.
    fn fill(&mut self, level: usize, room: u64) {
        if self.mixes.len() > MOST_MIXES
            || self
                .exact
                .as_ref()
                .is_some_and(|needs| usize::from(needs[room as usize]) > level)
        {
            return;
        }
        let (cost, position) = self.costs[level];
        if level == 0 {
            self.counts[position] = (room / cost) as u16;
            return self.mixes.push(self.counts.clone());
        }
        for count in 0..=room / cost {
            self.counts[position] = count as u16;
            self.fill(level - 1, room - count * cost);
        }
    }
}
