//! Cuts a line into words, `option=value` pairs and comma-separated lists.

use std::borrow::Cow;

/// Far more than any command needs, and little enough to refuse at once.
pub const LONGEST_LINE: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// As it was typed.
    pub source: &'a str,
    pub key: Option<String>,
    /// The value, cut at each comma that is outside quotes.
    pub items: Vec<String>,
}

impl Token<'_> {
    pub fn text(&self) -> String {
        self.items.join(",")
    }
}

pub fn check_length(line: &str) -> Result<(), String> {
    let fits = (line.len() <= LONGEST_LINE).then_some(());
    fits.ok_or_else(|| format!("a line holds at most {LONGEST_LINE} bytes"))
}

pub fn tokens(line: &str) -> Result<Vec<Token<'_>>, String> {
    check_length(line)?;
    match scan(line) {
        (tokens, false) => Ok(tokens),
        (_, true) => Err("a quote is not closed".into()),
    }
}

/// The tokens, and whether the last one ends inside quotes, as it may while it is being typed.
pub fn scan(line: &str) -> (Vec<Token<'_>>, bool) {
    let (mut tokens, mut inside) = (Vec::new(), false);
    let mut chars = line.char_indices().peekable();
    while let Some(&(start, first)) = chars.peek() {
        if first.is_whitespace() {
            chars.next();
            continue;
        }
        let (mut key, mut items, mut item, mut quoted) = (None, Vec::new(), String::new(), false);
        while let Some((_, c)) = chars.next_if(|(_, c)| inside || !c.is_whitespace()) {
            match c {
                '"' | '“' | '”' if inside && chars.next_if(|&(_, next)| next == c).is_some() => {
                    item.push(c)
                }
                '"' | '“' | '”' => (inside, quoted) = (!inside, true),
                '=' if !quoted && key.is_none() && items.is_empty() => {
                    key = Some(std::mem::take(&mut item).to_lowercase().replace('_', "-"));
                }
                ',' if !inside => items.push(std::mem::take(&mut item)),
                c => item.push(c),
            }
        }
        items.push(item);
        let end = chars.peek().map_or(line.len(), |&(end, _)| end);
        tokens.push(Token { source: &line[start..end], key, items });
    }
    (tokens, inside)
}

/// The words of typed text, as they were typed, without any `option=value`.
pub fn bare_words(text: &str) -> impl Iterator<Item = &str> {
    let tokens = scan(text).0.into_iter().filter(|token| token.key.is_none());
    tokens.flat_map(|token| token.source.split_whitespace())
}

/// `text` as one word of a line, whatever it holds.
pub fn quote(text: &str) -> Cow<'_, str> {
    let plain =
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-+/.':".contains(c));
    if plain && !super::verbs().any(|verb| verb.flag(text).is_some()) {
        return text.into();
    }
    let doubled = ['"', '“', '”']
        .into_iter()
        .fold(text.to_owned(), |text, c| text.replace(c, &format!("{c}{c}")));
    format!("\"{doubled}\"").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hold_spaces_commas_and_equals_signs() {
        let tokens = tokens(r#"damage "Ann, Jr",Bo With="a=b c""#).unwrap();
        assert_eq!(tokens[1].items, ["Ann, Jr", "Bo"]);
        assert_eq!((tokens[2].key.as_deref(), &*tokens[2].text()), (Some("with"), "a=b c"));
    }
}
