//! The Rules screen.
