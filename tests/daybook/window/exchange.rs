//! Calendars, imports, exports and search, in the window.
