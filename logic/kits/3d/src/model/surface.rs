//! What a model's triangles look like, before any of it is a resource.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::draw::{Color, Material};
use tickreel_logic::resource::{Image, Sampling};

/// How a diffuse texture is read unless its file says otherwise.
pub(super) const DIFFUSE: Sampling = Sampling::LINEAR.repeating().mipmapped();

/// An image that a model uses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// Its path in the asset folder. For one inside a model's file, that file's path, `#` and a number.
    pub name: String,
    /// Whether it is inside the model's file.
    pub embedded: bool,
    /// Its pixels, unless they could not be read.
    pub image: Option<Arc<Image>>,
    /// How it is read.
    pub sampling: Sampling,
    pub(super) alpha: Alpha,
}

/// What an image's alpha is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alpha {
    /// It fades the colours, if there is any.
    Blended,
    /// It only says where the holes are.
    Tested,
    Ignored,
}

/// One of a model's materials.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Surface {
    /// Its name, or else its number.
    pub name: String,
    /// Multiplies the vertex colours.
    pub color: Color,
    /// The diffuse texture.
    pub texture: Option<Picture>,
    /// Baked light.
    pub lightmap: Option<Picture>,
    /// Multiplies the light that it gives off.
    pub emissive_texture: Option<Picture>,
    /// Everything else.
    pub material: Material,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            name: String::new(),
            emissive_texture: None,
            color: Color::WHITE,
            texture: None,
            lightmap: None,
            material: Material::new(),
        }
    }
}

/// Reads the files that a model names and can do without, and keeps the warnings.
pub(super) struct LinkedFiles<'a, 'f> {
    pub(super) files: &'a mut Files<'f>,
    pub(super) warnings: Vec<AssetError>,
    pictures: BTreeMap<(AssetPath, String), Picture>,
}

impl<'a, 'f> LinkedFiles<'a, 'f> {
    pub(super) fn new(files: &'a mut Files<'f>) -> Self {
        Self {
            files,
            warnings: Vec::new(),
            pictures: BTreeMap::new(),
        }
    }

    /// Exporters often write a path of the artist's machine, so the file's bare name is tried too.
    pub(super) fn find<T: Asset>(
        &mut self,
        from: &AssetPath,
        reference: &str,
    ) -> Result<(AssetPath, T), AssetError> {
        let mut read = |name: &str| {
            let path = from.sibling(name)?;
            self.files.load(&path).map(|asset| (path, asset))
        };
        read(reference).or_else(|error| match reference.rsplit_once(['/', '\\']) {
            Some((_, bare)) => read(bare).or(Err(error)),
            None => Err(error),
        })
    }

    pub(super) fn picture(
        &mut self,
        from: &AssetPath,
        reference: &str,
        sampling: Sampling,
    ) -> Picture {
        let key = (from.clone(), reference.to_owned());
        if let Some(known) = self.pictures.get(&key) {
            return Picture {
                sampling,
                ..known.clone()
            };
        }
        let (name, image) = match self.find(from, reference) {
            Ok((path, image)) => (path.to_string(), Some(Arc::new(image))),
            Err(error) => {
                self.warnings.push(error);
                (reference.to_owned(), None)
            }
        };
        self.pictures
            .entry(key)
            .or_insert(Picture {
                name,
                embedded: false,
                image,
                sampling,
                alpha: Alpha::Blended,
            })
            .clone()
    }
}

pub(super) fn without_alpha(image: &Image) -> Image {
    let mut image = image.clone();
    for pixel in image.pixels_mut() {
        pixel.a = u8::MAX;
    }
    image
}
