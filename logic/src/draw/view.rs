//! What canvases and scenes have in common.

/// Adds the methods that every view has. The type must hold its `Frame` in a field named `frame`.
macro_rules! view_methods {
    () => {
        /// The tick being drawn.
        pub fn tick(&self) -> tickreel_protocol::Tick {
            self.frame.tick
        }

        /// The viewport's size, in the stage's units.
        pub fn size(&self) -> glam::Vec2 {
            self.frame.size()
        }

        /// Draws a retained list.
        pub fn list(&mut self, list: tickreel_protocol::List) {
            self.frame.write(&Command::List { list });
        }

        /// Clips later draws to `area`, measured from the viewport's top left whatever the camera.
        pub fn scissor(&mut self, area: Option<tickreel_protocol::Rect>) {
            let area = area.map(|area| area.moved(self.frame.area.min));
            self.frame.write(&Command::Scissor { area });
        }

        /// Shades later draws with a custom shader.
        pub fn effect(&mut self, effect: Option<$crate::draw::Effect>) {
            self.frame.write(&Command::Effect { effect });
        }

        /// Names the draws that `draw` makes, for tools to show.
        pub fn label(&mut self, name: &str, draw: impl FnOnce(&mut Self)) {
            let opened = self.frame.write(&Command::PushLabel { name });
            draw(self);
            self.frame.close_label(opened);
        }

        /// As [`Frame::resources`].
        pub fn resources(&mut self) -> &mut $crate::resource::Resources {
            self.frame.resources()
        }

        /// As [`Frame::with_cache`].
        pub fn with_cache<T: Default + 'static, R>(
            &mut self,
            work: impl FnOnce(&mut T, &mut Self) -> R,
        ) -> R {
            let mut cache = self.frame.resources.caches.take();
            let result = work(&mut cache, self);
            self.frame.resources.caches.keep(cache);
            result
        }

        /// As [`Frame::refuse`].
        pub fn refuse(&mut self, error: impl Into<$crate::draw::DrawError>) {
            self.frame.refuse(error);
        }
    };
}

pub(super) use view_methods;
