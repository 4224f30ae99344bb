//! The files that an asset names, found by watching its loader read.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex};

use tickreel::asset::internal::Mention;
use tickreel::asset::{AssetError, AssetPath, Blob, Files, Source};
use tickreel::prelude::*;
use tickreel::{cutscene, level, model, movie, skeleton, sprite, text, tiles, ui};

use super::inventory::Inventory;
use crate::kinds::Format;

/// A loader stops at a file that is missing, so it is run again with a dummy, at most this often.
const MAX_DUMMIES: usize = 64;

/// What loading one file showed.
#[derive(Default)]
pub(super) struct Links {
    /// The files that it needs, there or not, in the order asked for.
    pub(super) needs: Vec<AssetPath>,
    /// The images that it shows at any scale and in any language.
    pub(super) shows: Vec<String>,
    /// The keys of the messages that it shows.
    pub(super) messages: Vec<String>,
    /// The size of the file's own image, or of each that it holds.
    pub(super) images: Vec<UVec2>,
    /// Why it does not load, unless that is a missing file.
    pub(super) error: Option<AssetError>,
    /// What it loads without, other than missing files.
    pub(super) warnings: Vec<AssetError>,
}

#[derive(Debug)]
struct ReadLog {
    inventory: Arc<Inventory>,
    asked: Mutex<Vec<AssetPath>>,
    dummies: Vec<(AssetPath, Vec<u8>)>,
}

impl Source for ReadLog {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        let mut asked = self.asked.lock().expect("no reader panics");
        asked.push(path.clone());
        match self.dummies.iter().find(|dummy| dummy.0 == *path) {
            Some((_, bytes)) => Ok(bytes.clone()),
            None => self.inventory.read(path),
        }
    }
}

impl Links {
    pub(super) fn of(inventory: &Arc<Inventory>, path: &AssetPath, format: Format) -> Self {
        let mut log = ReadLog {
            inventory: inventory.clone(),
            asked: Mutex::default(),
            dummies: Vec::new(),
        };
        let is_missing = |file: &AssetPath| inventory.find(file.as_str()).is_none();
        loop {
            let mut links = Self::default();
            let error = links.load(&mut Files::new(&log), path, format).err();
            let asked = std::mem::take(log.asked.get_mut().expect("no reader panics"));
            let lacked = asked.last().filter(|&last| {
                error.is_some() && is_missing(last) && log.dummies.iter().all(|it| it.0 != *last)
            });
            if let Some((file, bytes)) = lacked.and_then(|file| Some((file, dummy(file)?)))
                && log.dummies.len() < MAX_DUMMIES
            {
                log.dummies.push((file.clone(), bytes));
                continue;
            }
            links.error = error.filter(|_| lacked.is_none() && log.dummies.is_empty());
            links.warnings.retain(|warning| {
                !asked
                    .iter()
                    .any(|file| is_missing(file) && file.as_str() == warning.path())
            });
            // A model that misses a file tries its bare name next, which is no second need.
            for (index, file) in asked.iter().enumerate().skip(1) {
                let is_retry = |first: &AssetPath, second: &AssetPath| {
                    format == Format::Model && is_missing(first) && name(first) == name(second)
                };
                let next = asked.get(index + 1);
                let superseded = next.is_some_and(|it| is_retry(file, it) && !is_missing(it));
                if !(superseded || is_retry(&asked[index - 1], file) && is_missing(file)) {
                    links.needs.push(file.clone());
                }
            }
            return links;
        }
    }

    fn load(
        &mut self,
        files: &mut Files<'_>,
        path: &AssetPath,
        format: Format,
    ) -> Result<(), AssetError> {
        match format {
            Format::Image => self.images.push(files.load::<Image>(path)?.size()),
            Format::Sound => _ = files.load::<Music>(path)?,
            Format::Movie => _ = files.load::<movie::MovieData>(path)?,
            Format::Map => _ = files.load::<tiles::MapData>(path)?,
            Format::World => _ = files.load::<tiles::WorldData>(path)?,
            Format::Sheet => _ = files.load::<sprite::SheetData>(path)?,
            Format::Skeleton => _ = files.load::<skeleton::SkeletonData>(path)?,
            Format::Font => _ = files.load::<text::Font>(path)?,
            Format::Track => _ = files.load::<cutscene::Track>(path)?,
            Format::Timeline => _ = files.load::<cutscene::Timeline>(path)?,
            Format::Scene => {
                for mention in files.load::<ui::SceneData>(path)?.mentions() {
                    match mention {
                        Mention::Image(image) => self.shows.push(image.into()),
                        Mention::Skeleton(file) => self.needs.push(AssetPath::new(file)?),
                        Mention::Message(key) => self.messages.push(key.into()),
                    }
                }
            }
            Format::Level => {
                let objects = files.load::<level::LevelData>(path)?.objects;
                let models: BTreeSet<_> = objects.into_iter().map(|it| it.model).collect();
                self.needs.extend(models);
            }
            Format::Model => {
                // Its warnings come back as values, and would otherwise be told twice.
                let level = log::max_level();
                log::set_max_level(log::LevelFilter::Off);
                let model = files.load::<model::ModelData>(path);
                log::set_max_level(level);
                let model = model?;
                self.warnings = model.warnings().to_vec();
                let held = model.pieces().filter_map(|(_, surface)| {
                    let picture = surface.texture.as_ref().filter(|it| it.embedded)?;
                    Some(picture.image.as_ref()?.size())
                });
                self.images.extend(held);
            }
            Format::Json => {
                let text: String = files.load(path)?;
                serde_json::from_str::<serde_json::Value>(&text).map_err(|error| {
                    path.error(format_args!("it is not JSON: {error}"))
                        .at_line(error.line())
                })?;
            }
            Format::Messages | Format::Part | Format::Plain => _ = files.load::<Blob>(path)?,
        }
        Ok(())
    }
}

/// The last part of a path.
pub(super) fn name(path: &AssetPath) -> &str {
    path.as_str().rsplit('/').next().unwrap_or_default()
}

/// Enough to let a loader go on to its next file. An image has room for a tile.
fn dummy(path: &AssetPath) -> Option<Vec<u8>> {
    match Format::named(path.as_str())? {
        Format::Image => Image::filled(UVec2::splat(512), Color::WHITE).to_png().ok(),
        Format::Part | Format::Json => Some(br#"{"object":{}}"#.into()),
        _ => None,
    }
}
