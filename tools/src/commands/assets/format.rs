//! Which loader an asset is for.

use tickreel::asset::{AssetPath, Blob};

use super::inventory::Inventory;
use crate::kinds::recognise;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Image,
    Sound,
    Movie,
    Map,
    Sheet,
    Skeleton,
    Font,
    Scene,
    Messages,
    Model,
    Level,
    Track,
    Timeline,
    /// It has no loader of its own, and is read for a map or a model.
    Part,
    /// JSON of the game's own.
    Json,
    /// The game reads it as text or bytes.
    Plain,
}

impl Format {
    /// By a path's extension, if that is one which assets have.
    pub(super) fn named(path: &str) -> Option<Self> {
        Some(match &*path.rsplit_once('.')?.1.to_ascii_lowercase() {
            "png" | "jpg" | "jpeg" => Self::Image,
            "wav" | "ogg" | "oga" | "mp3" | "flac" => Self::Sound,
            "mp4" => Self::Movie,
            "tmx" | "tmj" => Self::Map,
            "ttf" | "otf" | "ttc" | "fnt" => Self::Font,
            "ftl" => Self::Messages,
            "mdl" | "obj" | "gltf" | "glb" => Self::Model,
            "lvl" => Self::Level,
            "cam" => Self::Track,
            "tl" => Self::Timeline,
            "tsx" | "tsj" | "tx" | "tj" | "mtl" => Self::Part,
            "json" => Self::Json,
            "xml" | "glsl" | "mid" | "sf2" => Self::Plain,
            _ => return None,
        })
    }

    /// JSON and XML files go by what they hold.
    pub(super) fn of(inventory: &Inventory, path: &AssetPath) -> Self {
        let json = path.has_extension("json");
        let xml = path.has_extension("xml");
        let contents = (json || xml).then(|| inventory.load::<Blob>(path).unwrap_or_default());
        match contents.and_then(|bytes| Some(recognise(&bytes)?.name)) {
            Some("map") => Self::Map,
            Some("sheet") if json => Self::Sheet,
            Some("skeleton") if json => Self::Skeleton,
            Some("scene") if xml => Self::Scene,
            Some("font") if xml => Self::Font,
            _ => Self::named(path.as_str()).unwrap_or(Self::Plain),
        }
    }
}
