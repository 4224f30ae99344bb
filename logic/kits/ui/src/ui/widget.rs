//! The description of a widget, before it joins a [`Ui`](super::Ui).

use tickreel_logic::draw::Color;
use tickreel_logic::math::Vec2;
use tickreel_logic::resource::Texture;
use tickreel_logic::text::Align;

use super::place::Place;
use super::{Anchor, Length, Transition};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum WidgetKind {
    #[default]
    Group,
    Panel,
    Image,
    Skeleton,
    Label,
    Button,
    Toggle,
    Slider,
    Progress,
    List,
    Field,
}

impl WidgetKind {
    pub(super) fn is_control(self) -> bool {
        matches!(
            self,
            Self::Button | Self::Toggle | Self::Slider | Self::List | Self::Field
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Source {
    #[default]
    None,
    File(String),
    Texture(Texture),
}

/// What a widget is, where it goes and how it starts. Any widget can hold others.
///
/// ```
/// # use tickreel_kitui::ui::*;
/// let mut ui = Ui::new();
/// let page = ui.page();
/// let panel = ui.add(page, Widget::panel().width(Length::Percent(60.0)));
/// let volume = ui.add(panel, Widget::slider(0.8).width(Length::Fill));
/// assert_eq!(ui.value(volume), 0.8);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Widget {
    pub(super) kind: WidgetKind,
    pub(super) name: String,
    pub(super) place: Place,
    /// The axis along which its children follow each other.
    pub(super) flow: Option<usize>,
    pub(super) gap: Option<f32>,
    pub(super) padding: Option<f32>,
    /// A field's is its hint.
    pub(super) caption: String,
    pub(super) translated: bool,
    pub(super) text_size: Option<f32>,
    pub(super) align: Option<Align>,
    pub(super) outline: Option<(f32, Color)>,
    pub(super) color: Option<Color>,
    pub(super) source: Source,
    pub(super) animation: Option<String>,
    pub(super) value: f32,
    pub(super) max_length: Option<usize>,
    pub(super) hidden: bool,
    pub(super) disabled: bool,
    pub(super) pointer_only: bool,
    pub(super) backdrop: bool,
    pub(super) persistent: bool,
    pub(super) enter: Option<Transition>,
    pub(super) leave: Option<Transition>,
}

impl Widget {
    pub(super) fn new(kind: WidgetKind, caption: &str) -> Self {
        Self {
            kind,
            caption: caption.into(),
            ..Self::default()
        }
    }

    /// An unseen holder, in which each child is placed by its own anchor.
    pub fn group() -> Self {
        Self::default()
    }

    /// An unseen holder whose children stand side by side.
    pub fn row() -> Self {
        Self {
            flow: Some(0),
            ..Self::default()
        }
    }

    /// An unseen holder whose children stand one under another.
    pub fn column() -> Self {
        Self {
            flow: Some(1),
            ..Self::default()
        }
    }

    /// A column on a plate, which keeps touches from what is behind.
    pub fn panel() -> Self {
        Self {
            kind: WidgetKind::Panel,
            ..Self::column()
        }
    }

    /// An image file, in the version that suits the display and the language.
    pub fn image(path: &str) -> Self {
        Self::new(WidgetKind::Image, "").source(path)
    }

    /// A texture of the game's, such as a movie's.
    pub fn texture(texture: Texture) -> Self {
        Self {
            source: Source::Texture(texture),
            ..Self::new(WidgetKind::Image, "")
        }
    }

    /// A DragonBones file, playing `animation` or else its default one.
    pub fn skeleton(path: &str, animation: Option<&str>) -> Self {
        Self {
            animation: animation.map(Into::into),
            ..Self::new(WidgetKind::Skeleton, "").source(path)
        }
    }

    /// Text, which wraps to the room that it has.
    pub fn label(text: &str) -> Self {
        Self::new(WidgetKind::Label, text)
    }

    /// A button.
    pub fn button(text: &str) -> Self {
        Self::new(WidgetKind::Button, text)
    }

    /// A switch beside its text.
    pub fn toggle(text: &str, on: bool) -> Self {
        Self {
            value: on.into(),
            ..Self::new(WidgetKind::Toggle, text)
        }
    }

    /// A slider from 0 to 1.
    pub fn slider(value: f32) -> Self {
        Self {
            value: fraction(value),
            ..Self::new(WidgetKind::Slider, "")
        }
    }

    /// A bar filled from 0 to 1.
    pub fn progress(value: f32) -> Self {
        Self {
            kind: WidgetKind::Progress,
            ..Self::slider(value)
        }
    }

    /// A scrolling list, whose rows [`Ui::set_rows`](super::Ui::set_rows) supplies.
    pub fn list() -> Self {
        Self::new(WidgetKind::List, "")
    }

    /// A line to type in, which shows `hint` while empty.
    pub fn field(hint: &str) -> Self {
        Self::new(WidgetKind::Field, hint)
    }

    /// Named, for [`Ui::find`](super::Ui::find) and for persisting.
    pub fn name(self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Placed from another point of its parent than the centre. That is its pivot too, unless set.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.place.anchor = anchor;
        self
    }

    /// Moved right and down from its anchor.
    pub fn at(mut self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        self.place.position = [x.into(), y.into()];
        self
    }

    /// The point of it that sits on its position, from (0, 0) at the top left to (1, 1).
    pub fn pivot(mut self, pivot: Vec2) -> Self {
        self.place.pivot = Some(pivot);
        self
    }

    /// Of a set width.
    pub fn width(mut self, width: impl Into<Length>) -> Self {
        self.place.size[0] = width.into();
        self
    }

    /// Of a set height.
    pub fn height(mut self, height: impl Into<Length>) -> Self {
        self.place.size[1] = height.into();
        self
    }

    /// No larger than this, however much room there is.
    pub fn max_size(mut self, size: Vec2) -> Self {
        self.place.max_size = size;
        self
    }

    /// Scaled about its pivot, with all that it holds.
    pub fn scale(mut self, scale: Vec2) -> Self {
        self.place.scale = scale.abs();
        self
    }

    /// With this much between the children of a row or column.
    pub fn gap(self, gap: f32) -> Self {
        Self {
            gap: Some(gap),
            ..self
        }
    }

    /// With this much between its edge and its children.
    pub fn padding(self, padding: f32) -> Self {
        Self {
            padding: Some(padding),
            ..self
        }
    }

    /// With its text taken as the key of a message in the interface's locale.
    pub fn translated(self) -> Self {
        Self {
            translated: true,
            ..self
        }
    }

    /// With text of another size than the theme's.
    pub fn text_size(self, size: f32) -> Self {
        Self {
            text_size: Some(size),
            ..self
        }
    }

    /// With its text on another side.
    pub fn align(self, align: Align) -> Self {
        Self {
            align: Some(align),
            ..self
        }
    }

    /// With a border round its letters.
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self {
            outline: Some((width, color)),
            ..self
        }
    }

    /// In another colour: that of a label's text, an image's tint, or the plate of any other.
    pub fn color(self, color: Color) -> Self {
        Self {
            color: Some(color),
            ..self
        }
    }

    /// With an image file in place of a button's or panel's plate.
    pub fn source(self, path: &str) -> Self {
        Self {
            source: Source::File(path.into()),
            ..self
        }
    }

    /// As a field that takes at most this many characters, rather than 256. The most is 4096.
    pub fn max_length(self, characters: usize) -> Self {
        Self {
            max_length: Some(characters.min(4096)),
            ..self
        }
    }

    /// Out of reach of keys and gamepads, as a button over live play should be.
    pub fn pointer_only(self) -> Self {
        Self {
            pointer_only: true,
            ..self
        }
    }

    /// Covering the whole screen, safe or not. An image keeps its proportions and is cropped.
    pub fn backdrop(self) -> Self {
        Self {
            backdrop: true,
            ..self
        }
    }

    /// Taking over from its namesake on the page before, and gliding from that one's place.
    pub fn persistent(self) -> Self {
        Self {
            persistent: true,
            ..self
        }
    }

    /// Arriving this way when its page is shown.
    pub fn enter(self, transition: Transition) -> Self {
        Self {
            enter: Some(transition),
            ..self
        }
    }

    /// Going this way when another page is shown.
    pub fn leave(self, transition: Transition) -> Self {
        Self {
            leave: Some(transition),
            ..self
        }
    }
}

/// `value` within 0 to 1; 0 for NaN.
pub(super) fn fraction(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
