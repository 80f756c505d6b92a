//! Fetching what a spec looks up.
