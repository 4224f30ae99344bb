//! Reading a model's file, in whichever format it is.

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};

use super::surface::LinkedFiles;
use super::{ModelData, gltf, mdl, obj};

impl Asset for ModelData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let bytes = files.bytes(path)?;
        if bytes.starts_with(b"Kaydara FBX")
            || bytes.starts_with(b"; FBX")
            || path.has_extension("fbx")
        {
            return Err(
                path.error("FBX is not read; convert it with `assimp export IN.fbx OUT.glb`")
            );
        }
        let mut linked = LinkedFiles::new(files);
        let mut model = if bytes.starts_with(b"MDL") || path.has_extension("mdl") {
            mdl::read(path, &bytes, &mut linked)
        } else if bytes.starts_with(b"glTF")
            || bytes.trim_ascii_start().starts_with(b"{")
            || path.has_extension("gltf")
            || path.has_extension("glb")
        {
            gltf::read(path, &bytes, &mut linked)
        } else {
            obj::read(path, &bytes, &mut linked)
        }?;
        if !model
            .rig
            .rest_matrices()
            .iter()
            .all(|matrix| matrix.is_finite())
        {
            return Err(path.error("its nodes' transforms multiply past the range of a number"));
        }
        // Here it is done by whichever thread loads the model.
        model.reach = Some(model.find_reach());
        model.warnings = linked.warnings;
        for warning in &model.warnings {
            log::warn!("{warning}; {path} is loaded without it");
        }
        if !model.left_out.is_empty() {
            log::warn!("{path} is drawn without {}", model.left_out.join(", "));
        }
        for (number, surface) in model
            .surfaces
            .iter_mut()
            .enumerate()
            .filter(|it| it.1.name.is_empty())
        {
            surface.name = number.to_string();
        }
        Ok(model)
    }
}
