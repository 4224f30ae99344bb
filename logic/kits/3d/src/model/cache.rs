//! Sharing models and their textures, and freeing those that nothing uses.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use tickreel_logic::kit::{debug_list, draws_as_first_release, straight_texture, twin_texture};

use tickreel_logic::Context;
use tickreel_logic::asset::{AssetError, AssetPath};
use tickreel_logic::draw::{Blend, Color, Material};
use tickreel_logic::resource::{Image, ResourceError, Resources, Sampling, Texture};

use super::surface::{Alpha, without_alpha};
use super::{Model, ModelData, Picture};

/// The ways in which two textures of one image may differ.
type Reading = (Sampling, Alpha);

/// The models that a game has loaded. Asking for a file again reads nothing, and models that name
/// the same image, or each hold a copy of it, share one in memory.
///
/// ```
/// # use tickreel_kit3d::model::*;
/// # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/village"));
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let mut models = Models::new();
/// let oak = models.read(cx, "oak.mdl")?;
/// drop(oak);
/// models.free_unused(cx);
/// assert!(models.is_empty());
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Default)]
pub struct Models {
    models: BTreeMap<AssetPath, Model>,
    textures: BTreeMap<String, Vec<(Reading, Rc<Texture>)>>,
    /// A texture for each different image that has come inside a model's file.
    embedded: Vec<(Arc<Image>, Reading, Texture)>,
    unbaked: Rc<Cell<bool>>,
}

tickreel_logic::brief_debug!(Models, |it|
    models: debug_list(|| it.models.keys().map(AssetPath::as_str)),
);

impl Models {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The model in a file, which is read now unless it is here already.
    pub fn read(&mut self, cx: &mut Context, path: &str) -> Result<Model, AssetError> {
        self.get(path).map_or_else(
            || {
                let data = cx.read(path)?;
                self.insert(cx, path, data)
            },
            Ok,
        )
    }

    /// The model in a file, if it is here.
    pub fn get(&self, path: &str) -> Option<Model> {
        self.models.get(&AssetPath::new(path).ok()?).cloned()
    }

    /// Adds what [`Context::load`] has brought, unless `path` is here already. A failure leaves nothing behind.
    pub fn insert(
        &mut self,
        resources: &mut Resources,
        path: &str,
        data: ModelData,
    ) -> Result<Model, AssetError> {
        let path = AssetPath::new(path)?;
        if let Some(model) = self.models.get(&path) {
            return Ok(model.clone());
        }
        let made = self
            .upload(resources, &path, data)
            .map_err(|error| path.error(error));
        let model = made.inspect_err(|_| self.free_textures(resources))?;
        Ok(self.models.entry(path).or_insert(model).clone())
    }

    /// Frees each model of which the game holds no clone, with the textures that only such models used.
    pub fn free_unused(&mut self, resources: &mut Resources) {
        self.free_where(resources, |_| true);
    }

    /// Whether its models are drawn with their lightmaps, as they are at first. Without, those that
    /// have normals take the scene's lights.
    pub fn set_lightmaps(&mut self, on: bool) {
        self.unbaked.set(!on);
    }

    /// How many models it holds.
    pub fn len(&self) -> usize {
        self.models.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.models.is_empty()
    }

    pub(crate) fn free_where(
        &mut self,
        resources: &mut Resources,
        chosen: impl Fn(&AssetPath) -> bool,
    ) {
        self.models
            .retain(|path, model| !(chosen(path) && model.free_if_unshared(resources)));
        self.free_textures(resources);
    }

    fn free_textures(&mut self, resources: &mut Resources) {
        self.textures.retain(|_, variants| {
            // One that a retained list still draws with stays until a later call.
            variants.retain(|(_, texture)| {
                Rc::strong_count(texture) > 1 || resources.destroy(**texture).is_err()
            });
            !variants.is_empty()
        });
        self.embedded
            .retain(|&(.., texture)| resources.is_alive(texture));
    }

    fn upload(
        &mut self,
        resources: &mut Resources,
        path: &AssetPath,
        mut data: ModelData,
    ) -> Result<Model, ResourceError> {
        let mut materials = Vec::<Material>::new();
        let mut held = Vec::new();
        for surface in &mut data.surfaces {
            let mut material = surface.material;
            if draws_as_first_release(resources) {
                material.turns_backs = false;
                material.emissive = Color::BLACK;
                surface.emissive_texture = None;
            } else if surface
                .texture
                .as_ref()
                .is_some_and(|it| it.alpha == Alpha::Tested)
            {
                material.blend = Blend::Solid;
            }
            if let Some(texture) = self.texture(resources, &mut surface.texture)? {
                material = material.texture(*texture);
                held.push(texture);
            }
            if let Some(lightmap) = self.texture(resources, &mut surface.lightmap)? {
                material = material.lightmap(*lightmap);
                held.push(lightmap);
            }
            if let Some(texture) = self.texture(resources, &mut surface.emissive_texture)? {
                material.emissive_texture = Some(*texture);
                held.push(texture);
            }
            materials.push(material);
        }
        Model::new(
            resources,
            path.as_str(),
            data,
            materials,
            held,
            self.unbaked.clone(),
        )
    }

    /// Takes a picture's pixels, which the texture then holds.
    fn texture(
        &mut self,
        resources: &mut Resources,
        picture: &mut Option<Picture>,
    ) -> Result<Option<Rc<Texture>>, ResourceError> {
        let Some(Picture {
            name,
            image,
            sampling,
            embedded,
            alpha,
        }) = picture
        else {
            return Ok(None);
        };
        let Some(image) = image.take() else {
            return Ok(None);
        };
        let alpha = if draws_as_first_release(resources) {
            Alpha::Blended
        } else {
            *alpha
        };
        let reading = (*sampling, alpha);
        let variants = self.textures.entry(name.clone()).or_default();
        if let Some((_, texture)) = variants.iter().find(|variant| variant.0 == reading) {
            return Ok(Some(texture.clone()));
        }
        let is_same = |it: &&(Arc<Image>, Reading, Texture)| it.1 == reading && it.0 == image;
        let texture = Rc::new(match self.embedded.iter().find(is_same) {
            Some(&(.., original)) => twin_texture(resources, original)?,
            None => {
                let texture = match alpha {
                    Alpha::Blended => resources.texture(&image, *sampling),
                    Alpha::Tested => straight_texture(resources, &image, *sampling),
                    Alpha::Ignored => resources.texture(&without_alpha(&image), *sampling),
                }?;
                self.embedded
                    .extend(embedded.then_some((image, reading, texture)));
                texture
            }
        });
        variants.push((reading, texture.clone()));
        resources.name(*texture, name.as_str())?;
        Ok(Some(texture))
    }
}
