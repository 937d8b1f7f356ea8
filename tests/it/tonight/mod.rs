//! One service as it happens: typed times, statuses, and the room that `quote` and `reseat` share. All data is invented.

mod typed_times;
