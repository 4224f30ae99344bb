//! Reading a condition, and pointing at its mistake.

use anyhow::{Error, Result, anyhow};
use tickreel::internal::state::Path;

use super::condition::{Condition, Operand, Relation};

/// How deep brackets and `!` may nest.
const MAX_DEPTH: usize = 64;
const RELATIONS: [(&str, Relation); 6] = [
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

pub(super) fn condition(text: &str) -> Result<Condition> {
    let mut parser = Parser { text, at: 0 };
    let condition = parser.any(0)?;
    if !parser.rest().is_empty() {
        return Err(parser.expected("`==`, `!=`, `<`, `<=`, `>`, `>=`, `&&`, `||` or the end"));
    }
    Ok(condition)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn any(&mut self, depth: usize) -> Result<Condition> {
        let mut terms = vec![self.all(depth)?];
        while self.eat("||") {
            terms.push(self.all(depth)?);
        }
        Ok(Condition::Any(terms))
    }

    fn all(&mut self, depth: usize) -> Result<Condition> {
        let mut terms = vec![self.term(depth)?];
        while self.eat("&&") {
            terms.push(self.term(depth)?);
        }
        Ok(Condition::All(terms))
    }

    fn term(&mut self, depth: usize) -> Result<Condition> {
        if depth > MAX_DEPTH {
            return Err(self.expected("less nesting"));
        } else if self.eat("!") {
            return Ok(Condition::Not(Box::new(self.term(depth + 1)?)));
        } else if self.eat("(") {
            let inner = self.any(depth + 1)?;
            return self.close().map(|()| inner);
        }
        let left = self.operand()?;
        let relation = RELATIONS.iter().find(|(sign, _)| self.eat(sign));
        match (left, relation) {
            (left, Some(&(_, relation))) => Ok(Condition::Compare(left, relation, self.operand()?)),
            (Operand::Path(path), None) => Ok(Condition::Flag(path)),
            (_, None) => Err(self.expected("`==`, `!=`, `<`, `<=`, `>` or `>=`")),
        }
    }

    fn operand(&mut self) -> Result<Operand> {
        if self.eat("len(") {
            let path = self.path()?;
            return self.close().map(|()| Operand::Length(path));
        }
        let rest = self.rest();
        let in_word = |next: char| next.is_alphanumeric() || "_.-+".contains(next);
        let word = rest.split(|next| !in_word(next)).next().unwrap_or_default();
        let length = if rest.starts_with('"') {
            self.quoted_length()?
        } else if word.parse::<f64>().is_ok()
            || matches!(word, "true" | "false")
            || word.starts_with(char::is_uppercase) && !word.contains('.')
        {
            word.len()
        } else if word.starts_with(|first: char| first.is_alphabetic() || "_.".contains(first))
            || rest.starts_with('[')
        {
            return self.path().map(Operand::Path);
        } else {
            return Err(self.expected("a path, a number, a variant or text in double quotes"));
        };
        self.at += length;
        Ok(Operand::Literal(rest[..length].into()))
    }

    fn quoted_length(&mut self) -> Result<usize> {
        let mut escaped = true;
        for (at, next) in self.rest().char_indices() {
            if next == '"' && !escaped {
                return Ok(at + 1);
            }
            escaped = next == '\\' && !escaped;
        }
        Err(self.expected("a closing `\"` for this one"))
    }

    fn path(&mut self) -> Result<Path> {
        let parsed = Path::parse_start(self.rest());
        self.at += parsed.as_ref().map_or_else(|error| error.at, |path| path.1);
        parsed
            .map(|(path, _)| path)
            .map_err(|error| self.expected(error.expected))
    }

    fn close(&mut self) -> Result<()> {
        if self.eat(")") {
            return Ok(());
        }
        Err(self.expected("`)`"))
    }

    /// What is left, after any spaces.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        if found {
            self.at += sign.len();
        }
        found
    }

    fn expected(&self, what: &str) -> Error {
        let column = self.text[..self.at].chars().count();
        let shown = self.text.replace(char::is_control, " ");
        anyhow!(
            "expected {what} at character {} of the condition\n    {shown}\n    {}^",
            column + 1,
            " ".repeat(column)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caret_points_at_the_mistake() {
        for (text, column) in [
            ("hp = 3", 3),
            ("hp < ", 5),
            ("(hp < 1", 7),
            ("é[1 > 0", 1),
            ("a == \"b", 5),
            ("3", 1),
            (&"!".repeat(9999), 65),
        ] {
            let error = condition(text).unwrap_err().to_string();
            let caret = error.lines().last().unwrap().find('^');
            assert_eq!(caret, Some(4 + column), "{error}");
        }
    }
}
