//! iOS, where winit's outer rectangle is the screen and its inner one the safe area.

use glam::{IVec2, UVec2, Vec2};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::{Message, System};
use crate::painter::surface_size;

pub(in crate::window) struct Native;

impl System for Native {
    fn new(_: &ActiveEventLoop, _: &EventLoopProxy<Message>) -> Self {
        Self
    }

    fn insets(window: &Window) -> [Vec2; 2] {
        let [inner, outer] = [window.inner_position(), window.outer_position()]
            .map(|corner| IVec2::from_array(corner.unwrap_or_default().into()).as_vec2());
        let safe = UVec2::from_array(window.inner_size().into()).as_vec2();
        let near = inner - outer;
        [near, surface_size(window).as_vec2() - safe - near].map(|inset| inset.max(Vec2::ZERO))
    }
}
