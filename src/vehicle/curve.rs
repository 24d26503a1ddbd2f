//! A function given by points.

use serde::{Deserialize, Serialize};

use crate::error::{Result, check_limit, check_range, ensure};

/// The most points in a [`Curve`].
pub const MAX_CURVE_POINTS: usize = 16;

/// Points (x, y) with rising x, joined by straight lines. It is level beyond its ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve(pub Vec<[f32; 2]>);

impl<const N: usize> From<[[f32; 2]; N]> for Curve {
    fn from(points: [[f32; 2]; N]) -> Self {
        Self(points.into())
    }
}

impl Curve {
    /// Its y at an x: zero, if it has no points.
    pub fn at(&self, x: f32) -> f32 {
        match self.0.iter().position(|point| x < point[0]) {
            None => self.0.last().map_or(0.0, |point| point[1]),
            Some(0) => self.0[0][1],
            Some(next) => {
                let ([x0, y0], [x1, y1]) = (self.0[next - 1], self.0[next]);
                y0 + (y1 - y0) * ((x - x0) / (x1 - x0))
            }
        }
    }

    /// Its greatest y, or zero if that is more.
    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, point| if point[1] > peak { point[1] } else { peak })
    }

    /// Checks that it has `least` points, in order, between the lowest and highest x and y.
    pub(super) fn check(&self, name: &str, least: usize, [low, high]: [[f32; 2]; 2]) -> Result<()> {
        let count = self.0.len();
        check_limit(format_args!("{name}'s points"), count, MAX_CURVE_POINTS)?;
        ensure!(
            count >= least,
            InvalidArgument,
            "{name}'s points must number at least {least}, got {count}"
        );
        for (index, &[x, y]) in self.0.iter().enumerate() {
            check_range(format_args!("{name}[{index}].x"), x, low[0]..=high[0])?;
            check_range(format_args!("{name}[{index}].y"), y, low[1]..=high[1])?;
            let rises = index == 0 || x > self.0[index - 1][0];
            ensure!(rises, InvalidArgument, "{name}[{index}].x must be above the last, got {x}");
        }
        Ok(())
    }
}
