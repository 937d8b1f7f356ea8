//! The classes of party met so far, each worked out once.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::{Class, Floor, Party, Setup, Wish};
use crate::stats::grown_to;

/// A class's position in [`Classes`].
pub(crate) type ClassId = u32;

/// A class is worked out when it is first asked for. All that a floor allows would be a thousand
/// sizes times every wish.
#[derive(Clone, Debug, Default)]
pub(crate) struct Classes {
    /// Spares the usual party, which has no wish, the hashing of `ids`. See [`place_without_wish`].
    without_wish: Vec<Option<ClassId>>,
    /// By party, whether it is booked, and the tables that it may not have.
    ids: FxHashMap<(Party, bool, Setup), ClassId>,
    classes: Vec<Class>,
}

/// Each size has two places in [`Classes::without_wish`]: the walk-ins', then the booked parties'.
fn place_without_wish(size: u16, booked: bool) -> usize {
    const PLACES_PER_SIZE: usize = 2;
    usize::from(size) * PLACES_PER_SIZE + usize::from(booked)
}

impl Classes {
    #[inline]
    pub(crate) fn id(&mut self, floor: &Floor, party: &Party, booked: bool) -> ClassId {
        let known = self.known(party, booked);
        known.unwrap_or_else(|| self.look_up(floor, party, booked))
    }

    /// `None` for a party with a wish, and for one of a class that has not been met.
    #[inline]
    pub(crate) fn known(&self, party: &Party, booked: bool) -> Option<ClassId> {
        let id = *self
            .without_wish
            .get(place_without_wish(party.size, booked))?;
        id.filter(|_| party.wish.section.is_none() && party.wish.kind.is_none())
    }

    /// For a floor on which a table has been closed or opened. Each class keeps its id.
    pub(crate) fn work_out_again(&mut self, floor: &Floor) {
        for (&(party, booked, barred), &id) in &self.ids {
            self.classes[id as usize] = Class::new(floor, party, booked, floor.members(barred));
        }
    }

    /// Whether any setup could ever seat the party, booked or not.
    pub(crate) fn can_seat(&mut self, floor: &Floor, party: Party) -> bool {
        let id = self.id(floor, &party, false);
        self[id].is_seatable()
    }

    /// The class of a party that may have none of the `barred` tables.
    #[cold]
    pub(crate) fn id_without(
        &mut self,
        floor: &Floor,
        party: Party,
        booked: bool,
        barred: Setup,
    ) -> ClassId {
        *self.ids.entry((party, booked, barred)).or_insert_with(|| {
            self.classes
                .push(Class::new(floor, party, booked, floor.members(barred)));
            self.classes.len() as ClassId - 1
        })
    }

    #[cold]
    fn look_up(&mut self, floor: &Floor, &party: &Party, booked: bool) -> ClassId {
        let id = self.id_without(floor, party, booked, Setup::NONE);
        if party.wish == Wish::default() {
            let place = place_without_wish(party.size, booked);
            *grown_to(&mut self.without_wish, place) = Some(id);
        }
        id
    }
}

impl Index<ClassId> for Classes {
    type Output = Class;
    #[inline]
    fn index(&self, id: ClassId) -> &Class {
        &self.classes[id as usize]
    }
}
