//! How the whole restaurant reads in text, charts and reports.
