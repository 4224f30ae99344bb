//! Enough of GLSL to learn a shader's interface and catch gross errors. It is not a compiler.

/// A global `attribute`, `uniform` or `varying`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Declaration {
    pub(super) qualifier: String,
    pub(super) ty: String,
    pub(super) name: String,
    /// Elements, if it is an array.
    pub(super) length: Option<usize>,
    /// Whether it is a sampler that only some fragments may read.
    pub(super) read_in_branch: bool,
}

/// The declarations of a shader, or an error in the form that drivers use.
pub(super) fn interface(source: &str) -> Result<Vec<Declaration>, String> {
    let fail = |line: usize, cause: &str| Err(format!("0:{line}: error: {cause}"));
    if !source.starts_with("#version 100\n") {
        return fail(1, "the shader must start with #version 100");
    }
    let mut defined = vec!["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"];
    let mut conditions: Vec<bool> = Vec::new();
    let mut open: Vec<(char, usize)> = Vec::new();
    let mut code = String::new();
    let source = without_comments(source);
    for (line, text) in (1..).zip(source.lines()) {
        let active = conditions.iter().all(|&holds| holds);
        if let Some(directive) = text.trim_start().strip_prefix('#') {
            let mut words = directive.split_whitespace();
            match (words.next().unwrap_or(""), words.next().unwrap_or("")) {
                ("define", name) if active => defined.push(name),
                ("error", _) if active => return fail(line, directive),
                ("ifdef", name) => conditions.push(defined.contains(&name)),
                ("ifndef", name) => conditions.push(!defined.contains(&name)),
                ("if", condition) => conditions.push(condition != "0"),
                (word @ ("else" | "elif" | "endif"), _) => match conditions.pop() {
                    None => return fail(line, "no #if is open"),
                    Some(held) if word != "endif" => conditions.push(!held),
                    Some(_) => {}
                },
                _ => {}
            }
        } else if active {
            for c in text.chars() {
                match c {
                    '(' => open.push((')', line)),
                    '[' => open.push((']', line)),
                    '{' => open.push(('}', line)),
                    ')' | ']' | '}' if open.pop().is_none_or(|(closer, _)| closer != c) => {
                        return fail(line, &format!("unexpected `{c}`"));
                    }
                    _ => {}
                }
            }
            code.extend([text, " "]);
        }
    }
    match open.pop() {
        Some((closer, line)) => fail(line, &format!("`{closer}` is missing")),
        None if !code.contains("void main") => fail(1, "there is no main function"),
        None => {
            let branched = words_in_branches(&code);
            let mut found: Vec<_> = code.split([';', '}']).flat_map(declarations).collect();
            for sampler in found.iter_mut().filter(|it| it.ty == "sampler2D") {
                sampler.read_in_branch = branched.contains(&sampler.name.as_str());
            }
            Ok(found)
        }
    }
}

/// The words of each statement that has a condition, or stands in a block that has one.
fn words_in_branches(code: &str) -> Vec<&str> {
    let mut blocks = Vec::new();
    let mut found = Vec::new();
    for statement in code.split_inclusive([';', '{', '}']) {
        let words = statement.split(|it: char| !it.is_alphanumeric() && it != '_');
        let is_branch = blocks.last() == Some(&true)
            || statement.contains('?')
            || words.clone().any(|word| matches!(word, "if" | "else"));
        found.extend(words.filter(|_| is_branch));
        match statement.chars().last() {
            Some('{') => blocks.push(is_branch),
            Some('}') => _ = blocks.pop(),
            _ => {}
        }
    }
    found
}

/// The source with comments removed and lines kept.
fn without_comments(mut source: &str) -> String {
    let mut kept = String::new();
    while let Some(slash) = source.find('/') {
        let (before, rest) = source.split_at(slash);
        kept.push_str(before);
        let length = match rest.as_bytes().get(1) {
            Some(b'/') => rest.find('\n').unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => {
                kept.push('/');
                1
            }
        };
        kept.extend(rest[..length].matches('\n'));
        source = &rest[length..];
    }
    kept + source
}

fn declarations(statement: &str) -> Vec<Declaration> {
    let mut words = statement
        .split_whitespace()
        .filter(|word| !matches!(*word, "lowp" | "mediump" | "highp"));
    let (Some(qualifier @ ("attribute" | "uniform" | "varying")), Some(ty)) =
        (words.next(), words.next())
    else {
        return Vec::new();
    };
    let declare = |declarator: &str| {
        let (name, length) = match declarator.split_once('[') {
            Some((name, length)) => (
                name,
                Some(length.trim_end_matches(']').parse().unwrap_or(usize::MAX)),
            ),
            None => (declarator, None),
        };
        Declaration {
            qualifier: qualifier.into(),
            ty: ty.into(),
            name: name.into(),
            length,
            read_in_branch: false,
        }
    };
    words.collect::<String>().split(',').map(declare).collect()
}

#[cfg(test)]
mod tests {
    use super::interface;

    #[test]
    fn only_active_declarations_count() {
        let source = "#version 100\n#define A\n#ifdef A\nuniform highp vec4 a[2], b; // uniform int c;\n\
                      #else\nuniform mat4 d;\n#endif\n/* } */ void main() {}";
        let found: Vec<_> = interface(source)
            .unwrap()
            .into_iter()
            .map(|d| (d.name, d.length))
            .collect();
        assert_eq!(found, [("a".into(), Some(2)), ("b".into(), None)]);
    }

    #[test]
    fn a_sampler_under_a_condition_is_noticed() {
        let source = "#version 100\nuniform sampler2D a, b, c, d;\n\
                      void main() { if (x) { y(); f(a); } g(b); z = x ? f(c) : y; if (x) y(); else f(d); }";
        let found = interface(source)
            .unwrap()
            .into_iter()
            .map(|it| it.read_in_branch);
        assert_eq!(Vec::from_iter(found), [true, false, true, true]);
    }

    #[test]
    fn errors_name_their_line() {
        let error = interface("#version 100\n/*\n*/\nvoid main() { f(; }\n").unwrap_err();
        assert_eq!(error, "0:4: error: unexpected `}`");
    }
}
