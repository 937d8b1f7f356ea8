//! Which groups of `sometimes_closed` the guests of a run find shut.

use rand::RngExt;

use super::stream::Stream;
use crate::floor::Shut;
use crate::scenario::Service;

/// `seed` is the study's. Each group takes one number in its turn, whatever its tables and its
/// share, so scenarios that are compared have the same luck.
pub(crate) fn draw_shut(service: &Service, seed: u64, run: u64) -> Shut {
    let closures = &service.floor.closures;
    let mut shut = Shut::NONE;
    if closures.is_empty() {
        return shut;
    }
    let mut rng = Stream::Closures.open(service.own_seed(seed), run);
    for (position, closure) in closures.iter().enumerate() {
        if rng.random::<f64>() < closure.share {
            shut = shut.with(position);
        }
    }
    shut
}
