//! How one copy of a model differs in looks from the others.

use tickreel_logic::draw::{Color, Material};

use super::{AnimationError, Animator, find};

impl Animator {
    /// Shows or hides a node and all under it, such as one of several weapons.
    pub fn set_visible(&mut self, node: &str, visible: bool) -> Result<(), AnimationError> {
        let node = self.find_node(node)?;
        self.outfit
            .set_visible(self.library.model.data(), node, visible);
        Ok(())
    }

    /// Multiplies all its colours. An alpha below full fades it, and then it casts no shadow.
    pub fn set_tint(&mut self, tint: Color) {
        self.outfit.tint = tint;
    }

    /// This copy's own version of a material, to give another texture or an emissive colour. One that
    /// has no name goes by its number.
    pub fn material_mut(&mut self, name: &str) -> Result<&mut Material, AnimationError> {
        let model = &self.library.model;
        let index = find(
            "material",
            name,
            model.data().surfaces.iter().map(|it| it.name.as_str()),
        )?;
        if self.outfit.materials.is_empty() {
            self.outfit.materials = model.materials().into();
        }
        Ok(&mut self.outfit.materials[index])
    }
}
