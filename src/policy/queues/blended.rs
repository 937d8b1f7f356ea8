//! The larger party goes first, until one has waited `blend_after` minutes.

use std::sync::Arc;

use super::{Queue, QueueRule};
use crate::error::Result;
use crate::policy::{Policy, RoomView, Seating};
use crate::time::Millis;

pub(super) const QUEUE: Queue = Queue {
    word: "blended",
    durations: &[("blend_after", Millis::minutes(15))],
    build: |durations| {
        Arc::new(Blended {
            after: durations[0],
        })
    },
};

#[derive(Debug)]
struct Blended {
    after: Millis,
}

impl Policy for Blended {
    fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>> {
        Ok(room.first_to_sit(self))
    }
}

impl QueueRule for Blended {
    fn describe(&self) -> String {
        format!(
            "The host seats the largest waiting party that fits, but first any that has waited {} min.",
            self.after
        )
    }

    fn instruct(&self) -> String {
        format!(
            "Seat the largest waiting party that fits, but first any that has waited {} min.",
            self.after
        )
    }

    fn rank(&self, size: u16, waited: Millis) -> i64 {
        if waited >= self.after {
            i64::MIN
        } else {
            -i64::from(size)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Input, Options, Scenario, simulate_guests};

    const ONE_TABLE: &str = r#"
version = 1
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = "1-4", stay = 30 }]
tables = [{ ids = [1], seats = 4 }]
seating = { queue = "blended" }
"#;

    /// When each sits down. At minute 30 the single has waited 20 minutes, the pair 18 and the four 10.
    fn seated(settings: &[&str]) -> Vec<f64> {
        let scenario = Scenario::from_toml("one table", ONE_TABLE)
            .unwrap()
            .with(settings)
            .unwrap();
        let guests =
            Input::read("guests", "time,size\n0,2\n10,1\n12,2\n20,4\n".as_bytes()).unwrap();
        let result = simulate_guests(&scenario, &guests, &Options::default().runs(1)).unwrap();
        result
            .records()
            .map(|record| record.unwrap().seated.unwrap())
            .collect()
    }

    #[test]
    fn those_who_have_waited_long_go_first_by_arrival() {
        assert_eq!(seated(&[]), [0.0, 30.0, 60.0, 90.0]);
    }

    #[test]
    fn a_wait_of_just_blend_after_is_long() {
        assert_eq!(seated(&["seating.blend_after=20"]), [0.0, 30.0, 60.0, 90.0]);
        assert_eq!(seated(&["seating.blend_after=21"]), [0.0, 60.0, 90.0, 30.0]);
    }

    #[test]
    fn until_then_the_larger_party_goes_first() {
        assert_eq!(
            seated(&["seating.blend_after=600"]),
            [0.0, 90.0, 60.0, 30.0]
        );
    }
}
