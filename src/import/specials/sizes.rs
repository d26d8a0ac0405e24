//! The largest creature that a special works on: `any size`, `Large or smaller`, `two sizes smaller`.

use super::terms::{Words, number};
use super::words::skip;
use crate::model::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeLimit {
    Named(Size),
    /// So many sizes above its owner's, or below if negative.
    FromOwn(i32),
}

impl SizeLimit {
    pub fn for_owner(self, own: Size) -> Size {
        match self {
            Self::Named(size) => size,
            Self::FromOwn(steps) => own.grown(steps),
        }
    }
}

/// The limit that the first words give, which it takes off them.
pub fn limit(words: &mut Words) -> Option<SizeLimit> {
    // Every word of a text comes here, and few have one of these so near.
    if !words.iter().take(6).any(|it| matches!(*it, "size" | "sizes" | "smaller" | "up")) {
        return None;
    }
    if skip("any size", words) {
        return Some(SizeLimit::Named(Size::Colossal));
    }
    let is_most = skip("up to", words) || skip("no more than", words);
    let own = ["its|their|his|her own? size", "the same size"];
    if own.iter().any(|it| skip(it, words)) {
        return (skip("or smaller", words) || is_most).then_some(SizeLimit::FromOwn(0));
    }
    // `Lar` and `med` would pass for sizes too.
    if let Some(size) = words.first().filter(|it| it.len() > 3).and_then(|it| it.parse().ok()) {
        *words = &words[1..];
        let is_limit = skip("size|sized? or smaller", words) || is_most;
        return is_limit.then_some(SizeLimit::Named(size));
    }
    skip("at least", words);
    let steps =
        number(words).filter(|_| skip("or? more? size|sizes category|categories?", words))?;
    if skip("smaller", words) {
        return Some(SizeLimit::FromOwn(-steps));
    }
    (is_most && skip("larger", words)).then_some(SizeLimit::FromOwn(steps))
}
