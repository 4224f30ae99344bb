//! glTF's materials, as near as diffuse lighting comes to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickreel_logic::draw::{Blend, Color};
use tickreel_logic::math::{Affine2, Vec4, pow};
use tickreel_logic::resource::{Filter, Image, Wrap};

use super::{Document, Item, Result, container};
use crate::model::surface::{Companions, DIFFUSE};
use crate::model::{Picture, Surface};

/// Which texture coordinates a material reads, and how it moves them.
#[derive(Default)]
pub(super) struct Mapping {
    pub(super) set: usize,
    pub(super) transform: Affine2,
}

/// glTF's colours are linear, and the renderers work in sRGB as textures do.
pub(super) fn from_linear(color: [f32; 4]) -> Color {
    let encode = |value: f32| {
        if value <= 0.003_130_8 {
            value * 12.92
        } else {
            1.055 * pow(value, 1.0 / 2.4) - 0.055
        }
    };
    Color::from_vec4(Vec4::new(
        encode(color[0]),
        encode(color[1]),
        encode(color[2]),
        color[3],
    ))
}

impl Document<'_> {
    /// The file's materials, and then the default one.
    pub(super) fn materials(
        &self,
        companions: &mut Companions<'_, '_>,
    ) -> Result<(Vec<Surface>, Vec<Mapping>)> {
        let mut embedded = BTreeMap::new();
        let materials = self.root.list("materials").map(|item| {
            let extensions = item.child("extensions");
            let (model, color, texture) = match "KHR_materials_pbrSpecularGlossiness" {
                older if extensions.has(older) => {
                    (extensions.child(older), "diffuseFactor", "diffuseTexture")
                }
                _ => (
                    item.child("pbrMetallicRoughness"),
                    "baseColorFactor",
                    "baseColorTexture",
                ),
            };
            let texture = model.child(texture);
            let mut surface = Surface {
                color: from_linear(model.floats(color, [1.0; 4])?),
                texture: self.picture(&texture, companions, &mut embedded)?,
                ..Surface::default()
            };
            surface.material.double_sided = item.flag("doubleSided");
            surface.material.lit = !extensions.has("KHR_materials_unlit");
            match item.text("alphaMode") {
                Some("BLEND") => surface.material.blend = Blend::Alpha,
                Some("MASK") => surface.material.cutout = item.float("alphaCutoff", 0.5)?,
                _ => surface.color.a = 255,
            }
            Ok((surface, mapping(&texture)?))
        });
        materials.chain([Ok(Default::default())]).collect()
    }

    fn picture(
        &self,
        reference: &Item<'_>,
        companions: &mut Companions<'_, '_>,
        embedded: &mut BTreeMap<usize, Option<Arc<Image>>>,
    ) -> Result<Option<Picture>> {
        let Some(texture) = reference.follow("index", "textures")? else {
            return Ok(None);
        };
        let Some(index) = texture.link("source", "images")? else {
            return Ok(None);
        };
        let (source, mut sampling) = (self.root.element("images", index), DIFFUSE);
        if let Some(sampler) = texture.follow("sampler", "samplers")? {
            if [sampler.count("wrapS")?, sampler.count("wrapT")?] == [Some(33_071); 2] {
                sampling.wrap = Wrap::Clamp;
            }
            if sampler.count("magFilter")? == Some(9_728) {
                sampling.filter = Filter::Nearest;
            }
        }
        if let Some(uri) = source.text("uri").filter(|uri| !uri.starts_with("data:")) {
            return Ok(Some(companions.picture(
                source.path,
                &container::unescape(uri),
                sampling,
            )));
        }
        let image = match embedded.get(&index) {
            Some(image) => image.clone(),
            None => {
                let decoded = match container::inline(&source)? {
                    Some(bytes) => Image::decode(&bytes),
                    None => Image::decode(self.view(&source)?.0),
                };
                decoded
                    .map_err(|error| companions.warnings.push(source.error(error)))
                    .ok()
                    .map(Arc::new)
            }
        };
        embedded.insert(index, image.clone());
        Ok(Some(Picture {
            name: format!("{}#{index}", source.path),
            embedded: true,
            image,
            sampling,
        }))
    }
}

fn mapping(texture: &Item<'_>) -> Result<Mapping> {
    let moved = texture.child("extensions").child("KHR_texture_transform");
    Ok(Mapping {
        set: moved
            .count("texCoord")?
            .or(texture.count("texCoord")?)
            .unwrap_or(0),
        transform: Affine2::from_scale_angle_translation(
            moved.floats("scale", [1.0; 2])?.into(),
            -moved.float("rotation", 0.0)?,
            moved.floats("offset", [0.0; 2])?.into(),
        ),
    })
}
