//! What a kit needs and a game does not: readers of data files, and painting on whole pixels.
//!
//! The `tickreel` crate does not re-export it, so it may change in any release.

use std::fmt::{self, Debug};

pub use crate::asset::element::{Document, Element, Flaw, json_error};
pub use crate::asset::scale::Scale;
pub use crate::asset::text::{lossy_text, with_plain_line_ends};
pub use crate::asset::unzstd::unzstd;
pub use crate::context::Followed;
pub use crate::draw::skin::{SkinPose, create_skin};
pub use crate::resource::image::decode_frames;
pub use crate::resource::shelves::Shelves;
pub use crate::text::ink::Brush;
pub use tickreel_protocol::resource::{Influence, SkinData};
pub use tickreel_protocol::wire::Array;
pub use tickreel_protocol::{Motion, Skin};

use tickreel_protocol::frame::FrameBuffer;
use tickreel_protocol::resource::{Resource, TextureData, TextureSource};

use crate::draw::{DrawError, Frame};
use crate::resource::{Image, ResourceError, Resources, Sampling, Texture};
use crate::{Config, Context, Tick};

/// Whether the game is following a reel of release 0.1.0, and so must draw as that did.
pub fn draws_as_first_release(resources: &Resources) -> bool {
    resources.as_first_release
}

/// If a scene has shadows: the middle and radius of their area, and the way that the sun's light travels.
pub fn shadowed(scene: &crate::draw::Scene<'_>) -> Option<(glam::Vec3, f32, glam::Vec3)> {
    scene.shadowed()
}

/// How a texture is read, if it is alive.
pub fn sampling_of(resources: &Resources, texture: Texture) -> Option<Sampling> {
    resources
        .ledger
        .texture(texture)
        .ok()
        .map(|data| data.sampling)
}

/// Makes a texture whose colours are not multiplied by its alpha, for a material that only tests that.
pub fn straight_texture(
    resources: &mut Resources,
    image: &Image,
    sampling: Sampling,
) -> Result<Texture, ResourceError> {
    let source = TextureSource::Image {
        pixels: image.as_rgba().into(),
    };
    resources.create(Resource::Texture {
        data: TextureData {
            size: image.size(),
            sampling,
            source,
        },
    })
}

/// Makes another texture of the same image. The two share their memory, in the driver too.
pub fn twin_texture(resources: &mut Resources, texture: Texture) -> Result<Texture, ResourceError> {
    resources.twin_texture(texture)
}

/// A context for a kit's own tests, with no game, as it stands in `tick`.
pub fn test_context(config: &Config, tick: Tick) -> Context {
    let mut cx = Context::new(config, None);
    cx.begin_tick(tick, &[]);
    cx
}

/// Draws one frame in such a context, and fails if a draw is refused.
pub fn test_frame(cx: &mut Context, draw: impl FnOnce(&mut Frame)) -> Result<(), DrawError> {
    let stage = (cx.tick(), cx.stage(), cx.pixel_scale());
    let mut buffer = FrameBuffer::with_capacity(1 << 20);
    let refused = Frame::new().record(&mut buffer, cx, stage, draw);
    refused.map_or(Ok(()), Err)
}

/// Implements `Debug` with chosen fields, for a type whose whole contents would bury a game's state.
#[macro_export]
macro_rules! brief_debug {
    ($name:ident $(<$param:ident>)?, |$it:ident| $($field:ident: $value:expr),+ $(,)?) => {
        impl$(<$param: std::fmt::Debug>)? std::fmt::Debug for $name$(<$param>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $it = self;
                f.debug_struct(stringify!($name))
                    $(.field(stringify!($field), &$value))+
                    .finish_non_exhaustive()
            }
        }
    };
}

/// Prints what `items` gives as a list.
pub fn debug_list<I>(items: impl Fn() -> I) -> impl Debug
where
    I: Iterator<Item: Debug>,
{
    fmt::from_fn(move |f| f.debug_list().entries(items()).finish())
}
