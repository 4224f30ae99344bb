//! The controls of a gamepad, named by position.

crate::wire! {
    /// A gamepad's button. The four face buttons are named by the compass.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the names say it")]
    pub enum PadButton {
        South, East, West, North,
        Up, Down, Left, Right,
        LeftBumper, RightBumper, LeftTrigger, RightTrigger,
        LeftStick, RightStick, Select, Start,
    }

    /// One direction of a gamepad's stick, or a trigger, which goes from 0 to 1.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the names say it")]
    pub enum PadAxis { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger }
}
