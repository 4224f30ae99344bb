//! The journal: everything that the world does to a game.

mod control;
mod file;
mod gamepad;
mod key;
mod key_meaning;
mod statistics;
mod tweak;

pub use control::Control;
pub use file::{FileContents, FileRead};
pub use gamepad::{PadAxis, PadButton};
pub use key::{Key, UnknownKey};
pub use key_meaning::KeyMeaning;
pub use statistics::Statistics;
pub use tweak::{Tweak, TweakValue};

use glam::{UVec2, Vec2, Vec3};

use crate::http::HttpReply;
use crate::storage::StorageReply;
use crate::wire::Withheld;

crate::wire! {
    /// A button of the mouse other than the main one, which is pointer 0.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum MouseButton {
        /// Usually the right one.
        Secondary,
        /// Usually the wheel.
        Middle,
        /// The side button that goes back.
        Back,
        /// The side button that goes forward.
        Forward,
    }

    /// Something that happened before a tick. Positions are physical pixels from the top left.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum Event {
        /// The first event of tick 0.
        Started { seed: u64, tick_rate: u32 },
        /// The surface has `size` physical pixels, `scale` to each logical one.
        Resized { size: UVec2, scale: f32 },
        /// The game is hidden or about to close. Tick numbers run on.
        Paused,
        /// The game is back.
        Resumed,
        /// Keys no longer reach the game, so all count as released.
        FocusLost,
        /// Keys reach the game again.
        FocusGained,
        /// A finger touches, or for pointer 0, the mouse's main button goes down.
        PointerDown { pointer: u32, position: Vec2 },
        /// A pointer moves; the mouse may do so while up.
        PointerMove { pointer: u32, position: Vec2 },
        /// A pointer lifts.
        PointerUp { pointer: u32, position: Vec2 },
        /// The system took a pointer away; this is not a tap.
        PointerCancel { pointer: u32 },
        /// Another mouse button goes down or up.
        Mouse { button: MouseButton, down: bool },
        /// The mouse moves while captured, in the device's own units.
        MouseMotion { delta: Vec2 },
        /// The wheel turns, in lines; positive y is away from the user.
        Wheel { lines: Vec2 },
        /// A physical key goes down. Auto-repeat sends it again.
        KeyDown { key: Key },
        /// A physical key comes up.
        KeyUp { key: Key },
        /// A character is typed.
        Text { character: char },
        /// A gamepad is plugged in or taken away.
        PadConnection { pad: u8, connected: bool },
        /// A gamepad's button goes down or up.
        PadButton { pad: u8, button: PadButton, down: bool },
        /// A gamepad's stick moves along one axis, from -1 to 1; positive is right or down.
        PadAxis { pad: u8, axis: PadAxis, value: f32 },
        /// The background load numbered `load` has ended, having read these files.
        #[doc(hidden)]
        Loaded { load: u32, files: Vec<FileRead> },
        /// The tick itself read a file, and waited for it.
        #[doc(hidden)]
        Read { file: FileRead },
        /// A watched file has new contents.
        #[doc(hidden)]
        FileChanged { file: FileRead },
        /// Storage answers the request that had `ticket`.
        #[doc(hidden)]
        Storage { ticket: u32, reply: StorageReply },
        /// An input method is composing `text`, with its caret at byte `caret`. Empty text ends it.
        Composing { text: String, caret: u32 },
        /// The clipboard's text, which the game asked for.
        Pasted { text: String },
        /// How far notches and system bars reach in from the top left and the bottom right.
        SafeArea { near: Vec2, far: Vec2 },
        /// The HTTP request that had `ticket` has ended.
        #[doc(hidden)]
        Http { ticket: u32, reply: HttpReply },
        /// More of its reply has arrived.
        #[doc(hidden)]
        HttpProgress { ticket: u32, received: u64, total: Option<u64> },
        /// A character is typed while text is private.
        #[doc(hidden)]
        PrivateText { character: Withheld<Option<char>> },
        /// How the host is doing, if the game has asked.
        Statistics { statistics: Statistics },
        /// A phone's back key or gesture. It also counts as a tap of Escape.
        Back,
        /// The pull that the device feels, in g: x is right, y down and z into the screen.
        Acceleration { gravity: Vec3 },
        /// What the player's layout makes of a physical key. Until this comes, a US layout is assumed.
        KeyMeaning { key: Key, meaning: KeyMeaning },
        /// A developer gives a tweak a new value.
        #[doc(hidden)]
        Tweak { tweak: Tweak },
        /// Drawing stops or starts, as a resumed game catches up. Drawing can make resources, so
        /// resimulating has to leave out the same ticks.
        #[doc(hidden)]
        Drawing { on: bool },
    }
}
