//! Layers, and the groups that they are flattened out of.

use tickreel_logic::asset::AssetPath;
use tickreel_logic::draw::{Blend, Color};
use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::math::vec2;

use super::tilesets::Numbering;
use super::{Reader, values};
use crate::tiles::Layer;
use crate::tiles::layer::Content;

impl Reader<'_, '_> {
    /// Adds the layers in `parent`, which is the map or else `group`.
    pub(super) fn layers(
        &mut self,
        parent: &Element,
        group: Option<&Layer>,
        path: &AssetPath,
        numbering: &Numbering,
    ) -> Result<(), Flaw> {
        for element in &parent.children {
            let kind = if element.name == "layers" {
                values::word(element, "type")
            } else {
                element.name.clone()
            };
            if blend(element).is_none() {
                let mode = values::word(element, "mode");
                self.warnings.push(element.flaw(format_args!(
                    "the blend mode `{mode:.40}` is drawn as `normal`"
                )));
            }
            let content = match kind.as_str() {
                "layer" | "tilelayer" => Content::Tiles(self.cells(element, numbering)?),
                "objectgroup" => Content::Objects(self.objects(element, path, numbering)?),
                "imagelayer" => Content::Image {
                    image: self.whole_image(element, path)?,
                    repeat: [
                        element.flag("repeatx", false),
                        element.flag("repeaty", false),
                    ],
                },
                "group" => {
                    let inner = layer(element, group, Content::Objects(Vec::new()))?;
                    self.layers(element, Some(&inner), path, numbering)?;
                    continue;
                }
                _ if element.name == "layers" || is_layer_like(element) => {
                    let name = element.attribute("name").unwrap_or_default();
                    self.warnings.push(element.flaw(format_args!(
                        "the layer `{name:.40}` is left out: its type, `{kind:.40}`, is unknown"
                    )));
                    continue;
                }
                _ => continue,
            };
            self.map.layers.push(layer(element, group, content)?);
        }
        Ok(())
    }
}

/// Whether an XML element that is no known layer has what a layer has.
fn is_layer_like(element: &Element) -> bool {
    let is_known = element.name.starts_with("tileset") || element.name == "properties";
    !is_known
        && element
            .attribute("name")
            .or(element.attribute("id"))
            .is_some()
}

fn blend(layer: &Element) -> Option<Blend> {
    match values::word(layer, "mode").as_str() {
        "" | "normal" => Some(Blend::Alpha),
        "add" => Some(Blend::Add),
        "multiply" => Some(Blend::Multiply),
        "screen" => Some(Blend::Screen),
        _ => None,
    }
}

fn layer(element: &Element, group: Option<&Layer>, content: Content) -> Result<Layer, Flaw> {
    // Old files place an image layer by `x` and `y`.
    let old = |name| {
        if matches!(content, Content::Image { .. }) {
            element.number(name, 0.0)
        } else {
            Ok(0.0)
        }
    };
    let offset = vec2(
        element.number("offsetx", old("x")?)?,
        element.number("offsety", old("y")?)?,
    );
    let mut layer = Layer {
        class: element.attribute("class").unwrap_or_default().to_owned(),
        visible: element.flag("visible", true),
        tint: values::color(element, "tintcolor")?
            .unwrap_or(Color::WHITE)
            .faded(element.number("opacity", 1.0)?.min(1.0)),
        blend: blend(element)
            .filter(|&it| it != Blend::Alpha)
            .or(group.map(|it| it.blend))
            .unwrap_or_default(),
        offset,
        parallax: vec2(
            element.number("parallaxx", 1.0)?,
            element.number("parallaxy", 1.0)?,
        ),
        ..Layer::new(element.attribute("name").unwrap_or_default(), content)
    };
    if let Some(group) = group {
        layer.groups = group.groups.iter().chain([&group.name]).cloned().collect();
        layer.properties = group.properties.clone();
        layer.visible &= group.visible;
        layer.tint = layer.tint * group.tint;
        layer.offset += group.offset;
        layer.parallax *= group.parallax;
    }
    layer.properties.extend(&values::properties(element)?);
    Ok(layer)
}
