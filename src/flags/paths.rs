//! Making sure that no output lands on an input or on another output.

use std::path::{Path, PathBuf};

use crate::error::RunError;

/// Refuses `outputs` if any is the same file as another or as one of `inputs`.
pub fn check_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), RunError> {
    let mut taken: Vec<_> = inputs.into_iter().map(resolve).collect();
    // Devices such as /dev/null can take any number of outputs.
    for output in outputs
        .into_iter()
        .filter(|output| output.is_file() || !output.exists())
    {
        let resolved = resolve(output);
        if taken.contains(&resolved) {
            return Err(RunError::Usage(format!(
                "{} is named twice, and one use would overwrite the other",
                output.display()
            )));
        }
        taken.push(resolved);
    }
    Ok(())
}

fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let beside = || {
        Some(
            absolute
                .parent()?
                .canonicalize()
                .ok()?
                .join(absolute.file_name()?),
        )
    };
    absolute
        .canonicalize()
        .ok()
        .or_else(beside)
        .unwrap_or(absolute)
}
