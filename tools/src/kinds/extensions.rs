//! What a file's extension says of it, to `info` and `view` and to the asset tools.

use super::{
    FileKind, font, image, level, map, messages, midi, model, movie, pack, reel, scene, sheet,
    skeleton, sound, timeline, track, world,
};

/// The loader that an asset is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Image,
    Sound,
    Movie,
    Map,
    World,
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

/// Extensions, the kinds that such a file may be, and its loader if it is an asset.
type Row = (&'static str, &'static [&'static FileKind], Option<Format>);

const TABLE: &[Row] = &[
    ("reel", &[&reel::KIND], None),
    ("pack", &[&pack::KIND], None),
    (
        "png jpg jpeg bmp tga webp",
        &[&image::KIND],
        Some(Format::Image),
    ),
    ("gif", &[&image::KIND], Some(Format::Sheet)),
    ("aseprite ase atlas", &[&sheet::KIND], Some(Format::Sheet)),
    ("ldtk world", &[&world::KIND], Some(Format::World)),
    ("wav ogg oga mp3 flac", &[&sound::KIND], Some(Format::Sound)),
    ("mp4", &[&movie::KIND], Some(Format::Movie)),
    ("m4v mov", &[&movie::KIND], None),
    ("tmx tmj", &[&map::KIND], Some(Format::Map)),
    ("ttf otf ttc fnt", &[&font::KIND], Some(Format::Font)),
    ("mdl obj gltf glb", &[&model::KIND], Some(Format::Model)),
    ("lvl", &[&level::KIND], Some(Format::Level)),
    ("cam", &[&track::KIND], Some(Format::Track)),
    ("tl", &[&timeline::KIND], Some(Format::Timeline)),
    ("json", &[&sheet::KIND, &skeleton::KIND], Some(Format::Json)),
    ("dbbin", &[&skeleton::KIND], None),
    ("xml", &[&scene::KIND], Some(Format::Plain)),
    ("ftl", &[&messages::KIND], Some(Format::Messages)),
    ("tsx tsj tx tj mtl ldtkl", &[], Some(Format::Part)),
    ("mid midi", &[&midi::KIND], Some(Format::Plain)),
    ("glsl sf2", &[], Some(Format::Plain)),
];

fn row(extension: &str) -> Option<&'static Row> {
    let is_it = |known: &str| known.eq_ignore_ascii_case(extension);
    TABLE.iter().find(|row| row.0.split(' ').any(is_it))
}

/// The kinds that a file with this extension may be, likeliest first.
pub(super) fn kinds_named(extension: &str) -> &'static [&'static FileKind] {
    row(extension).map_or(&[], |row| row.1)
}

impl Format {
    /// By a path's extension, if that is one which assets have.
    pub(crate) fn named(path: &str) -> Option<Self> {
        row(path.rsplit_once('.')?.1)?.2
    }
}
