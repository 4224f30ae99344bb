//! Menus: widgets on pages, laid out for any screen and worked by touch, keys or a gamepad.
//!
//! Build a [`Ui`] once, in code or from XML scenes. In each tick, call [`Ui::tick`] before the
//! game reads its input, then ask what was [clicked](Ui::clicked).

mod arrange;
mod field;
mod keys;
mod list;
mod markup;
mod paint;
mod pictures;
mod place;
mod pointers;
mod scene;
mod state;
mod theme;
mod transition;
mod tree;
mod widget;

pub use place::{Anchor, Length};
pub use scene::SceneData;
pub use theme::Theme;
pub use tickreel_logic::Orientation;
pub use transition::{Heading, Transition};
pub use tree::{Ui, UiError, UiEvent, WidgetId};
pub use widget::Widget;
