//! What the editor needs in order to show a page and not work it.

use tickreel_logic::Context;
use tickreel_logic::asset::AssetError;
use tickreel_logic::math::{Vec2, vec2};

use super::{Ui, WidgetId};

#[doc(hidden)]
impl Ui {
    /// As `tick`, with no input.
    pub fn play(&mut self, cx: &mut Context) {
        self.begin_tick(cx);
        self.end_tick(cx.dt());
    }

    /// Builds a scene's page anew from a file.
    pub fn reread_scene(
        &mut self,
        cx: &mut Context,
        page: WidgetId,
        path: &str,
    ) -> Result<(), AssetError> {
        let data: super::SceneData = cx.read(path)?;
        let mut scenes = std::mem::take(&mut self.scenes);
        for scene in scenes.iter_mut().filter(|it| it.page == page) {
            scene.data = data.clone();
            self.build(scene);
        }
        self.scenes = scenes;
        Ok(())
    }

    /// Units of the stage for each of its own, with x negative if its language mirrors it.
    pub fn scale(&self) -> Vec2 {
        vec2(if self.language.mirrored { -1.0 } else { 1.0 }, 1.0) * self.viewport.scale.max(1e-3)
    }

    /// Whether a widget is among its page's, and not only in a `Config` for the other orientation.
    pub fn is_placed(&self, id: WidgetId) -> bool {
        self.nodes
            .all
            .iter()
            .any(|node| node.children.contains(&id))
    }
}
