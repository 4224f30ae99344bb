//! glTF's materials, as near as diffuse lighting comes to them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tickreel_logic::draw::{Blend, Color};
use tickreel_logic::math::{Affine2, Vec4, pow};
use tickreel_logic::resource::{Filter, Image, Wrap};

use super::{Document, Item, Result, container};
use crate::model::surface::{Alpha, DIFFUSE, LinkedFiles, without_alpha};
use crate::model::{Picture, Surface};

/// Which texture coordinates a material reads, how it moves them, and whether alpha counts.
#[derive(Default)]
pub(super) struct Mapping {
    pub(super) set: usize,
    pub(super) transform: Affine2,
    pub(super) has_alpha: bool,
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
        linked: &mut LinkedFiles<'_, '_>,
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
            let glow = item.child("emissiveTexture");
            for (owner, key, what) in [
                (&item, "normalTexture", "normal maps"),
                (&item, "occlusionTexture", "occlusion maps"),
                (
                    &model,
                    "metallicRoughnessTexture",
                    "metal and roughness maps",
                ),
            ] {
                if owner.has(key) {
                    self.leave_out(what);
                }
            }
            let mut surface = Surface {
                color: from_linear(model.floats(color, [1.0; 4])?),
                texture: self.picture(&texture, linked, &mut embedded)?,
                emissive_texture: self.picture(&glow, linked, &mut embedded)?,
                name: item.text("name").unwrap_or_default().into(),
                ..Surface::default()
            };
            let strength = extensions
                .child("KHR_materials_emissive_strength")
                .float("emissiveStrength", 1.0)?;
            let [r, g, b] = item
                .floats("emissiveFactor", [0.0; 3])?
                .map(|it| it * strength);
            // Without its texture, the whole surface would shine.
            if !glow.has("index")
                || surface
                    .emissive_texture
                    .as_ref()
                    .is_some_and(|it| it.image.is_some())
            {
                surface.material.emissive = from_linear([r, g, b, 1.0]);
            }
            let mapped = mapping(if texture.has("index") {
                &texture
            } else {
                &glow
            })?;
            if glow.has("index") && mapping(&glow)?.set != mapped.set {
                self.leave_out("a second set of coordinates for an emissive texture");
            }
            surface.material.double_sided = item.flag("doubleSided");
            surface.material.turns_backs = surface.material.double_sided;
            surface.material.lit = !extensions.has("KHR_materials_unlit");
            match item.text("alphaMode") {
                Some("BLEND") => surface.material.blend = Blend::Alpha,
                Some("MASK") => {
                    let opacity = f32::from(surface.color.a.max(1)) / 255.0;
                    surface.material.cutout = item.float("alphaCutoff", 0.5)? / opacity;
                    surface.color.a = 255;
                }
                _ => surface.color.a = 255,
            }
            let has_alpha = surface.material.blend == Blend::Alpha || surface.material.cutout > 0.0;
            let passed = extensions
                .child("KHR_materials_transmission")
                .float("transmissionFactor", 0.0)?;
            if passed > 0.0 {
                // Clear glass with no reflections would not show at all.
                let opacity = 1.0 - passed.min(1.0) * 0.7;
                surface.color = surface.color.faded(opacity);
                surface.material.cutout *= opacity;
                surface.material.blend = Blend::Alpha;
            }
            Ok((
                surface,
                Mapping {
                    has_alpha,
                    ..mapped
                },
            ))
        });
        let materials = materials.chain([Ok(Default::default())]);
        let (mut surfaces, mappings): (Vec<_>, Vec<_>) = materials.collect::<Result<_>>()?;
        drop_unused_alpha(&mut surfaces, &mappings);
        Ok((surfaces, mappings))
    }

    fn picture(
        &self,
        reference: &Item<'_>,
        linked: &mut LinkedFiles<'_, '_>,
        embedded: &mut BTreeMap<usize, Option<Arc<Image>>>,
    ) -> Result<Option<Picture>> {
        let Some(texture) = reference.follow("index", "textures")? else {
            return Ok(None);
        };
        let webp = texture
            .extension("EXT_texture_webp")
            .link("source", "images")?;
        let Some(index) = texture.link("source", "images")?.or(webp) else {
            return Ok(None);
        };
        let source = self.root.element("images", index);
        let mut sampling = DIFFUSE;
        if let Some(sampler) = texture.follow("sampler", "samplers")? {
            if [sampler.count("wrapS")?, sampler.count("wrapT")?] == [Some(33_071); 2] {
                sampling.wrap = Wrap::Clamp;
            }
            if sampler.count("magFilter")? == Some(9_728) {
                sampling.filter = Filter::Nearest;
            }
            sampling.mipmaps = !matches!(sampler.count("minFilter")?, Some(9_728 | 9_729));
        }
        if let Some(uri) = source.text("uri").filter(|uri| !uri.starts_with("data:")) {
            return Ok(Some(linked.picture(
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
                    .map_err(|error| linked.warnings.push(source.error(error)))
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
            alpha: Alpha::Blended,
        }))
    }
}

/// An opaque material ignores its texture's alpha, which would otherwise darken it. An image that
/// something else may use is left alone, and marked with what this material makes of it.
fn drop_unused_alpha(surfaces: &mut [Surface], mappings: &[Mapping]) {
    let blended = surfaces.iter().zip(mappings).filter(|it| it.1.has_alpha);
    let kept: BTreeSet<_> = blended
        .filter_map(|(surface, _)| Some(surface.texture.as_ref()?.name.clone()))
        .collect();
    let mut solid = BTreeMap::new();
    for picture in surfaces.iter_mut().filter_map(|it| it.texture.as_mut()) {
        if let Some(image) = &mut picture.image
            && picture.embedded
            && !kept.contains(&picture.name)
        {
            let made = solid
                .entry(picture.name.clone())
                .or_insert_with(|| Arc::new(without_alpha(image)));
            *image = made.clone();
        }
    }
    for Surface {
        texture, material, ..
    } in surfaces
    {
        let is_clear = |image: &Arc<Image>| image.pixels().iter().any(|pixel| pixel.a < u8::MAX);
        if let Some(picture) = texture
            && material.blend == Blend::Opaque
            && picture.image.as_ref().is_some_and(is_clear)
        {
            picture.alpha = if material.cutout > 0.0 {
                Alpha::Tested
            } else {
                Alpha::Ignored
            };
        }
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
        ..Mapping::default()
    })
}
