//! What riggers' names say about their bones.

use std::collections::BTreeMap;

use super::BoneRole;
use crate::skeleton::Bone;

/// Words that say nothing of anatomy.
const NOISE: &str = "armature b base bend bind bip biped bn bone c cc def j jnt joint m mixamorig \
    rig skeleton valve";
const CONTROLS: &str = "attach attachment cam camera control ctl ctrl fk footsteps handslot ik \
    interaction marker mch pole root slot socket target vb weapon";
const ACCESSORIES: &str = "axe bow braid cape cloak cloth coat dress gun hair ponytail prop quiver \
    ribbon rifle robe scabbard scarf sheath shield skirt spear staff sword tassel twintail wand \
    weapon";
const GIRDLES: &str = "anchor clavicle collar pelvis scapula shoulder";
const CORRECTIVES: &str = "corrective end nub roll share twist";

/// For each joint of a limb, its names from the surest to the least sure.
const ARM: [&str; 3] = [
    "upperarm uparm armupper shldr humerus arm shoulder",
    "forearm lowerarm loarm armlower elbow",
    "wrist hand",
];
const LEG: [&str; 3] = [
    "thigh upleg upperleg legupper femur leg hip",
    "calf shin lowerleg loleg leglower tibia knee leg",
    "ankle foot",
];

/// One bone's name, understood.
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// 0 for left and 1 for right.
    pub side: Option<usize>,
    /// Its telling words, run together.
    pub stem: String,
    /// It steers other bones, or marks a place.
    pub control: bool,
    /// It is worn or held.
    pub accessory: bool,
    /// It only tidies the skin, or ends a chain.
    pub corrective: bool,
}

impl Name {
    /// Whether it is named as a bone between the spine and a limb is.
    pub fn is_girdle(&self) -> bool {
        GIRDLES.split(' ').any(|word| self.stem.contains(word))
    }
}

pub fn read(bones: &[Bone]) -> Vec<Name> {
    let words: Vec<Vec<String>> = bones.iter().map(|bone| words(&bone.name)).collect();
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    words.iter().flatten().for_each(|word| *uses.entry(word).or_default() += 1);
    // Rigify wraps its deforming bones in hundreds of others, which have the same names.
    let deforms = |words: &[String]| words.first().is_some_and(|word| word == "def");
    let rigify = words.iter().filter(|words| deforms(words)).count() >= 3;

    let understand = |words: &Vec<String>| {
        let mut name = Name { control: rigify && !deforms(words), ..Name::default() };
        for word in words {
            // A word that most bones share is the character's own name.
            let shared = 3 * uses[word.as_str()] > 2 * bones.len();
            match word.as_str() {
                "l" | "left" | "lf" | "lft" => name.side = Some(0),
                "r" | "right" | "rt" | "rgt" => name.side = Some(1),
                word if shared || rank(NOISE, word).is_some() => {}
                word => {
                    name.stem.push_str(word);
                    name.control |= rank(CONTROLS, word).is_some();
                    name.accessory |= rank(ACCESSORIES, word).is_some();
                    name.corrective |= rank(CORRECTIVES, word).is_some();
                }
            }
        }
        name
    };
    words.iter().map(understand).collect()
}

/// The bone that is best named for each part of a human. `order` has parents first.
pub fn cast(names: &[Name], order: &[usize], skin: &[f32]) -> Vec<(usize, BoneRole)> {
    let trunk = [(None, "hips hip pelvis", BoneRole::Hips), (None, "head", BoneRole::Head)];
    let limbs =
        [(ARM, BoneRole::ARMS), (LEG, BoneRole::LEGS)].into_iter().flat_map(|(lists, roles)| {
            (0..6).map(move |i| (Some(i / 3), lists[i % 3], roles[i / 3][i % 3]))
        });
    let best = |(side, list, role): (Option<usize>, &str, BoneRole)| {
        let ranked = order.iter().filter_map(|&bone| {
            let name = &names[bone];
            let rank = rank(list, &name.stem).filter(|_| name.side == side && !name.control)?;
            Some((rank, skin[bone] == 0.0, bone))
        });
        ranked.min_by_key(|&(rank, bare, _)| (rank, bare)).map(|(.., bone)| (bone, role))
    };
    trunk.into_iter().chain(limbs).filter_map(best).collect()
}

fn rank(list: &str, word: &str) -> Option<usize> {
    list.split(' ').position(|listed| listed == word)
}

/// The words after any namespace, in lower case and without digits: `rig:LUpArm2` has l, up, arm.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.rsplit([':', '|']).next().unwrap_or(name).chars().collect();
    let mut spaced = String::new();
    for (i, &letter) in letters.iter().enumerate() {
        let is_lower = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        if letter.is_uppercase() && (is_lower(i.wrapping_sub(1)) || is_lower(i + 1)) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let spaced = spaced.replace("left", " left ").replace("right", " right ");
    spaced.split_whitespace().map(String::from).collect()
}
