//! Giving widgets the pictures and captions that suit the display and the language.

use tickreel_logic::Context;
use tickreel_logic::kit::Scale;

use super::widget::{Source, WidgetKind};
use super::{Ui, WidgetId};

impl Ui {
    /// Forgets what was chosen for another density or language.
    pub(super) fn follow_display(&mut self, cx: &Context) {
        let density = Scale::for_pixels(cx.pixel_scale() * self.viewport.scale);
        if self.pictures.follow(density, self.language.follow()) {
            for node in &mut self.nodes.all {
                node.picture = None;
                node.translation = None;
            }
        }
    }

    /// Finds what a widget that is about to show still lacks.
    pub(super) fn load_contents(&mut self, cx: &mut Context, id: WidgetId) {
        let node = &mut self.nodes[id];
        if node.widget.translated && node.translation.is_none() {
            node.translation = Some(self.language.translate(&node.widget.caption));
        }
        match &node.widget.source {
            Source::Texture(texture) => {
                node.picture = cx
                    .texture_size(*texture)
                    .ok()
                    .map(|size| (*texture, size.as_vec2()))
            }
            Source::File(path) if node.picture.is_none() && node.skeleton.is_none() => {
                if node.widget.kind == WidgetKind::Skeleton {
                    node.skeleton = self.pictures.skeleton(cx, path).map(Box::new);
                    node.start_animation();
                } else {
                    node.picture = self.pictures.image(cx, path);
                }
                if node.picture.is_none() && node.skeleton.is_none() {
                    node.picture = self.pictures.placeholder(cx);
                }
            }
            _ => {}
        }
    }
}
