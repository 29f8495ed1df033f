//! The house system's tables.
