//! Arithmetic on directions and speeds, in the motor's units. It uses only operations that IEEE 754 fixes exactly.

use std::ops::{Add, Mul, Sub};

use crate::base::fixed::Fixed;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector(pub [f64; 2]);

impl Vector {
    pub const ZERO: Self = Self([0.0; 2]);

    #[inline]
    pub fn of(parts: [Fixed; 2]) -> Self {
        Self(parts.map(f64::from))
    }

    #[inline]
    pub fn rounded(self) -> [Fixed; 2] {
        self.0.map(|part| (part + 0.5_f64.copysign(part)) as Fixed)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1]
    }

    /// Positive if the other is clockwise from it.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.0[0] * other.0[1] - self.0[1] * other.0[0]
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Zero stays zero.
    #[inline]
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { Self(self.0.map(|part| part / length)) } else { self }
    }

    /// No longer than this.
    #[inline]
    pub fn capped(self, most: f64) -> Self {
        if self.dot(self) > most * most { self.unit() * most } else { self }
    }

    /// Turned clockwise by the angle whose half has this tangent.
    #[inline]
    pub fn turned(self, tangent: f64) -> Self {
        let cosine = 1.0 - tangent * tangent;
        let sine = 2.0 * tangent;
        let [x, y] = self.0;
        Self([x * cosine - y * sine, x * sine + y * cosine]) * (1.0 + tangent * tangent).recip()
    }

    /// This direction turned toward another by an angle in radians, or `None` if it would get there. Both are units.
    pub fn turned_toward(self, other: Self, angle: f64) -> Option<Self> {
        let half = angle / 2.0;
        let tangent = half * (15.0 - half * half) / (15.0 - 6.0 * half * half);
        let turned = self.turned(if self.cross(other) < 0.0 { -tangent } else { tangent });
        (angle < 3.0 && self.dot(other) < self.dot(turned)).then_some(turned)
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|part| part * factor))
    }
}
