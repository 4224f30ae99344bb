//! What a retained draw list is made from.

use crate::frame::View;
use crate::wire::Blob;

crate::wire! {
    /// Draws that are kept for replaying: `Sprites`, `Triangles`, `Meshes`, `Geometry`, `Skinned`, `Effect`
    /// and labels. Lists do not nest.
    #[derive(Clone, Debug, PartialEq)]
    pub struct ListData {
        /// Whether it is drawn in scenes rather than on canvases.
        pub in_scene: bool,
        /// The commands, encoded as in a frame.
        pub commands: Blob,
    }
}

impl ListData {
    /// The sort of view that the list is drawn in.
    pub fn view(&self) -> View {
        if self.in_scene {
            View::Scene
        } else {
            View::Canvas
        }
    }
}
