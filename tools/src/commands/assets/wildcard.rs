//! Names in which `*` stands for any text.

/// Whether `pattern` is all of `text`.
pub(super) fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    text.strip_prefix(first)
        .and_then(|text| text.strip_suffix(last))
        .and_then(|text| {
            middle
                .split('*')
                .try_fold(text, |text, piece| Some(text.split_once(piece)?.1))
        })
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text_and_the_rest_for_itself() {
        for pattern in ["*", "a/b.png", "*.png", "a*b*g", "a/b*.png", "**"] {
            assert!(matches(pattern, "a/b.png"), "{pattern}");
        }
        for pattern in ["", "a", "*.jpg", "b*", "a/b.*.png", "*g*b*"] {
            assert!(!matches(pattern, "a/b.png"), "{pattern}");
        }
    }
}
