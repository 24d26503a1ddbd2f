//! What a query may find.

use std::ops::{BitOr, Sub};

use crate::handle::Handle;
use crate::rigid::{Body, BodyKind};

/// Whose things a query finds, and of which kinds, as bits. Join them with `|`, and remove with `-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Include(pub(crate) u32);

impl Include {
    /// The world's bodies.
    pub const BODIES: Self = Self(1);
    /// What the host finds in its own scene.
    pub const HOST: Self = Self(2);
    /// Of those, the dynamic ones.
    pub const DYNAMIC: Self = Self(4);
    /// The static ones.
    pub const STATIC: Self = Self(8);
    /// The kinematic ones.
    pub const KINEMATIC: Self = Self(16);
    /// The mirrored ones.
    pub const MIRRORED: Self = Self(32);
    /// Sensors of those kinds, as well as solids.
    pub const SENSORS: Self = Self(64);
    /// Everything but sensors.
    pub const SOLIDS: Self = Self(63);
}

impl BitOr for Include {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Include {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Ids as a C caller holds them, which need not be aligned.
pub(crate) type PackedIds<'a> = &'a [[u8; 8]];

#[derive(Clone, Copy, Debug)]
enum Ignored<'a> {
    Handles(&'a [Handle<Body>]),
    Packed(PackedIds<'a>),
}

/// What a query may find. The default is every solid, on any layer.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a> {
    mask: u32,
    include: Include,
    user_data: u64,
    bodies: Ignored<'a>,
    host_ids: PackedIds<'a>,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        let bodies = Ignored::Handles(&[]);
        Self { mask: u32::MAX, include: Include::SOLIDS, user_data: 0, bodies, host_ids: &[] }
    }
}

impl<'a> Filter<'a> {
    /// Finds only what is on one of these layers.
    pub fn on_layers(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Finds only these.
    pub fn including(self, include: Include) -> Self {
        Self { include, ..self }
    }

    /// Passes over these bodies, in place of any named before. A destroyed one does no harm.
    pub fn ignoring(self, bodies: &'a [Handle<Body>]) -> Self {
        Self { bodies: Ignored::Handles(bodies), ..self }
    }

    /// Passes over these things of the host's, in place of any named before.
    pub fn ignoring_host_ids(self, ids: &'a [u64]) -> Self {
        Self { host_ids: bytemuck::cast_slice(ids), ..self }
    }

    /// Carries a number to the host, such as which of its own rules to apply.
    pub fn with_user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// The layers that it finds, as bits.
    pub fn mask(&self) -> u32 {
        self.mask
    }

    /// Whether it includes all of these.
    pub fn includes(&self, these: Include) -> bool {
        self.include.0 & these.0 == these.0
    }

    /// Whether it passes over a thing of the host's.
    pub fn ignores_host_id(&self, id: u64) -> bool {
        self.host_ids.contains(&id.to_ne_bytes())
    }

    /// The number that it carries to the host.
    pub fn user_data(&self) -> u64 {
        self.user_data
    }

    pub(crate) fn ignoring_packed(self, bodies: PackedIds<'a>, host_ids: PackedIds<'a>) -> Self {
        Self { bodies: Ignored::Packed(bodies), host_ids, ..self }
    }

    pub(crate) fn include(&self) -> Include {
        self.include
    }

    pub(crate) fn host_ids(&self) -> PackedIds<'a> {
        self.host_ids
    }

    #[inline]
    pub(super) fn admits(&self, handle: Handle<Body>, body: &Body) -> bool {
        let kind = match body.kind() {
            BodyKind::Dynamic => Include::DYNAMIC,
            BodyKind::Static => Include::STATIC,
            BodyKind::Kinematic => Include::KINEMATIC,
            BodyKind::Mirrored => Include::MIRRORED,
        };
        let settings = body.settings();
        settings.layers & self.mask != 0
            && self.includes(if settings.sensor { kind | Include::SENSORS } else { kind })
            && !match self.bodies {
                Ignored::Handles(handles) => handles.contains(&handle),
                Ignored::Packed(ids) => ids.contains(&handle.to_bits().to_ne_bytes()),
            }
    }
}
