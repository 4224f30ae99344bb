//! GLSL ES 1.00 as GLSL 1.20, the desktop language from which it was cut.

/// Changes the version, and blanks out precision statements and qualifiers, whose words 1.20
/// reserves. Every line keeps its number.
pub(super) fn for_desktop(source: &str) -> String {
    let source = source.replacen("#version 100", "#version 120", 1);
    let in_name = |next: char| next.is_ascii_alphanumeric() || next == '_';
    let mut desktop = String::with_capacity(source.len());
    let mut rest = source.as_str();
    let mut in_statement = false;
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest[2..].find(end).map(|at| 2 + at + end.len());
        let length = match rest.get(..2) {
            Some("//") => through("\n"),
            Some("/*") => through("*/"),
            _ if in_name(first) => rest.find(|next| !in_name(next)),
            _ => Some(first.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        in_statement |= token == "precision";
        if in_statement || matches!(token, "lowp" | "mediump" | "highp") {
            desktop.extend(token.matches('\n'));
        } else {
            desktop.push_str(token);
        }
        in_statement &= token != ";";
    }
    desktop
}

#[cfg(test)]
mod tests {
    use super::for_desktop;

    #[test]
    fn precision_goes_and_names_comments_and_lines_stay() {
        let source = "#version 100\nprecision /* ; */\nhighp float;lowp vec4 lowpass; // precision é\nfloat my_precision; /*";
        assert_eq!(
            for_desktop(source),
            "#version 120\n\n vec4 lowpass; // precision é\nfloat my_precision; /*"
        );
    }
}
