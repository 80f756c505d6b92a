//! Scenarios for the spec layer as a whole.
