//! Values that are saved with a version, and brought up to date when loaded.

use serde::Serialize;
use serde::de::DeserializeOwned;
pub use serde_json::Value;

/// A type that can be saved. Use ordered maps in it: a `HashMap` is written in a different order
/// in each run, and such a game does not resimulate.
pub trait Saved: Serialize + DeserializeOwned + 'static {
    /// Raise this whenever old saves would no longer deserialise, or would mean something else.
    const VERSION: u32 = 1;

    /// Changes a save of `version` into one of the next version. It is called once for each step.
    fn migrate(version: u32, _save: &mut Value) -> crate::Result<()> {
        Err(format!("there is no migration from version {version}").into())
    }
}

/// Reads the JSON back, since it writes a NaN as `null` and such a save could never be loaded.
pub(super) fn encode<T: Saved>(value: &T) -> Result<Vec<u8>, String> {
    let bytes = serde_json::to_vec(value).map_err(|error| error.to_string())?;
    decode::<T>(T::VERSION, &bytes)
        .map_err(|cause| format!("it would not load again, as with a NaN in it: {cause}"))?;
    Ok(bytes)
}

pub(super) fn decode<T: Saved>(version: u32, bytes: &[u8]) -> Result<T, String> {
    if version > T::VERSION {
        return Err(format!(
            "it is of version {version}, from a newer game: this one reads up to {}",
            T::VERSION
        ));
    }
    if version == T::VERSION {
        return serde_json::from_slice(bytes).map_err(|error| error.to_string());
    }
    let mut save = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    (version..T::VERSION)
        .try_for_each(|step| T::migrate(step, &mut save))
        .map_err(|error| error.to_string())?;
    serde_json::from_value(save).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Saved for (f32, String) {
        const VERSION: u32 = 3;

        fn migrate(version: u32, save: &mut Value) -> crate::Result<()> {
            match version {
                1 => *save = serde_json::json!([save]),
                _ => save.as_array_mut().ok_or("not a list")?.push("Ann".into()),
            }
            Ok(())
        }
    }

    #[test]
    fn an_old_save_is_migrated_step_by_step_and_a_newer_one_refused() {
        assert_eq!(decode(1, b"0.5"), Ok((0.5, "Ann".to_owned())));
        assert!(
            decode::<(f32, String)>(4, b"[]")
                .unwrap_err()
                .contains("newer game")
        );
    }

    #[test]
    fn a_value_that_would_not_load_is_not_saved() {
        assert!(
            encode(&(f32::NAN, String::new()))
                .unwrap_err()
                .contains("NaN")
        );
    }
}
