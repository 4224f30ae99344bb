//! Menus: widgets on pages, laid out for any screen and worked by touch, keys or a gamepad.
//!
//! Build a [`Ui`] once, in code or from XML scenes. In each tick, call [`Ui::tick`] before the
//! game reads its input, then ask what was [clicked](Ui::clicked).
//!
//! ```
//! # use tickreel_kitui::ui::*;
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let mut ui = Ui::new();
//! let page = ui.page();
//! let quit = ui.add(page, Widget::button("Quit"));
//! ui.show(page);
//!
//! ui.tick(cx); // In each tick
//! assert!(!ui.clicked(quit));
//! ```

mod arrange;
mod contents;
mod field;
mod input;
mod keys;
mod language;
mod layers;
mod list;
mod markup;
mod node;
mod paint;
mod pictures;
mod place;
mod pointers;
mod preview;
mod scene;
mod scene_data;
mod state;
mod theme;
mod transition;
mod tree;
mod typing;
mod viewport;
mod widget;

pub use node::WidgetId;
pub use place::{Anchor, Length};
pub use scene_data::SceneData;
pub use theme::Theme;
pub use tickreel_logic::Orientation;
pub use transition::{Heading, Transition};
pub use tree::{Ui, UiError, UiEvent};
pub use widget::Widget;
