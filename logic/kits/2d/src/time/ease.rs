//! Ways of getting from 0 to 1.

use tickreel_logic::math::{PI, TAU, cos, pow, sin};

/// The character of a movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curve {
    /// Gentle.
    Sine,
    /// The square.
    Quad,
    /// The cube.
    Cubic,
    /// Sudden.
    Expo,
    /// Overshooting a little.
    Back,
    /// Springing to and fro.
    Elastic,
    /// Like a dropped ball.
    Bounce,
}

/// A curve, and which end of the movement it shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// A steady pace.
    #[default]
    Linear,
    /// The start.
    In(Curve),
    /// The end.
    Out(Curve),
    /// Both.
    InOut(Curve),
}

impl Ease {
    /// How far along a movement is when `time`, from 0 to 1, has passed.
    pub fn apply(self, time: f32) -> f32 {
        match self {
            _ if time <= 0.0 => 0.0,
            _ if time >= 1.0 => 1.0,
            Self::Linear => time,
            Self::In(curve) => curve.start(time),
            Self::Out(curve) => 1.0 - curve.start(1.0 - time),
            Self::InOut(curve) if time < 0.5 => curve.start(time * 2.0) * 0.5,
            Self::InOut(curve) => 1.0 - curve.start(2.0 - time * 2.0) * 0.5,
        }
    }
}

impl Curve {
    fn start(self, t: f32) -> f32 {
        let swell = || (pow(2.0, 10.0 * t) - 1.0) / 1023.0;
        match self {
            Self::Sine => 1.0 - cos(t * PI / 2.0),
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Expo => swell(),
            Self::Back => t * t * (2.7 * t - 1.7),
            Self::Elastic => swell() * sin(t * 3.25 * TAU),
            Self::Bounce => {
                // Four arcs of one parabola, each twice as wide as the last, the fourth cut in half.
                let arc = |(middle, half): (f32, f32)| {
                    (half * half - (t * 22.0 - middle) * (t * 22.0 - middle)) / 64.0
                };
                [(1.0, 1.0), (4.0, 2.0), (10.0, 4.0), (22.0, 8.0)]
                    .map(arc)
                    .into_iter()
                    .fold(0.0, f32::max)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Curve::*;
    use super::*;

    #[test]
    fn every_ease_runs_from_0_to_1_without_a_jump() {
        for curve in [Sine, Quad, Cubic, Expo, Back, Elastic, Bounce] {
            for ease in [Ease::In(curve), Ease::Out(curve), Ease::InOut(curve)] {
                let at = |step: u16| ease.apply(f32::from(step) / 2000.0);
                assert!(
                    (0..2000).all(|step| (at(step + 1) - at(step)).abs() < 0.01),
                    "{ease:?}"
                );
            }
        }
        assert_eq!(
            [Ease::In(Quad), Ease::Out(Cubic), Ease::InOut(Quad)].map(|ease| ease.apply(0.25)),
            [0.0625, 0.578125, 0.125]
        );
    }
}
