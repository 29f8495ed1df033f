//! Enter carries a list or a quote on, and ends it on an empty line.

/// `cursor` stands just after the line break that was typed. Returns where it goes, if it moves.
pub(super) fn carry_on(text: &mut String, cursor: usize) -> Option<usize> {
    let before = text.get(..cursor)?.strip_suffix('\n')?;
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = &before[start..];
    let (words, next) = marker(line)?;
    if words.trim().is_empty() {
        text.replace_range(start..cursor, "\n");
        return Some(start + 1);
    }
    text.insert_str(cursor, &next);
    Some(cursor + next.len())
}

/// The words after a line's marker, and the marker of the line that follows it.
fn marker(line: &str) -> Option<(&str, String)> {
    let item = line.trim_start_matches([' ', '\t', '>']);
    let indent = &line[..line.len() - item.len()];
    for (written, next) in [("- [ ] ", "- [ ] "), ("- [x] ", "- [ ] "), ("- ", "- "), ("* ", "* ")] {
        if let Some(words) = item.strip_prefix(written) {
            return Some((words, format!("{indent}{next}")));
        }
    }
    if let Some((number, words)) = item.split_once(". ")
        && let Ok(number) = number.parse::<u16>()
    {
        return Some((words, format!("{indent}{}. ", u32::from(number) + 1)));
    }
    indent.contains('>').then(|| (item, indent.to_owned()))
}
