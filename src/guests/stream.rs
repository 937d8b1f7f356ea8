//! The streams of random numbers from which a run is drawn.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// A run's number fills the 54 bits from here up, which is far more than a study may have.
const RUN_SHIFT: u32 = 2;

/// Each run has a stream for each purpose, so that drawing more for one leaves the others alone.
///
/// A purpose's number uses only the bits that the run's leaves free: the lowest two and the highest eight.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(super) enum Stream {
    WalkIns = 0,
    Requests = 1,
    /// How busy the whole night is.
    Night = 2,
    /// What a list leaves unsaid.
    Listed = 3,
    /// What is left of the evening of those who are there already.
    Present = 1 << 56,
    /// Which groups of tables are shut.
    Closures = 2 << 56,
}

impl Stream {
    pub(super) fn open(self, seed: u64, run: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream((run << RUN_SHIFT) ^ self as u64);
        rng
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::RngExt;

    use super::Stream::*;

    #[test]
    fn no_two_purposes_or_runs_draw_the_same_numbers() {
        let mut first_draws = HashSet::new();
        for stream in [WalkIns, Requests, Night, Listed, Present, Closures] {
            for run in [0, 1, 2, 3, 64, 1_000_000_000_000, (1 << 54) - 1] {
                assert!(first_draws.insert(stream.open(1, run).random::<u64>()));
            }
        }
    }
}
