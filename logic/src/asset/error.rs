//! An asset that could not be loaded.

use std::fmt;

/// Names the file, the place in it if there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetError {
    path: String,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
}

impl AssetError {
    /// The cause that the journal holds for a file that is not there.
    pub(crate) const NOT_FOUND: &str = "there is no such file";

    /// An error about a whole file.
    pub fn new(path: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            path: path.to_string(),
            line: None,
            column: None,
            cause: cause.to_string(),
        }
    }

    /// At a line, counted from 1.
    pub fn at_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    /// At a line and column, counted from 1.
    pub fn at(self, line: usize, column: usize) -> Self {
        Self {
            column: Some(column),
            ..self.at_line(line)
        }
    }

    /// The file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The line, if the error has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether there is no such file.
    pub fn is_not_found(&self) -> bool {
        self.cause == Self::NOT_FOUND
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)?;
        for number in [self.line, self.column].iter().flatten() {
            write!(f, ":{number}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for AssetError {}
