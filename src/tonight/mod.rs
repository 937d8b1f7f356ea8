//! The studies of one service's book and room, for the host's stand.
//!
//! Each needs one service. Of a week, that is the shift which an export's days and times point to.

pub(crate) mod quote;
pub(crate) mod replay;
pub(crate) mod reseat;
