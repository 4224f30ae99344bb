//! The numbers, colours and names in a skeleton's file.

use std::collections::BTreeMap;

use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::math::{Vec2, Vec4, vec2};

use super::data::Local;

/// The numbers of a list's entries, by name.
pub(super) struct Names<'a>(&'static str, BTreeMap<&'a str, usize>);

impl<'a> Names<'a> {
    pub(super) fn of(parent: &'a Element, list: &'static str) -> Self {
        Self(
            list,
            parent
                .children(list)
                .map(|it| it.attribute("name").unwrap_or_default())
                .zip(0..)
                .collect(),
        )
    }

    /// The entry that `element` names in `attribute`.
    pub(super) fn find(&self, element: &Element, attribute: &str) -> Result<usize, Flaw> {
        let name = element.attribute(attribute).unwrap_or_default();
        self.1
            .get(name)
            .copied()
            .ok_or_else(|| element.flaw(format_args!("there is no {} named `{name}`", self.0)))
    }
}

pub(super) fn numbers(element: &Element, name: &str) -> Result<Vec<f32>, Flaw> {
    let number = |item: &Element| item.text.parse().ok().filter(|it: &f32| it.is_finite());
    element
        .children(name)
        .map(|item| {
            number(item)
                .ok_or_else(|| element.flaw(format_args!("`{name}` must hold only numbers")))
        })
        .collect()
}

pub(super) fn points(element: &Element, name: &str) -> Result<Vec<Vec2>, Flaw> {
    Ok(numbers(element, name)?
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(Vec2::from_array)
        .collect())
}

pub(super) fn local(owner: &Element) -> Result<Local, Flaw> {
    let number = |name, default| {
        owner
            .child("transform")
            .map_or(Ok(default), |it| it.number(name, default))
    };
    let x_axis = number("skY", 0.0)?;
    let y_axis = number("skX", 0.0)?;
    Ok(Local {
        position: vec2(number("x", 0.0)?, number("y", 0.0)?),
        turn: vec2(number("rotate", x_axis)?, number("skew", y_axis - x_axis)?),
        scale: vec2(number("scX", 1.0)?, number("scY", 1.0)?),
    })
}

pub(super) fn color(element: Option<&Element>) -> Result<Vec4, Flaw> {
    let channel = |name| element.map_or(Ok(100.0), |it| it.number(name, 100.0));
    Ok(Vec4::new(
        channel("rM")?,
        channel("gM")?,
        channel("bM")?,
        channel("aM")?,
    ) / 100.0)
}
