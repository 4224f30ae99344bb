//! `tickreel view`.

use std::process::ExitCode;

use anyhow::Result;
use tickreel::internal::check_distinct;

use crate::kinds::{View, kind_of};

impl View {
    pub(crate) fn run(self) -> Result<ExitCode> {
        check_distinct([self.subject.file.as_path()], self.flags.outputs())?;
        (kind_of(&self.subject.file)?.view)(self)
    }
}
