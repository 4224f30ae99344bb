//! The smaller scales that a pack adds, and which of its images go on atlas pages.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indicatif::ProgressIterator;
use tickreel::asset::internal::{Atlases, Scale};
use tickreel::asset::{AssetError, AssetPath, Blob};
use tickreel::prelude::*;

use super::layout::lay_out;
use crate::commands::assets::inventory::Inventory;
use crate::commands::assets::links::Links;
use crate::commands::assets::progress_bar;
use crate::kinds::Format;
use crate::pixels::{jpeg, png, resize};

/// The longest side of an image on an atlas page.
const MAX_SHARED_SIDE: u32 = 256;

/// A folder's images.
pub(super) struct Pictures {
    sizes: BTreeMap<AssetPath, UVec2>,
    /// Those that a game is not expected to read as sprites, and would only take room on a page.
    apart: BTreeSet<AssetPath>,
}

/// An image that is made from a larger one.
pub(super) struct Shrunk {
    from: AssetPath,
    size: UVec2,
}

impl Pictures {
    pub(super) fn of(inventory: &Arc<Inventory>) -> Result<Self, AssetError> {
        let mut sizes = BTreeMap::new();
        let mut apart = BTreeSet::new();
        let bar = progress_bar(inventory.files.len());
        for file in inventory.files.iter().progress_with(bar) {
            match Format::of(inventory, file) {
                Format::Image => {
                    sizes.insert(file.clone(), inventory.load::<Image>(file)?.size());
                    // Pages find an image in any letter case, so they could not tell twins apart.
                    let has_twin = inventory.spellings(file.as_str()).len() > 1;
                    // A game may read the other formats as bytes.
                    let is_usual = ["png", "jpg", "jpeg"]
                        .iter()
                        .any(|it| file.has_extension(it));
                    if has_twin || !is_usual || inventory.localised(file.as_str()).is_some() {
                        apart.insert(file.clone());
                    }
                }
                Format::Sound | Format::Movie | Format::Plain => {}
                format => {
                    let needs = Links::of(inventory, file, format).needs;
                    let parts = needs.iter().filter_map(|it| inventory.find(it.as_str()));
                    apart.extend(parts.cloned());
                }
            }
        }
        Ok(Self { sizes, apart })
    }

    /// Makes each scale that an image lacks below its largest, if that keeps its size in units.
    pub(super) fn add_scales(&mut self, inventory: &Inventory) -> Vec<(AssetPath, Shrunk)> {
        let mut made = BTreeMap::new();
        // Where both could give a scale, `@3x` comes later than `@2x`, and wins.
        for (from, &size) in &self.sizes {
            let (path, largest) = Scale::of(from.as_str());
            for scale in Scale::ALL.into_iter().filter(|&it| it < largest) {
                let file = scale.file(&path);
                let product = size * scale.factor();
                let (Ok(file), None) = (AssetPath::new(&file), inventory.find(&file)) else {
                    continue;
                };
                if product % largest.factor() == UVec2::ZERO {
                    let from = from.clone();
                    let size = product / largest.factor();
                    made.insert(file, Shrunk { from, size });
                } else {
                    log::warn!(
                        "{}: {}x{} does not divide by {}, so `{file}` is not made from it",
                        inventory.show(from.as_str()),
                        size.x,
                        size.y,
                        largest.factor()
                    );
                }
            }
        }
        for (file, Shrunk { from, size }) in &made {
            self.sizes.insert(file.clone(), *size);
            if self.apart.contains(from) {
                self.apart.insert(file.clone());
            }
        }
        made.into_iter().collect()
    }

    /// Each scale has pages of its own, since a display uses one.
    pub(super) fn atlases(&self) -> Atlases {
        let pages = Scale::ALL.into_iter().flat_map(|scale| {
            let images = self.sizes.iter().filter(|(file, size)| {
                size.max_element() <= MAX_SHARED_SIDE
                    && !self.apart.contains(file)
                    && Scale::of(file.as_str()).1 == scale
            });
            lay_out(images.map(|(file, &size)| (file.clone(), size)).collect())
        });
        Atlases(pages.filter(|page| page.images.len() > 1).collect())
    }
}

impl Shrunk {
    pub(super) fn encode(&self, inventory: &Inventory) -> Result<Blob, AssetError> {
        let image = resize(&inventory.load(&self.from)?, self.size);
        let is_photo = inventory
            .load::<Blob>(&self.from)?
            .starts_with(&[0xff, 0xd8]);
        let file = if is_photo { jpeg(&image) } else { png(&image) };
        Ok(file.map_err(|error| self.from.error(error))?.into())
    }
}
