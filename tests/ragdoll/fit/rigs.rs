//! Rigs of the kinds that artists make, built in code. They stand along y and face z, in metres.

use std::f32::consts::TAU;

use crumple::cook::{BoneRole, RagdollCookSettings, RagdollFit, RagdollSource, fit_ragdoll};
use crumple::glam::{Mat3, Quat, Vec3, vec3};
use crumple::skeleton::{Bone, Skeleton, Space, Transform};

pub const THIGH_RADIUS: f32 = 0.09;
pub const FOREARM_RADIUS: f32 = 0.03;

#[derive(Clone, Default)]
pub struct Rig {
    pub names: Vec<String>,
    parents: Vec<Option<u32>>,
    pub places: Vec<Vec3>,
    pub positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    bones: Vec<u32>,
    nameless: bool,
    /// What a fit should take each bone for.
    pub expected: Vec<(u32, BoneRole)>,
}

impl Rig {
    pub fn find(&self, name: &str) -> u32 {
        self.names.iter().position(|own| own == name).unwrap_or_else(|| panic!("no {name}")) as u32
    }

    pub fn add(&mut self, name: &str, parent: Option<u32>, place: Vec3) -> u32 {
        self.names.push(name.into());
        self.parents.push(parent);
        self.places.push(place);
        self.names.len() as u32 - 1
    }

    /// Bones from one place to another, each in a tube if it has a radius. Gives the first.
    pub fn chain(
        &mut self,
        name: &str,
        parent: Option<u32>,
        ends: [Vec3; 2],
        count: u32,
        radius: f32,
    ) -> u32 {
        let at = |i: u32| ends[0].lerp(ends[1], i as f32 / count as f32);
        let first = self.names.len() as u32;
        for i in 0..count {
            let bone = self.add(
                &format!("{name}{i}"),
                if i == 0 { parent } else { Some(first + i - 1) },
                at(i),
            );
            self.tube(bone, at(i), at(i + 1), radius);
        }
        first
    }

    pub fn tube(&mut self, bone: u32, from: Vec3, to: Vec3, radius: f32) {
        if radius == 0.0 {
            return;
        }
        let (u, v) = (to - from).normalize().any_orthonormal_pair();
        let first = self.positions.len() as u32;
        for i in 0..12 {
            let (sin, cos) = (TAU * i as f32 / 12.0).sin_cos();
            self.positions.extend([from, to].map(|end| end + (u * cos + v * sin) * radius));
            self.bones.extend([bone; 2]);
            let [a, b] = [i, (i + 1) % 12].map(|side| first + 2 * side);
            self.triangles.extend([[a, b, a + 1], [b, b + 1, a + 1]]);
        }
    }

    pub fn bare(self) -> Self {
        Self { positions: vec![], triangles: vec![], bones: vec![], ..self }
    }

    pub fn nameless(self) -> Self {
        Self { nameless: true, ..self }
    }

    pub fn transformed(mut self, matrix: Mat3) -> Self {
        self.places
            .iter_mut()
            .chain(&mut self.positions)
            .for_each(|point| *point = matrix * *point);
        self
    }

    /// Each bone's own axes point somewhere else, and are scaled and mirrored.
    pub fn skeleton(&self) -> Skeleton {
        let bone = |i: usize| Bone {
            name: if self.nameless { String::new() } else { self.names[i].clone() },
            parent: self.parents[i],
            bind: Transform {
                translation: self.places[i],
                rotation: Quat::from_scaled_axis(vec3(1.0, -0.7, 0.4) * i as f32),
                scale: vec3(if i % 5 == 3 { -0.5 } else { 0.5 }, 0.5, 0.5),
            },
        };
        Skeleton::new((0..self.names.len()).map(bone).collect(), Space::Model).unwrap()
    }

    pub fn fit_with(
        &self,
        roles: &[(u32, BoneRole)],
        settings: RagdollCookSettings,
    ) -> crumple::Result<RagdollFit> {
        let source = RagdollSource {
            skeleton: &self.skeleton(),
            roles,
            positions: &self.positions,
            triangles: &self.triangles,
            bones: &self.bones,
            weights: &vec![1.0; self.bones.len()],
        };
        fit_ragdoll(&source, &settings)
    }

    pub fn fit(&self) -> RagdollFit {
        self.fit_with(&[], RagdollCookSettings::default()).unwrap()
    }
}

/// One tool's way to name and link a human. In a limb's names, `*` stands for the side.
#[derive(Clone, Copy)]
pub struct Style {
    pub title: &'static str,
    prefix: &'static str,
    sides: [&'static str; 2],
    /// From the hips to the head. The last two are the neck and the head.
    spine: &'static [&'static str],
    /// The clavicle, and then the three joints.
    arm: [&'static str; 4],
    /// The three joints, and then the toes.
    leg: [&'static str; 4],
}

pub const MIXAMO: Style = Style {
    title: "Mixamo",
    prefix: "mixamorig:",
    sides: ["Left", "Right"],
    spine: &["Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"],
    arm: ["*Shoulder", "*Arm", "*ForeArm", "*Hand"],
    leg: ["*UpLeg", "*Leg", "*Foot", "*ToeBase"],
};
const UNREAL: Style = Style {
    title: "Unreal",
    prefix: "",
    sides: ["l", "r"],
    spine: &[
        "pelvis", "spine_01", "spine_02", "spine_03", "spine_04", "spine_05", "neck_01", "head",
    ],
    arm: ["clavicle_*", "upperarm_*", "lowerarm_*", "hand_*"],
    leg: ["thigh_*", "calf_*", "foot_*", "ball_*"],
};
const UNITY: Style = Style {
    title: "Unity",
    prefix: "SwordFighter_",
    spine: &["Hips", "Spine", "Chest", "Neck", "Head"],
    arm: ["*Shoulder", "*UpperArm", "*LowerArm", "*Hand"],
    leg: ["*UpperLeg", "*LowerLeg", "*Foot", "*Toes"],
    ..MIXAMO
};
const VROID: Style = Style {
    title: "VRoid",
    prefix: "J_Bip_",
    sides: ["L_", "R_"],
    spine: &["C_Hips", "C_Spine", "C_Chest", "C_UpperChest", "C_Neck", "C_Head"],
    ..UNITY
};
pub const RIGIFY: Style = Style {
    title: "Rigify",
    prefix: "DEF-",
    sides: ["L", "R"],
    spine: &["spine", "spine.001", "spine.002", "spine.003", "spine.004", "spine.006"],
    arm: ["shoulder.*", "upper_arm.*", "forearm.*", "hand.*"],
    leg: ["thigh.*", "shin.*", "foot.*", "toe.*"],
};
const BIPED: Style = Style {
    title: "Biped",
    prefix: "Bip01 ",
    sides: ["L", "R"],
    spine: &["Pelvis", "Spine", "Spine1", "Spine2", "Neck", "Head"],
    arm: ["* Clavicle", "* UpperArm", "* Forearm", "* Hand"],
    leg: ["* Thigh", "* Calf", "* Foot", "* Toe0"],
};
pub const STYLES: [Style; 6] = [MIXAMO, UNREAL, UNITY, VROID, RIGIFY, BIPED];

/// A human 1.8 m tall with dead straight limbs, whose arms are lowered by `droop` degrees.
pub fn human(style: Style, droop: f32) -> Rig {
    use BoneRole::*;
    let mut rig = Rig::default();
    let name = |text: &str, side: usize| {
        format!("{}{}", style.prefix, text.replace('*', style.sides[side]))
    };
    let is = |other: Style| style.title == other.title;
    let root = rig.add(
        if is(BIPED) { "Bip01" } else { "root" },
        None,
        Vec3::Y * if is(BIPED) { 0.98 } else { 0.0 },
    );

    let back = style.spine.len() - 2;
    let height = |i: usize| {
        if i <= back { 0.98 + 0.54 * i as f32 / back as f32 } else { [1.6, 1.8][i - back - 1] }
    };
    for (i, text) in style.spine.iter().enumerate() {
        let bone = rig.add(&name(text, 0), Some(root + i as u32), Vec3::Y * height(i));
        let radius = if i < back { 0.14 } else { [0.05, 0.1][i - back] };
        rig.tube(
            bone,
            Vec3::Y * if i == 0 { 0.86 } else { height(i) },
            Vec3::Y * height(i + 1),
            radius,
        );
    }
    let (hips, chest, head) = (1, back as u32, back as u32 + 2);
    rig.expected = vec![(hips, Hips), (head, Head)];
    if !is(RIGIFY) {
        rig.add(&name("HeadTop_End", 0), Some(head), Vec3::Y * 1.8);
    }

    for (side, x) in [1.0, -1.0].into_iter().enumerate() {
        let along = vec3(x * droop.to_radians().cos(), -droop.to_radians().sin(), 0.0);
        let arm = [0.0, 0.3, 0.57, 0.66].map(|reach| vec3(0.19 * x, 1.46, 0.0) + along * reach);
        let leg =
            [(0.93, 0.0), (0.5, 0.0), (0.08, 0.0), (0.03, 0.13)].map(|(y, z)| vec3(0.1 * x, y, z));
        // Rigify's limbs hang from controls, and a Biped's from its neck and its spine.
        let control = |rig: &mut Rig, text: &str, place| {
            rig.add(&format!("ORG-{text}.{}", style.sides[side]), Some(root), place)
        };
        let collar = vec3(0.03 * x, 1.44, 0.0);
        let shoulder = if is(RIGIFY) {
            control(&mut rig, "upper_arm", arm[0])
        } else {
            chest + u32::from(is(BIPED))
        };
        let hip = if is(RIGIFY) {
            control(&mut rig, "thigh", leg[0])
        } else {
            hips + u32::from(is(BIPED))
        };
        let clavicle = rig.add(&name(style.arm[0], side), Some(shoulder), collar);
        rig.tube(clavicle, collar, arm[0], 0.05);

        let mut limb = |mut parent,
                        names: &[&str],
                        places: [Vec3; 4],
                        radii: [f32; 3],
                        roles: [BoneRole; 3]| {
            for i in 0..3 {
                let (own, middle) = (name(names[i], side), places[i].midpoint(places[i + 1]));
                let bone = rig.add(&own, Some(parent), places[i]);
                let twist = match style.title {
                    "Rigify" if i < 2 => rig.add(&format!("{own}.001"), Some(bone), middle),
                    "Unreal" if i < 2 => {
                        rig.add(&own.replace('_', "_twist_01_"), Some(bone), middle)
                    }
                    _ => bone,
                };
                rig.tube(bone, places[i], middle, radii[i]);
                rig.tube(twist, middle, places[i + 1], radii[i]);
                rig.expected.push((bone, roles[i]));
                parent = if is(RIGIFY) { twist } else { bone };
            }
            parent
        };
        let arms =
            [[LeftUpperArm, LeftLowerArm, LeftHand], [RightUpperArm, RightLowerArm, RightHand]];
        let legs =
            [[LeftUpperLeg, LeftLowerLeg, LeftFoot], [RightUpperLeg, RightLowerLeg, RightFoot]];
        let above = if is(RIGIFY) { shoulder } else { clavicle };
        let hand = limb(above, &style.arm[1..], arm, [0.05, FOREARM_RADIUS, 0.03], arms[side]);
        let foot = limb(hip, &style.leg, leg, [THIGH_RADIUS, 0.055, 0.035], legs[side]);
        let toes = rig.add(&name(style.leg[3], side), Some(foot), leg[3]);
        rig.tube(toes, leg[3], leg[3] + Vec3::Z * 0.06, 0.03);
        for (i, finger) in ["Thumb", "Index", "Middle", "Ring", "Pinky"].into_iter().enumerate() {
            let knuckle = arm[3] + Vec3::Z * (0.03 - 0.015 * i as f32);
            rig.chain(
                &name(&format!("{}{finger}", style.arm[3]), side),
                Some(hand),
                [knuckle, knuckle + along * 0.09],
                3,
                0.007,
            );
        }
        if is(UNREAL) {
            let above = rig.add("ik_foot_root", Some(root), Vec3::ZERO);
            rig.add(&name("ik_foot_*", side), Some(above), leg[2]);
            rig.add(&name("ik_hand_*", side), Some(above), arm[2]);
            rig.add(&name("knee_pole_*", side), Some(root), leg[1] - Vec3::Z * 0.6);
        }
    }
    rig
}

/// Adds a cape, a skirt, hair, a sword and a face: over 300 bones.
pub fn dressed(mut rig: Rig) -> Rig {
    let bone = |rig: &Rig, role| rig.expected.iter().find(|(_, own)| *own == role).unwrap().0;
    let [hips, head, hand] =
        [BoneRole::Hips, BoneRole::Head, BoneRole::RightHand].map(|role| bone(&rig, role));
    for x in [-0.15, -0.05, 0.05, 0.15] {
        rig.chain(
            "Cape",
            Some(head - 2),
            [vec3(x, 1.45, -0.16), vec3(2.0 * x, 0.3, -0.5)],
            8,
            0.02,
        );
        rig.chain(
            "Hair",
            Some(head),
            [vec3(0.5 * x, 1.75, -0.1), vec3(2.0 * x, 1.2, -0.3)],
            6,
            0.008,
        );
    }
    for i in 0..12 {
        let out = Quat::from_rotation_y(TAU * i as f32 / 12.0) * Vec3::Z;
        rig.chain(
            "Skirt",
            Some(hips),
            [out * 0.15 + Vec3::Y, out * 0.4 + Vec3::Y * 0.45],
            5,
            0.005,
        );
    }
    let grip = rig.places[hand as usize];
    rig.chain("Sword", Some(hand), [grip + Vec3::Z * 0.02, grip + Vec3::Z * 1.1], 1, 0.008);
    for i in 0..200 {
        rig.add(
            &format!("Face{i}"),
            Some(head),
            vec3(0.01 * (i % 10) as f32 - 0.045, 1.62 + 0.005 * (i / 10) as f32, 0.09),
        );
    }
    rig
}

/// A dog with straight legs, a tail, and a human's names for its limbs.
pub fn quadruped() -> Rig {
    let mut rig = Rig::default();
    let root = rig.add("root", None, Vec3::ZERO);
    let hips =
        rig.chain("Spine", Some(root), [vec3(0.0, 0.6, -0.35), vec3(0.0, 0.6, 0.45)], 4, 0.13);
    let neck =
        rig.chain("Neck", Some(hips + 3), [vec3(0.0, 0.62, 0.42), vec3(0.0, 0.8, 0.58)], 2, 0.07);
    rig.chain("Head", Some(neck + 1), [vec3(0.0, 0.8, 0.58), vec3(0.0, 0.76, 0.85)], 2, 0.08);
    rig.chain("Tail", Some(hips), [vec3(0.0, 0.62, -0.42), vec3(0.0, 0.5, -0.95)], 8, 0.03);
    for (side, x) in [("L", 0.1), ("R", -0.1)] {
        let legs = [
            (hips + 3, 0.3, ["UpperArm", "Forearm", "Hand"]),
            (hips, -0.33, ["Thigh", "Calf", "Foot"]),
        ];
        for (mut parent, z, names) in legs {
            for (name, [top, bottom]) in
                names.into_iter().zip([[0.55, 0.32], [0.32, 0.1], [0.1, 0.0]])
            {
                parent = rig.add(&format!("{name}.{side}"), Some(parent), vec3(x, top, z));
                rig.tube(parent, vec3(x, top, z), vec3(x, bottom, z), 0.04);
            }
        }
    }
    rig
}

pub fn snake(bones: u32) -> Rig {
    let mut rig = Rig::default();
    rig.chain("Bone", None, [Vec3::ZERO, Vec3::Z * 3.0], bones, 0.04);
    rig
}

/// Eight legs, each of which rises to a knee and comes down again.
pub fn spider() -> Rig {
    let mut rig = Rig::default();
    let body = rig.chain("Body", None, [vec3(0.0, 0.3, -0.2), vec3(0.0, 0.3, 0.2)], 1, 0.15);
    for (i, x) in (0..8).map(|i| (i / 2, [1.0, -1.0][i % 2])) {
        let at = |out: f32, y: f32| vec3(x * out, y, (i as f32 - 1.5) * 0.5 * out);
        let femur = rig.chain("Femur", Some(body), [at(0.15, 0.3), at(0.55, 0.6)], 1, 0.03);
        rig.chain("Tibia", Some(femur), [at(0.55, 0.6), at(0.9, 0.0)], 3, 0.02);
    }
    rig
}

/// A beast whose legs hang from shoulder blades and wings of the pelvis, and whose back is weighted
/// to two of its bones. With a `wingspan` it has wings above its forelegs, as arms are above legs.
pub fn beast(wingspan: f32) -> Rig {
    let mut rig = Rig::default();
    let hips = rig.chain("Spine", None, [vec3(0.0, 1.0, -0.7), vec3(0.0, 1.0, 0.8)], 5, 0.0);
    rig.tube(hips + 1, vec3(0.0, 1.0, -0.8), vec3(0.0, 1.0, 0.0), 0.25);
    rig.tube(hips + 3, vec3(0.0, 1.0, 0.0), vec3(0.0, 1.0, 0.8), 0.25);
    rig.tube(hips, vec3(0.0, 1.2, -0.7), vec3(0.0, 1.2, -0.69), 0.01);
    rig.chain("Head", Some(hips + 4), [vec3(0.0, 1.1, 0.8), vec3(0.0, 1.3, 1.3)], 1, 0.13);
    rig.chain("Tail", Some(hips), [vec3(0.0, 1.0, -1.0), vec3(0.0, 1.0, -2.2)], 4, 0.06);
    for x in [1.0, -1.0] {
        for (spine, z, lean) in [(hips + 3, 0.5, -0.1), (hips, -0.6, 0.1)] {
            let joints = [
                (0.05, 1.15, 0.2 * z),
                (0.17, 0.9, z),
                (0.17, 0.5, z + lean),
                (0.17, 0.1, z),
                (0.17, 0.0, z + 0.1),
            ];
            let mut parent = spine;
            for (name, ends) in
                ["Blade", "Upper", "Lower", "Paw"].into_iter().zip(joints.windows(2))
            {
                parent = rig.chain(
                    name,
                    Some(parent),
                    [0, 1].map(|i| vec3(x * ends[i].0, ends[i].1, ends[i].2)),
                    1,
                    0.06,
                );
            }
        }
        if wingspan > 0.0 {
            rig.chain(
                "Wing",
                Some(hips + 4),
                [vec3(0.3 * x, 1.6, 0.9), vec3(0.5 * wingspan * x, 1.6, 0.9)],
                3,
                0.04,
            );
        }
    }
    rig
}
