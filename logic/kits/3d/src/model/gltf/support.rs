//! Which versions and extensions of glTF are read, and what to do about the others.

use serde_json::Value;

use super::{Item, Result};
use crate::model::surface::LinkedFiles;

const EXTENSIONS: [&str; 9] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
pub(super) const DRACO: &str = "KHR_draco_mesh_compression";
pub(super) const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

pub(super) fn check(root: &Item<'_>, linked: &mut LinkedFiles<'_, '_>) -> Result<()> {
    let asset = root.child("asset");
    // A later 2.x is readable unless it says that it is not.
    let needed = asset.text("minVersion").filter(|&version| version != "2.0");
    match needed.or(asset.text("version")) {
        Some(version) if needed.is_none() && version.split('.').next() == Some("2") => {}
        Some(version) => {
            return Err(root.error(format_args!("it is glTF {version}, and only 2.0 is read")));
        }
        None => return Err(root.error("it has no `asset.version`: is it a glTF file?")),
    }
    let is_compression = |name: &str| name == DRACO || MESHOPT.contains(&name);
    let is_read = |name: &str| {
        EXTENSIONS.contains(&name) || cfg!(feature = "compressed") && is_compression(name)
    };
    let unknown = |key| {
        root.array(key)
            .iter()
            .filter_map(Value::as_str)
            .filter(|name| !is_read(name))
    };
    let unsupported = |name| {
        let remedy = match name {
            "KHR_texture_basisu" => {
                "; convert it with `gltf-transform ktxdecompress IN.glb OUT.glb`"
            }
            _ if is_compression(name) => {
                " without the `compressed-models` feature; turn that on, or convert it with `gltf-transform copy IN.glb OUT.glb`"
            }
            _ => "",
        };
        root.error(format_args!(
            "the extension {name} is not supported{remedy}"
        ))
    };
    linked
        .warnings
        .extend(unknown("extensionsUsed").map(unsupported));
    // One that only adds to a material's looks is no reason to show nothing.
    let mut vital =
        unknown("extensionsRequired").filter(|name| !name.starts_with("KHR_materials_"));
    vital.next().map_or(Ok(()), |name| Err(unsupported(name)))
}
