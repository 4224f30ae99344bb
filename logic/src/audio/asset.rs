//! Sound files as assets.

use tickreel_media::sound::decode_sound;
use tickreel_protocol::resource::SoundData;

use crate::asset::{Asset, AssetError, AssetPath, Files};

impl Asset for SoundData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let sound = decode_sound(&files.bytes(path)?).map_err(|error| path.error(error))?;
        Ok(sound.data)
    }
}
