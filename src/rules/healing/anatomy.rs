//! What a wound's words say of where it is and what it has harmed.

use serde::{Deserialize, Serialize};

use crate::words::keywords;

keywords! {
    Place {
        Head = "head", "Head";
        Neck = "neck", "Neck";
        Chest = "chest", "Chest";
        Abdomen = "abdomen", "Abdomen";
        Back = "back", "Back";
        RightArm = "right-arm", "Right arm";
        LeftArm = "left-arm", "Left arm";
        RightLeg = "right-leg", "Right leg";
        LeftLeg = "left-leg", "Left leg";
    }
}

keywords! {
    /// What cures tell apart.
    Tissue {
        Bone = "bone", "bone";
        Skull = "skull", "skull";
        ShatteredBone = "shattered-bone", "shattered bone";
        Joint = "joint", "joint";
        ShatteredJoint = "shattered-joint", "shattered joint";
        Cartilage = "cartilage", "cartilage";
        Muscle = "muscle", "muscle";
        Tendon = "tendon", "tendon";
        Nerve = "nerve", "nerve";
        Paralysis = "paralysis", "paralysis";
        Brain = "brain", "brain";
        Organ = "organ", "organ";
        Heart = "heart", "heart";
        Lung = "lung", "lung";
        Eye = "eye", "eye";
        Ear = "ear", "ear";
        Nose = "nose", "nose";
        Blood = "blood", "blood";
        Burn = "burn", "burn";
        Frostbite = "frostbite", "frostbite";
        Limb = "limb", "lost limb";
        Mind = "mind", "mental illness";
        Decay = "decay", "decay";
    }
}

/// Whether any word of `text` begins with one of `stems`.
fn says(text: &str, stems: &str) -> bool {
    let begins =
        |word: &str, stem: &str| word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem));
    text.split(|c: char| !c.is_alphabetic()).any(|word| stems.split(' ').any(|stem| begins(word, stem)))
}

impl Place {
    /// Where the side is not said, a shield is taken to be on the left and all else on the right.
    pub(crate) fn named_in(text: &str) -> Option<Self> {
        let side = |left, right| if says(text, "left shield") { left } else { right };
        let places = [
            (Self::Head, "head skull brain face eye ear nose lip jaw"),
            (Self::Neck, "neck throat windpipe"),
            (
                side(Self::LeftArm, Self::RightArm),
                "arm forearm shoulder elbow wrist hand finger humerus ulna radius",
            ),
            (
                side(Self::LeftLeg, Self::RightLeg),
                "leg thigh knee calf shin ankle foot femur tibia fibula hip",
            ),
            (Self::Back, "back spin scapula"),
            (Self::Chest, "chest rib lung heart collar"),
            (Self::Abdomen, "abdom belly gut stomach waist side pelvi internal"),
        ];
        places.into_iter().find(|(_, stems)| says(text, stems)).map(|(place, _)| place)
    }
}

/// One part of a wound, as a healer sees it. Its words suggest it once, when it is entered.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Anatomy {
    pub(crate) tissue: Option<Tissue>,
    pub(crate) organ: Option<Tissue>,
    pub(crate) place: Option<Place>,
    pub(crate) decayed: bool,
    /// It is gone, so waiting never heals it.
    pub(crate) lost: bool,
}

/// What cures look at.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Part {
    /// Empty where its words name none.
    pub(crate) tissues: Vec<Tissue>,
    pub(crate) is_lost: bool,
}

impl From<Anatomy> for Part {
    fn from(Anatomy { tissue, organ, decayed, lost, .. }: Anatomy) -> Self {
        let limb = (lost && tissue.or(organ).is_none()).then_some(Tissue::Limb);
        let tissues = [tissue, organ, limb, decayed.then_some(Tissue::Decay)].into_iter().flatten().collect();
        Self { tissues, is_lost: lost }
    }
}

/// Whether a word of `text` is something that a body can lose for good, unlike blood or its footing.
fn names_a_body_part(text: &str) -> bool {
    const PARTS: &str = "limb arm forearm elbow wrist hand palm finger fingertip thumb knuckle digit shoulder \
        leg thigh knee kneecap calf shin ankle heel foot feet toe hip head scalp skull face jaw cheek lip tongue \
        tooth teeth eye eyeball eyelid ear earlobe nose sight eyesight vision hearing organ brain lung liver kidney \
        spleen rib bone joint muscle tendon cartilage tail wing horn tusk fang claw talon paw hoof hooves fin \
        tentacle antler beak";
    let is_a_part =
        |word: &str| PARTS.split(' ').any(|part| word == part || word.strip_suffix('s') == Some(part));
    text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(is_a_part)
}

impl Anatomy {
    pub(crate) fn suggested_by(text: &str) -> Self {
        let said = Self::taking_any_loss_as_bodily(text);
        let is_cut_off = says(text, "severed amputat destroyed");
        Self { lost: said.lost && (is_cut_off || names_a_body_part(text)), ..said }
    }

    /// What format 1, which stored none, showed for these words, less its plain mistakes.
    pub(crate) fn shown_in_format_1(text: &str) -> Self {
        let said = Self::taking_any_loss_as_bodily(text);
        let is_regained = says(text, "conscious balance footing breath blood temper grip");
        Self { lost: said.lost && (!is_regained || names_a_body_part(text)), ..said }
    }

    fn taking_any_loss_as_bodily(text: &str) -> Self {
        use Tissue::*;
        const STEMS: [(Tissue, &str); 15] = [
            (Burn, "burn scald scorch"),
            (Frostbite, "frost froze"),
            (Paralysis, "paraly spinal"),
            (Brain, "brain concuss"),
            (Mind, "mental mind madness insan"),
            (Skull, "skull"),
            (Joint, "joint sprain disloc"),
            (Cartilage, "cartilage"),
            (Muscle, "muscle gash slash"),
            (Tendon, "tendon ligament hamstr"),
            (Nerve, "nerve"),
            (Blood, "blood arter vein clot"),
            (Bone, "bone fractur"),
            (Organ, "organ liver kidney spleen gut windpipe"),
            (Bone, "rib broken shatter"),
        ];
        const ORGANS: [(Tissue, &str); 5] =
            [(Heart, "heart"), (Lung, "lung"), (Eye, "eye"), (Ear, "ear"), (Nose, "nose")];
        let first_of = |stems: &[(Tissue, &str)]| {
            stems.iter().find(|(_, stems)| says(text, stems)).map(|(tissue, _)| *tissue)
        };
        let main = first_of(&STEMS).map(|tissue| match tissue {
            Bone | Skull if says(text, "shatter") => ShatteredBone,
            Joint if says(text, "shatter") => ShatteredJoint,
            other => other,
        });
        let organ = first_of(&ORGANS).filter(|_| !matches!(main, Some(Burn | Frostbite)));
        // What is only cut through is still there.
        let is_severed = says(text, "severed") && !matches!(main, Some(Blood | Nerve | Paralysis | Tendon));
        let lost = is_severed || says(text, "lost missing amputat destroyed");
        Self { tissue: main, organ, place: Place::named_in(text), decayed: says(text, "decay"), lost }
    }
}

impl Part {
    pub(crate) fn named(text: &str) -> Self {
        Anatomy::suggested_by(text).into()
    }

    /// Whether it is what a fatal wound kills by.
    pub(crate) fn is_vital(&self) -> bool {
        use Tissue::*;
        self.is_lost
            || self
                .tissues
                .iter()
                .any(|tissue| matches!(tissue, Brain | Organ | Heart | Lung | Blood | Paralysis))
    }
}

#[cfg(test)]
mod tests {
    use super::Tissue::*;
    use super::*;

    #[test]
    fn words_name_tissues_and_losses() {
        for (text, tissues, is_lost) in [
            ("Broken arm", &[Bone][..], false),
            ("rib muscle", &[Muscle], false),
            ("shattered knee joint", &[ShatteredJoint], false),
            ("broken skull bone", &[Skull], false),
            ("heart", &[Heart], false),
            ("severed artery", &[Blood], false),
            ("Severed hand", &[Limb], true),
            ("destroyed eye", &[Eye], true),
            ("ear frostbite", &[Frostbite], false),
            ("decayed muscle", &[Muscle, Decay], false),
            ("Þórr’s wrath", &[], false),
            ("Lost two fingers", &[Limb], true),
            ("Lost consciousness", &[], false),
            ("Lost his footing", &[], false),
            ("Much blood lost", &[Blood], false),
        ] {
            assert_eq!(Part::named(text), Part { tissues: tissues.to_vec(), is_lost }, "{text}");
        }
    }

    #[test]
    fn words_name_places() {
        let places = ["Left knee", "shield_arm", "cracked ribs", "scratch"].map(Place::named_in);
        assert_eq!(places, [Some(Place::LeftLeg), Some(Place::LeftArm), Some(Place::Chest), None]);
    }
}
