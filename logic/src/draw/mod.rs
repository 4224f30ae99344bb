//! The command API: describing a tick's picture.
//!
//! A [`Frame`] opens views, and each view takes draws: a [`Canvas`] in 2D, a [`Scene`] in 3D.
//!
//! ```
//! # use tickreel_logic::{*, draw::*, math::*, resource::*};
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! # tickreel_logic::kit::test_frame(cx, |frame| {
//! let mut canvas = frame.canvas();
//! canvas.rect(Rect::new(10.0, 10.0, 80.0, 20.0), Color::hex(0x2a9d8f));
//! canvas.circle(vec2(50.0, 60.0), 16.0, Paint::stroke(Color::WHITE, 2.0));
//! # })?;
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

mod batch;
mod canvas;
mod debug_text;
mod error;
mod finite;
mod flash;
mod frame;
mod looks;
mod outlines;
mod pen;
mod retained;
mod scene;
mod shadows;
mod shapes;
pub(crate) mod skin;
mod sprite;
mod tessellator;
mod view;

pub use canvas::Canvas;
pub use debug_text::DebugText;
pub use error::DrawError;
pub use frame::Frame;
pub use scene::{Scene, Solid};
pub use shadows::Shadows;
pub use shapes::Paint;
pub use sprite::Sprite;
pub use tickreel_protocol::frame::{
    Blend, Depth, Effect, Fog, FrameFull, Light, MAX_POINT_LIGHTS, Material, Topology, Vertex,
    Vertex2d,
};
pub use tickreel_protocol::resource::FrameFault;
pub use tickreel_protocol::{Camera, Camera2d, Color, Projection, Scaling};
