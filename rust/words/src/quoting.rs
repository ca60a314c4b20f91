//! How a message quotes its input.

/// The most characters that a message quotes. The largest board's text fits whole.
const MAX_QUOTE: usize = 140;

/// The text in quotes, shortened if it is long.
pub fn shown(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    format!("{quote}{}{quote}", shortened(text, MAX_QUOTE - 2))
}

/// At most `limit` characters, with escapes in place of any that could command a terminal.
pub fn shortened(text: &str, limit: usize) -> String {
    let mut visible = String::new();
    for sign in text.chars().take(limit + 1) {
        if is_invisible(sign) { visible.extend(sign.escape_default()) } else { visible.push(sign) }
    }
    if visible.chars().count() <= limit {
        return visible;
    }
    visible.chars().take(limit - 3).chain("...".chars()).collect()
}

/// Controls, unusual spaces, marks of direction, and code points that are no characters.
pub fn is_invisible(sign: char) -> bool {
    sign.is_control()
        || (sign.is_whitespace() && sign != ' ')
        || matches!(sign, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(sign, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
