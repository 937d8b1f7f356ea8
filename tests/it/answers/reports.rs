//! Reports and charts show what matters.
