//! Android's `NativeActivity`.

mod accelerometer;
mod java;

use glam::{Vec2, Vec3, ivec2};
use winit::event_loop::{ActiveEventLoop, EventLoopBuilder, EventLoopProxy};
use winit::platform::android::{
    ActiveEventLoopExtAndroid, EventLoopBuilderExtAndroid, WindowExtAndroid,
};
use winit::window::Window;

use self::accelerometer::Accelerometer;
use self::java::Activity;
use super::axes::gravity_on_screen;
use super::{Message, System, WindowSettings};
use crate::painter::surface_size;

pub(in crate::window) struct Native {
    activity: Activity,
    proxy: EventLoopProxy<Message>,
    accelerometer: Option<Accelerometer>,
}

impl System for Native {
    fn prepare(builder: &mut EventLoopBuilder<Message>, settings: &WindowSettings) {
        if let Some(activity) = &settings.activity {
            builder.with_android_app(activity.clone());
        }
    }

    fn new(event_loop: &ActiveEventLoop, proxy: &EventLoopProxy<Message>) -> Self {
        Self {
            activity: Activity(event_loop.android_app().clone()),
            proxy: proxy.clone(),
            accelerometer: None,
        }
    }

    fn insets(window: &Window) -> [Vec2; 2] {
        let content = window.content_rect();
        let min = ivec2(content.left, content.top);
        let max = ivec2(content.right, content.bottom);
        let size = surface_size(window).as_ivec2();
        // The rectangle is empty until the first layout, and lags behind the size in a rotation.
        if min.cmpge(max).any() || max.cmpgt(size).any() {
            return [Vec2::ZERO; 2];
        }
        [min, size - max].map(|inset| inset.as_vec2())
    }

    fn millihertz(&self, _: &Window) -> Option<u32> {
        Some((self.activity.refresh_rate()? * 1000.0) as u32)
    }

    fn sense(&mut self, on: bool) {
        let running = self.accelerometer.take().filter(|_| on);
        self.accelerometer = running.or_else(|| on.then(|| Accelerometer::start(&self.proxy))?);
    }

    fn take_acceleration(&mut self) -> Option<Vec3> {
        let reading = self.accelerometer.as_ref()?.take()?;
        Some(gravity_on_screen(reading, self.activity.rotation()?))
    }

    /// winit does not pass on `onDestroy`, which blocks until the game has ended.
    fn is_ending(&self) -> bool {
        self.activity.is_destroyed() == Some(true)
    }
}
