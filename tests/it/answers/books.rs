//! "No problems" and "Yes" are said only of what was tested.
