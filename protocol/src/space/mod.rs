//! Where things are: rectangles, transforms, cameras, and their motion between ticks.

mod camera;
mod camera2d;
mod motion;
mod rect;
mod stage;
mod transform;

pub use camera::{Camera, Projection};
pub use camera2d::Camera2d;
pub use motion::{Lerp, Motion};
pub use rect::Rect;
pub use stage::{Scaling, Stage};
pub use transform::Transform;
