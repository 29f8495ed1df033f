//! The words by which GMs mark what is not for the players. There is no standard, so when in
//! doubt a thing is hidden.

const MARKS: [&str; 16] = [
    "secret",
    "secrets",
    "hidden",
    "private",
    "spoiler",
    "spoilers",
    "gm",
    "gms",
    "dm",
    "dms",
    "gmonly",
    "dmonly",
    "gmnotes",
    "dmnotes",
    "referee",
    "gamemaster",
];

/// Whether a heading, a folder's name or a tag has one of them: "DM’s Notes", `gm-only`.
pub(super) fn names_a_secret(label: &str) -> bool {
    let label = label.to_lowercase();
    label.split(|c: char| !c.is_alphanumeric()).any(|word| MARKS.contains(&word))
        || ["game master", "dungeon master", "not for players"].iter().any(|mark| label.contains(mark))
}

/// Whether a cell says only that its row is hidden, and does not tell a secret.
pub(super) fn is_only_a_mark(cell: &str) -> bool {
    !cell.contains(char::is_alphanumeric) || cell.split_whitespace().count() <= 2 && names_a_secret(cell)
}
