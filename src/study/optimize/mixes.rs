//! Every way to fill the room with tables of the given sizes.

use super::layout::Layout;
use super::search::Search;
use crate::error::{Error, Fault, Remedy, Result, Setting};
use crate::floor::{LARGEST_PARTY, MOST_TABLES};

const MOST_MIXES: usize = 200_000;
const MOST_SIZES: usize = 32;
/// Areas are counted in thousandths, so that they add up exactly.
const AREA_UNITS: f64 = 1000.0;
const TABLE_SPACES: std::ops::RangeInclusive<f64> = 0.001..=1e9;

pub(super) struct Mixes {
    /// In ascending order.
    pub(super) sizes: Vec<u16>,
    /// Each mix, as a count for each size, without the kept tables.
    pub(super) counts: Vec<Vec<u16>>,
}

/// A size of table on offer.
#[derive(Clone, Copy)]
struct Offer {
    /// The seats or the area that it takes.
    cost: u64,
    /// Its position among the sizes.
    position: usize,
}

impl Mixes {
    pub(super) fn list(layout: &Layout<'_>, search: &Search) -> Result<Self> {
        let sizes = sizes_on_offer(layout, search)?;
        let room = room_for_new_tables(layout, search)?;
        let mut offers = Vec::new();
        for (position, &size) in sizes.iter().enumerate() {
            let cost = cost(search, size)?;
            offers.push(Offer { cost, position });
        }
        offers.sort_by_key(|offer| offer.cost);
        let most_new_tables = room / offers[0].cost;
        let kept: usize = layout.kept().map(|piece| piece.tables.len()).sum();
        if most_new_tables > (MOST_TABLES - kept) as u64 {
            return Err(Error::new(
                "such a room could have more than 4,096 tables, which is the limit",
            ));
        }

        let mut filler = Filler {
            offers: &offers,
            level_needed: search.area.is_none().then(|| levels_needed(&offers, room)),
            counts: vec![0; sizes.len()],
            mixes: Vec::new(),
        };
        filler.fill(offers.len() - 1, room);
        let mut counts = filler.mixes;
        counts.retain(|mix| mix.iter().any(|&count| count > 0));
        if counts.len() <= MOST_MIXES {
            layout.retain_workable(&sizes, &mut counts);
        }
        match counts.len() {
            0 if search.area.is_some() => Err(Error::new("no table fits in that area")),
            0 => Err(Error::new(format!(
                "no mix of tables of {sizes:?} has exactly {room} seats"
            ))),
            1..=MOST_MIXES => Ok(Self { sizes, counts }),
            _ => Err(
                Fault::new("there are more than 200,000 mixes, which is the limit")
                    .remedy(Remedy::new("fix some tables", Setting::Keep))
                    .remedy(Remedy::new("or offer fewer sizes", Setting::Sizes))
                    .into(),
            ),
        }
    }
}

fn sizes_on_offer(layout: &Layout<'_>, search: &Search) -> Result<Vec<u16>> {
    let mut sizes = if !search.sizes.is_empty() {
        search.sizes.clone()
    } else if search.area.is_some() {
        // The space of a shared table must be given, which is no offer of ordinary ones of its size.
        let is_only_shared = |size: u16| {
            let mut alike = layout
                .today
                .floor
                .pieces()
                .filter(|piece| piece.seats == size)
                .peekable();
            alike.peek().is_some() && alike.all(|piece| piece.is_shared())
        };
        let given = search.space.iter().map(|&(size, _)| size);
        given.filter(|&size| !is_only_shared(size)).collect()
    } else {
        layout.replaceable().map(|table| table.seats).collect()
    };
    sizes.sort_unstable();
    sizes.dedup();
    let are_tables = sizes.iter().all(|size| (1..=LARGEST_PARTY).contains(size));
    if !are_tables || !(1..=MOST_SIZES).contains(&sizes.len()) {
        let fault = Fault::new(format!(
            "expected 1 to {MOST_SIZES} table sizes from 1 to 1,000"
        ));
        let remedy = Remedy::new("offer some, for example", Setting::Sizes).value("2,4,6,8");
        return Err(fault.remedy(remedy).into());
    }
    Ok(sizes)
}

/// The seats or the area that a table takes, whichever the search counts in.
fn cost(search: &Search, size: u16) -> Result<u64> {
    if search.area.is_none() {
        return Ok(size.into());
    }
    match search.space.iter().find(|&&(given, _)| given == size) {
        Some((_, space)) if TABLE_SPACES.contains(space) => Ok(in_area_units(*space)),
        _ => {
            let fault = Fault::new(format!(
                "filling an area needs the space, above 0, of a table of {size}"
            ));
            let remedy = Remedy::new("give it, for example", Setting::Space);
            Err(fault.remedy(remedy.value(format!("{size}=2.5"))).into())
        }
    }
}

fn in_area_units(area: f64) -> u64 {
    (area * AREA_UNITS).round() as u64
}

/// The seats or the area that the kept tables leave.
fn room_for_new_tables(layout: &Layout<'_>, search: &Search) -> Result<u64> {
    let total = match (search.seats, search.area) {
        (Some(_), Some(_)) => {
            let problem = "give the room's seats or its area, not both";
            return Err(Error::in_setting(Setting::Area, problem));
        }
        (None, Some(area)) => in_area_units(area),
        (_, None) if !search.space.is_empty() => {
            let fault = Fault::in_setting(Setting::Space, "it counts only in an area");
            return Err(fault.remedy(Remedy::new("give one", Setting::Area)).into());
        }
        (Some(seats), None) => seats.into(),
        (None, None) => layout.today.floor.seats().into(),
    };
    let mut kept = 0;
    for table in layout.kept() {
        kept += cost(search, table.seats)?;
    }
    if total <= kept {
        let setting = match search.area {
            Some(_) => Setting::Area,
            None => Setting::Seats,
        };
        let fault = Fault::new("there is no room for new tables, since the kept ones count too");
        return Err(fault.remedy(Remedy::new("make more", setting)).into());
    }
    Ok(total - kept)
}

/// For each number of seats, how far up `offers` one must go to make it exactly. It keeps the search out of dead ends.
fn levels_needed(offers: &[Offer], room: u64) -> Vec<u8> {
    const UNREACHABLE: u8 = u8::MAX;
    let mut needed = vec![UNREACHABLE; room as usize + 1];
    needed[0] = 0;
    for (offer, level) in offers.iter().zip(0..) {
        let cost = offer.cost as usize;
        for seats in cost..needed.len() {
            let with_this_table = needed[seats - cost].max(level);
            needed[seats] = needed[seats].min(with_this_table);
        }
    }
    needed
}

struct Filler<'a> {
    /// Cheapest first. A level is a position in it.
    offers: &'a [Offer],
    /// Only for seats, which must come out exactly. An area is full when no further table fits.
    level_needed: Option<Vec<u8>>,
    counts: Vec<u16>,
    mixes: Vec<Vec<u16>>,
}

impl Filler<'_> {
    /// Fills `room` with the offers up to `level`, stopping just past the limit.
    fn fill(&mut self, level: usize, room: u64) {
        if self.mixes.len() > MOST_MIXES || self.is_dead_end(level, room) {
            return;
        }
        let Offer { cost, position } = self.offers[level];
        if level == 0 {
            self.counts[position] = (room / cost) as u16;
            self.mixes.push(self.counts.clone());
            return;
        }
        for count in 0..=room / cost {
            self.counts[position] = count as u16;
            self.fill(level - 1, room - count * cost);
        }
    }

    fn is_dead_end(&self, level: usize, room: u64) -> bool {
        match &self.level_needed {
            Some(needed) => usize::from(needed[room as usize]) > level,
            None => false,
        }
    }
}
