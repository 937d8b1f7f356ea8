//! Nothing of the user's changes in silence.
