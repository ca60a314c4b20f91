//! How a message quotes its input.

/// The most characters that a message quotes. The largest board's text fits whole.
const MAX_QUOTE: usize = 140;

/// The text in quotes, shortened if it is long.
pub fn shown(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    format!("{quote}{}{quote}", shortened(text, MAX_QUOTE - 2))
}

/// At most `limit` characters, with escapes in place of any that could control a terminal.
pub fn shortened(text: &str, limit: usize) -> String {
    let mut visible = String::new();
    for ch in text.chars().take(limit + 1) {
        if is_invisible(ch) { visible.extend(ch.escape_default()) } else { visible.push(ch) }
    }
    if visible.chars().count() <= limit {
        return visible;
    }
    visible.chars().take(limit - 3).chain("...".chars()).collect()
}

/// Controls, unusual spaces, marks of direction, and code points that are no characters.
pub fn is_invisible(ch: char) -> bool {
    ch.is_control()
        || (ch.is_whitespace() && ch != ' ')
        || matches!(ch, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(ch, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
