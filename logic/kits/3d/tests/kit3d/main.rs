//! The parts of the kit that need no running game.

#[cfg(feature = "bake")]
mod bake;
#[cfg(feature = "physics")]
mod character;
mod gltf;
mod mdl;
#[cfg(feature = "physics")]
mod mechanics;
mod obj;
#[cfg(feature = "physics")]
mod physics;
mod text;

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Embedded, Files};

fn load<T: Asset>(name: &str, bytes: impl AsRef<[u8]>) -> Result<T, AssetError> {
    Files::new(&Embedded::new().file(name, bytes.as_ref().to_vec())).load(&AssetPath::new(name)?)
}

#[track_caller]
fn refused<T: Asset>(name: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let error = load::<T>(name, bytes)
        .err()
        .expect("it is refused")
        .to_string();
    assert!(error.contains(expected), "{error}");
}
