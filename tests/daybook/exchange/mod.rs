//! Other tools' files in, and everything out.
