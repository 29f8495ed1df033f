use super::*;
use crate::campaign::facts::Purchase;
use crate::dice::Roller;
use crate::games::darkest::rules::equipment::{Outfit, ware};
use crate::games::darkest::rules::spells::SPELLS;
use crate::rules::abilities::bonus_for;

const FLEDER: [i64; 6] = [9, 19, 14, 11, 9, 12];
const FLEDERS_SKILLS: [(&str, i64); 7] = [
    ("Toughness", 2),
    ("Bows", 2),
    ("Short Blades", 1),
    ("Stealth", 2),
    ("Pick Lock", 1),
    ("Armour (Cuir Bouilli)", 4),
    ("Spot", 2),
];

fn rules() -> &'static Rules {
    Rules::of_the_default_game()
}

fn build(race: &str, class: &str, level: i64, scores: [i64; 6]) -> Build {
    let mut build =
        Build::new(race, Some(class), Scores(Ability::ALL.iter().copied().zip(scores).collect()), None);
    build.rise_to(level, rules());
    build
}

fn buy(build: &mut Build, level: i64, skills: &[(&str, i64)], rolls: Choices<'_>) -> LevelReport {
    let skills: Vec<_> =
        skills.iter().map(|&(skill, ranks)| Purchase { skill: skill.into(), ranks }).collect();
    build.gain(level, Choices { skills: &skills, ..rolls }, rules())
}

fn total(build: &Build, skill: &str, worn: &[&str]) -> i64 {
    build.skill_total(&Skill::named(skill).unwrap(), &outfit(worn), rules()).value
}

fn outfit(worn: &[&str]) -> Outfit {
    worn.iter().map(|name| ware(name).unwrap().armour.unwrap()).collect()
}

#[test]
fn bonuses_follow_table_3_1() {
    assert_eq!([1, 2, 3, 8, 9, 10, 11, 12, 19, 24].map(bonus_for), [-5, -4, -4, -1, -1, 0, 0, 1, 4, 7]);
}

#[test]
fn a_save_is_race_and_level_and_ability() {
    let dwarf = build("dwarf", "warrior", 3, [10, 10, 14, 8, 10, 10]);
    assert_eq!(
        [Save::Arcane, Save::Poison].map(|save| dwarf.save(save, rules()).value),
        [19 + 3 - 1, 15 + 3 + 2]
    );
}

#[test]
fn mana_of_two_spheres_averages_upwards() {
    assert_eq!(build("human", "ravager", 4, [10, 10, 10, 17, 16, 10]).max_mana(rules()).value, 3 * 4);
}

#[test]
fn the_books_ratling_spends_39_points_twice_and_has_35_hit_points() {
    assert_eq!(
        generation::with_race([11, 17, 14, 11, 9, 12], "ratling", rules()),
        build("ratling", "scoundrel", 0, FLEDER).scores
    );
    let mut fleder = build("ratling", "scoundrel", 0, FLEDER);
    for (level, hit_dice) in [(0, [5, 6]), (1, [4, 6])] {
        let report =
            buy(&mut fleder, level, &FLEDERS_SKILLS, Choices { hit_dice: &hit_dice, ..Choices::default() });
        assert_eq!(report.costs.iter().map(|(_, cost)| *cost).collect::<Vec<_>>(), [10, 9, 3, 4, 1, 8, 4]);
        assert_eq!((report.points.value, report.points_left(), report.faults.len()), (39, 0, 0));
    }
    assert_eq!((fleder.max_hit_points(rules()).value, total(&fleder, "Spot", &[])), (35, 3));
}

#[test]
fn sub_skills_and_weapon_groups_are_priced_apart() {
    let mut scoundrel = build("human", "scoundrel", 0, FLEDER);
    let skills = [
        ("Ride: Horse", 2),
        ("ride: elephant", 1),
        ("Bows", 2),
        ("Short Blades", 1),
        ("Short Thrown", 1),
        ("Slings", 1),
        ("Read Magic", 1),
    ];
    let costs: Vec<_> =
        buy(&mut scoundrel, 0, &skills, Choices::default()).costs.iter().map(|(_, cost)| *cost).collect();
    assert_eq!(costs, [2 + 6, 2, 2 + 7, 3, 4, 2, 6]);
}

#[test]
fn fifteen_ranks_of_a_good_skill_at_level_eleven_with_dexterity_17_give_22() {
    let mut fleder = build("ratling", "scoundrel", 11, [9, 17, 14, 11, 9, 12]);
    fleder.bought.insert("Stealth".into(), 15);
    assert_eq!(total(&fleder, "Stealth", &[]), 22);
}

#[test]
fn armour_hampers_skills_shooting_and_dodging() {
    let mut scout = build("human", "scoundrel", 1, [10, 14, 10, 10, 10, 10]);
    let worn = ["Cuir Bouilli", "Greaves", "Shield, Small"];
    scout.bought.insert("Armour (Cuir Bouilli)".into(), 4);
    // −10 and −4, less four ranks; untrained skills start at −5.
    assert_eq!(
        [total(&scout, "Climb", &worn), total(&scout, "Swim", &worn), total(&scout, "Bows", &worn)],
        [-5 + 2 - 10, -5 - 30, -5 + 2 - 2]
    );
    assert_eq!(
        scout.dodge(&outfit(&worn), 0, false, rules()).value,
        4,
        "the armour cancels Dexterity, and the shield is left"
    );
    scout.bought.insert("Armour (Cuir Bouilli)".into(), 40);
    assert_eq!(outfit(&worn).penalty(&scout).value, -3 - 1);
}

#[test]
fn the_books_shadowmancer_learns_paths_by_ranks_and_by_luck() {
    let mut lucius = build("human", "shadowmancer", 0, [18; 6]);
    let learnt = |build: &Build| build.studies.iter().map(|study| study.is_learnt).collect::<Vec<_>>();
    let rolled = |roll| Choices { path_roll: Some(roll), ..Choices::default() };
    let report = buy(
        &mut lucius,
        0,
        &[("Spell Path: Darkness 1-10", 20), ("Spell Path: Undead Creation 1-10", 4)],
        rolled(7),
    );
    assert_eq!((report.points.value - report.points_left(), learnt(&lucius)), (24, vec![true, false]));
    let report = buy(
        &mut lucius,
        1,
        &[("Spell Path: Undead Creation 1-10", 16), ("Spell Path: Decay 1-10", 1)],
        rolled(20),
    );
    assert_eq!((report.faults, learnt(&lucius)), (vec![], vec![true; 3]));
    assert!(
        SPELLS
            .iter()
            .filter(|spell| spell.path == "Darkness")
            .all(|spell| lucius.knows(spell) == (spell.level <= 10))
    );
}

#[test]
fn an_illegal_choice_is_flagged_and_still_counts() {
    for (class, skills, fault) in [
        ("scoundrel", &[("Stealth", 3)][..], "allows 2 ranks"),
        ("scoundrel", &[("Dodge", 1), ("Mana Transfer", 1)], "1 skill point too many"),
        ("scoundrel", &[("Spell Penetration", 1)], "allows 0 ranks"),
        ("ascetic", &[("Hard Martial Arts 2", 1)], "more ranks than"),
        ("artificer", &[("Spell Path: Darkness 1-10", 1)], "closed"),
        ("artificer", &[("Spell Path: Crafting 11-20", 1)], "level 11"),
        (
            "artificer",
            &[("Spell Path: Crafting 1-10", 1), ("Spell Path: Potions 1-10", 1)],
            "must be learnt before",
        ),
        ("elementalist", &[("Aimed Spell: Fire Bolt", 1)], "castable"),
    ] {
        let mut build = build("human", class, 0, FLEDER);
        let faults = buy(&mut build, 1, skills, Choices::default()).faults;
        assert!(faults.len() == 1 && faults[0].contains(fault), "{faults:?}");
        assert_eq!(build.ranks(skills[0].0), skills[0].1);
    }
}

#[test]
fn hit_points_stop_at_the_racial_limit_plus_twice_constitution() {
    let mut gnome = build("gnome", "warrior", 0, FLEDER);
    buy(&mut gnome, 1, &[("Toughness", 20)], Choices { hit_dice: &[8; 20], ..Choices::default() });
    assert_eq!(gnome.max_hit_points(rules()).value, 80 + 2 * 14);
}

#[test]
fn every_class_is_generated_to_level_20_with_its_points_adding_up() {
    for ((seed, class), race) in (0..).zip(CLASSES.iter()).zip(rules().darkest().races.keys().cycle()) {
        let npc = generation::npc(race, &class.name, 20, &mut Roller::seeded(seed, 0), rules());
        let mut build = Build::new(race, Some(&class.name), npc.scores.clone(), None);
        for (level, chosen) in (0..).zip(&npc.levels) {
            let report = build.gain(level, chosen.choices(), rules());
            assert_eq!(report.faults, [""; 0], "{} {level}", class.name);
            assert!(
                (0..3).contains(&report.points_left()),
                "{} {level} leaves {}",
                class.name,
                report.points_left()
            );
            assert_eq!(chosen.hit_dice.len() as i64, report.hit_dice_due);
        }
        let sum = |scores: &Scores| scores.0.values().sum::<i64>();
        assert_eq!((build.level, sum(&build.scores) - sum(&npc.scores)), (20, 8));
        assert_eq!(
            build.studies.iter().any(|study| study.is_learnt),
            class.caster_type != "none",
            "{}",
            class.name
        );
    }
}
