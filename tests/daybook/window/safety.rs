//! Outside changes, failed writes and random use.
