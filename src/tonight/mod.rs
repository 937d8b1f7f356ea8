//! The studies of one service's book and room, for the host's stand.
//!
//! Each needs one service. Of a week, that is the shift which an export's days and times point to.
//!
//! [`placing`] books requests in order and moves nobody, and the [`solver`] finds what moving them would allow. The
//! studies stand on those two, and the app's `desk` on the studies.

#[cfg(feature = "front")]
pub(crate) mod desk;
pub(crate) mod placing;
pub(crate) mod quote;
pub(crate) mod replay;
pub(crate) mod reseat;
pub(crate) mod scope;
mod solver;
