//! A typeface, and those that stand in for the letters that it lacks.

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::UVec2;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::bitmap::BitmapFace;
use super::glyphs::Glyphs;
#[cfg(feature = "text")]
use super::outline::OutlineFace;
use crate::asset::{Asset, AssetError, AssetPath, Files};
use crate::resource::Image;

/// A TrueType, OpenType, BMFont or grid font, with its fallbacks. Clones share everything.
///
/// Read one with [`Context::read`](crate::Context::read). The system's fonts are never used, so
/// text lays out alike on every machine.
#[derive(Clone)]
pub struct Font(Arc<Chain>);

struct Chain {
    faces: Vec<Arc<Face>>,
    /// The characters that have been reported as missing.
    missed: Mutex<FxHashSet<char>>,
}

pub(super) struct Face {
    /// A hash of its contents, which keys its glyphs in the atlas.
    pub(super) id: u64,
    name: String,
    glyphs: Box<dyn Glyphs>,
}

impl std::ops::Deref for Face {
    type Target = dyn Glyphs;

    fn deref(&self) -> &Self::Target {
        &*self.glyphs
    }
}

impl Font {
    /// A font of equal cells: `characters` names those of `image`, along each row.
    pub fn grid(image: Image, cell: UVec2, characters: impl IntoIterator<Item = char>) -> Self {
        let characters: Vec<_> = characters.into_iter().collect();
        let id = digest((image.as_rgba(), cell.to_array(), &characters));
        Self::single(id, "grid", BitmapFace::grid(image, cell, characters))
    }

    /// This font, then `other` for the characters that it lacks.
    pub fn with_fallback(&self, other: &Self) -> Self {
        Self::chain([self.faces(), other.faces()].concat())
    }

    /// The family's name.
    pub fn name(&self) -> &str {
        &self.faces()[0].name
    }

    /// Whether it or a fallback can draw `character`.
    pub fn has(&self, character: char) -> bool {
        self.face_for(character).is_some()
    }

    /// Every character that it or a fallback can draw, in order.
    pub fn characters(&self) -> Vec<char> {
        let mut all: Vec<_> = self
            .faces()
            .iter()
            .flat_map(|face| face.characters())
            .collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The size at which a bitmap font is drawn texel for texel.
    pub fn native_size(&self) -> Option<f32> {
        self.faces()[0].native_size()
    }

    pub(super) fn faces(&self) -> &[Arc<Face>] {
        &self.0.faces
    }

    pub(super) fn face_for(&self, character: char) -> Option<usize> {
        self.faces()
            .iter()
            .position(|face| face.glyph(character).is_some())
    }

    pub(super) fn report_missing(&self, character: char) {
        let mut missed = self.0.missed.lock().unwrap_or_else(PoisonError::into_inner);
        if missed.insert(character) {
            log::warn!(
                "the font {} has no glyph for {character:?} (U+{:04X})",
                self.name(),
                u32::from(character)
            );
        }
    }

    pub(super) fn single(id: u64, name: &str, glyphs: impl Glyphs + 'static) -> Self {
        Self::chain(vec![Arc::new(Face {
            id,
            name: name.into(),
            glyphs: Box::new(glyphs),
        })])
    }

    fn chain(faces: Vec<Arc<Face>>) -> Self {
        Self(Arc::new(Chain {
            faces,
            missed: Mutex::default(),
        }))
    }

    #[cfg(feature = "text")]
    fn from_outlines(bytes: &[u8]) -> Result<Self, &'static str> {
        let face = OutlineFace::new(bytes)?;
        Ok(Self::single(digest(bytes), &face.family(), face))
    }

    #[cfg(not(feature = "text"))]
    fn from_outlines(_: &[u8]) -> Result<Self, &'static str> {
        Err("TrueType and OpenType fonts need Tickreel's `text` feature")
    }
}

pub(super) fn digest(contents: impl Hash) -> u64 {
    FxBuildHasher.hash_one(contents)
}

/// Noto Sans in Latin, Greek and Cyrillic; without the `text` feature, an 8x8 Latin font.
impl Default for Font {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Font> = LazyLock::new(|| {
            #[cfg(feature = "text")]
            if let Ok(font) =
                Font::from_outlines(include_bytes!("../../fonts/NotoSans-Regular.ttf"))
            {
                return font;
            }
            Font::single(0, "8x8", BitmapFace::built_in())
        });
        BUILT_IN.clone()
    }
}

impl Asset for Font {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let bytes = files.bytes(path)?;
        let outlines = matches!(
            bytes.first_chunk(),
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf")
        );
        if outlines
            || ["ttf", "otf", "ttc"]
                .iter()
                .any(|it| path.has_extension(it))
        {
            Self::from_outlines(&bytes).map_err(|cause| path.error(cause))
        } else {
            super::bmfont::load(path, files)
        }
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        let id = |face: &Arc<Face>| face.id;
        self.faces().iter().map(id).eq(other.faces().iter().map(id))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.faces().iter().map(|face| &face.name))
            .finish()
    }
}
