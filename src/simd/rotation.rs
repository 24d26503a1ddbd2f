//! Rotations and tensors in lanes.

use std::ops::{Add, Mul};

use glam::{Mat3, Quat, Vec3};

use super::{Lanes, Vector, lanes_struct};

lanes_struct! {
    /// A unit quaternion in each lane.
    pub(crate) struct Rotation<L> {
        pub xyz: Vector<L>,
        pub w: L,
    }
}

impl<L: Lanes> Rotation<L> {
    #[inline(always)]
    pub fn from_rows(rows: [L; 4]) -> Self {
        let [x, y, z, w] = L::transpose(rows);
        Self { xyz: Vector::new(x, y, z), w }
    }

    /// Sets one lane.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, rotation: Quat) {
        self.xyz.set(lane, rotation.xyz());
        self.w.lanes_mut()[lane] = rotation.w;
    }

    /// This rotation in the frame of another, with a w that is not negative.
    #[inline(always)]
    pub fn seen_from(self, outer: Self) -> Self {
        let w = outer.w * self.w + outer.xyz.dot(self.xyz);
        let xyz = self.xyz * outer.w - outer.xyz * self.w - outer.xyz.cross(self.xyz);
        let sign = w.lt(L::zero()).select(L::splat(-1.0), L::splat(1.0));
        Self { xyz: xyz * sign, w: w * sign }
    }

    /// Where it takes x, y and z.
    #[inline(always)]
    pub fn axes(self) -> [Vector<L>; 3] {
        let (Vector { x, y, z }, twice, one) = (self.xyz, self.xyz + self.xyz, L::splat(1.0));
        let (square, about) = (Vector::new(x * twice.x, y * twice.y, z * twice.z), twice * self.w);
        let (yz, zx, xy) = (y * twice.z, z * twice.x, x * twice.y);
        [
            Vector::new(one - square.y - square.z, xy + about.z, zx - about.y),
            Vector::new(xy - about.z, one - square.z - square.x, yz + about.x),
            Vector::new(zx + about.y, yz - about.x, one - square.x - square.y),
        ]
    }
}

impl<L: Lanes> Mul for Rotation<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, inner: Self) -> Self {
        Self {
            xyz: inner.xyz * self.w + self.xyz * inner.w + self.xyz.cross(inner.xyz),
            w: self.w * inner.w - self.xyz.dot(inner.xyz),
        }
    }
}

impl<L: Lanes> Vector<L> {
    /// The vector that has these components along some axes.
    #[inline(always)]
    pub fn along(self, axes: &[Self; 3]) -> Self {
        axes[0] * self.x + axes[1] * self.y + axes[2] * self.z
    }

    /// Its dot product with each of some axes.
    #[inline(always)]
    pub fn onto(self, axes: &[Self; 3]) -> Self {
        Self::new(self.dot(axes[0]), self.dot(axes[1]), self.dot(axes[2]))
    }
}

lanes_struct! {
    /// A symmetric matrix in each lane: its diagonal, and its yz, zx and xy.
    pub(crate) struct Tensor<L> {
        diagonal: Vector<L>,
        products: Vector<L>,
    }
}

impl<L: Lanes> Tensor<L> {
    /// Sets one lane.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, Mat3 { x_axis: x, y_axis: y, z_axis: z }: &Mat3) {
        self.diagonal.set(lane, Vec3::new(x.x, y.y, z.z));
        self.products.set(lane, Vec3::new(y.z, z.x, x.y));
    }

    /// The same tensor, from the frame that has these axes.
    #[inline(always)]
    pub fn out_of(&self, [a, b, c]: &[Vector<L>; 3]) -> Self {
        let (x, y, z) =
            (Vector::new(a.x, b.x, c.x), Vector::new(a.y, b.y, c.y), Vector::new(a.z, b.z, c.z));
        let (of_x, of_y, of_z) = (self * x, self * y, self * z);
        Self {
            diagonal: Vector::new(x.dot(of_x), y.dot(of_y), z.dot(of_z)),
            products: Vector::new(y.dot(of_z), z.dot(of_x), x.dot(of_y)),
        }
    }

    /// Takes away the outer product of two parallel vectors.
    #[inline(always)]
    pub fn reduce(&mut self, a: Vector<L>, b: Vector<L>) {
        self.diagonal = self.diagonal - Vector::new(a.x * b.x, a.y * b.y, a.z * b.z);
        self.products = self.products - Vector::new(a.y * b.z, a.z * b.x, a.x * b.y);
    }
}

impl<L: Lanes> Add for Tensor<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { diagonal: self.diagonal + other.diagonal, products: self.products + other.products }
    }
}

impl<L: Lanes> Mul<Vector<L>> for &Tensor<L> {
    type Output = Vector<L>;

    #[inline(always)]
    fn mul(self, Vector { x, y, z }: Vector<L>) -> Vector<L> {
        let (d, p) = (self.diagonal, self.products);
        Vector::new(
            d.x * x + p.z * y + p.y * z,
            p.z * x + d.y * y + p.x * z,
            p.y * x + p.x * y + d.z * z,
        )
    }
}
