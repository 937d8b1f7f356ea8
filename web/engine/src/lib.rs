//! The library as the browser app calls it. Values cross as JSON, whose types [`declarations`] gives to TypeScript,
//! and an error is thrown as a JSON list of faults.

mod declarations;
mod files;
mod json;
mod night;
mod question;
mod restaurant;
mod stand;
mod study;
mod tonight;

pub use declarations::declarations;
pub use files::Files;
pub use restaurant::{change, open, start, typed_clock};
pub use stand::{stand_log, stand_room, stand_view};
pub use study::Study;
