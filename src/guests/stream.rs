//! The streams of random numbers from which a run is drawn.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Each run has a stream for each purpose, so that drawing more for one leaves the others alone.
///
/// A new purpose takes the next number. The numbers decide what a seed draws, so they never change.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Stream {
    WalkIns = 0,
    Requests = 1,
    /// How busy the whole night is.
    Night = 2,
    /// What a list leaves unsaid.
    Listed = 3,
    /// What is left of the evening of those who are there already.
    Present = 4,
}

impl Stream {
    pub(super) fn open(self, seed: u64, run: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(chacha_stream(self as u8, run));
        rng
    }
}

/// Purposes come in banks of four. From its lowest bit, a ChaCha stream number holds the purpose's
/// place in its bank, then the run, then the bank.
const PLACE_BITS: u32 = 2;
const RUN_BITS: u32 = 54;
const BANK_SIZE: u8 = 1 << PLACE_BITS;

/// It differs for every purpose and every run below 2^54, which is far more than a study may have.
fn chacha_stream(purpose: u8, run: u64) -> u64 {
    let bank = u64::from(purpose / BANK_SIZE);
    let place = u64::from(purpose % BANK_SIZE);
    let within_bank = (run << PLACE_BITS) | place;
    (bank << (RUN_BITS + PLACE_BITS)) ^ within_bank
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::RngExt;

    use super::*;

    const NAMED: [Stream; 4] = [
        Stream::WalkIns,
        Stream::Requests,
        Stream::Night,
        Stream::Listed,
    ];
    const RUNS: [u64; 7] = [0, 1, 2, 3, 64, 1_000_000_000_000, (1 << RUN_BITS) - 1];

    #[test]
    fn the_first_four_streams_keep_their_released_numbers() {
        let numbers = |run| NAMED.map(|stream| stream.open(1, run).get_stream());
        assert_eq!(numbers(0), [0, 1, 2, 3]);
        assert_eq!(numbers(1), [4, 5, 6, 7]);
        assert_eq!(numbers(1000), [4000, 4001, 4002, 4003]);
        assert_eq!(numbers(u64::MAX), [3, 2, 1, 0].map(|less| u64::MAX - less));
    }

    #[test]
    fn no_two_purposes_or_runs_share_a_stream_number() {
        let mut seen = HashSet::new();
        for purpose in 0..=u8::MAX {
            for run in RUNS {
                let is_new = seen.insert(chacha_stream(purpose, run));
                assert!(is_new, "purpose {purpose}, run {run}");
            }
        }
    }

    #[test]
    fn streams_of_different_names_or_runs_draw_different_numbers() {
        let mut first_draws = HashSet::new();
        for stream in NAMED {
            for run in RUNS {
                first_draws.insert(stream.open(1, run).random::<u64>());
            }
        }
        assert_eq!(first_draws.len(), NAMED.len() * RUNS.len());
    }
}
