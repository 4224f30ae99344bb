//! Constants that can be changed while the game is played.

use tickreel_protocol::event::{Tweak, TweakValue};
use tickreel_protocol::{Color, Signed};

use super::Context;

/// What [`Context::tweak`] takes: a float, an integer, a bool or a colour. It is not for other
/// types to implement.
pub trait Tweakable: Copy {
    #[doc(hidden)]
    fn to_tweak(self) -> TweakValue;

    #[doc(hidden)]
    fn from_tweak(value: TweakValue) -> Option<Self>;
}

macro_rules! tweakables {
    ($($variant:ident: $($type:ty),+ => |$ours:ident| $to:expr, |$theirs:ident| $from:expr;)*) => {$($(
        impl Tweakable for $type {
            fn to_tweak(self) -> TweakValue {
                let $ours = self;
                TweakValue::$variant { value: $to }
            }

            fn from_tweak(value: TweakValue) -> Option<Self> {
                match value {
                    TweakValue::$variant { value: $theirs } => Some($from),
                    _ => None,
                }
            }
        }
    )+)*};
}

tweakables! {
    Float: f32, f64 => |it| it as _, |it| it as _;
    Integer: i8, i16, i32, i64, u8, u16, u32, u64, usize => |it| Signed(it as _),
        |it| i128::from(it.0).clamp(Self::MIN as _, Self::MAX as _) as _;
    Bool: bool => |it| it, |it| it;
    Color: Color => |it| it, |it| it;
}

/// Is told the name and the default of each tweak that the game reads.
pub type TweakListener = Box<dyn Fn(&str, TweakValue)>;

#[derive(Default)]
pub(crate) struct Tweaks {
    changed: Vec<Tweak>,
    pub(crate) listener: Option<TweakListener>,
}

impl Tweaks {
    pub(super) fn apply(&mut self, tweak: &Tweak) {
        self.changed.retain(|other| other.name != tweak.name);
        self.changed.push(tweak.clone());
    }
}

impl Context {
    /// A constant with a control in the bar of `tickreel dev`. It is `default` until that control
    /// is moved, and again once `default` is edited. Reels hold each change, so they stay exact.
    ///
    /// ```
    /// # let config = tickreel_logic::Config::new();
    /// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
    /// let jump = cx.tweak("jump", 9.0);
    /// assert_eq!(jump, 9.0);
    /// ```
    pub fn tweak<T: Tweakable>(&self, name: &str, default: T) -> T {
        let given = default.to_tweak();
        if let Some(listener) = &self.tweaks.listener {
            listener(name, given);
        }
        let mut changed = self.tweaks.changed.iter();
        changed
            .find(|tweak| tweak.name == name && tweak.default == given)
            .and_then(|tweak| T::from_tweak(tweak.value))
            .unwrap_or(default)
    }
}
