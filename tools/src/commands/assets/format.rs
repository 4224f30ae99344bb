//! Which loader an asset is for.

use tickreel::asset::{AssetPath, Blob};

use super::inventory::Inventory;
use crate::kinds::{Format, recognise};

impl Format {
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
