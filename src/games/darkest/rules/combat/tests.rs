use itertools::{Itertools, iproduct};

use super::ArmourClass::{
    FurredCreature, Hauberk, Leather, MailleShirt, PlateSuit, SolidCreature, Unarmoured,
};
use super::CriticalKind::{Blunt, Fire, Frost, Grappling, Knockdown, Piercing, Slashing};
use super::Grade::{A, B, C, D, E, F, H, I};
use super::*;
use crate::dice::{Roll, Roller};
use crate::games::darkest::rules::equipment::{ARMOUR, WEAPONS};
use crate::games::darkest::rules::monsters::monster;
use crate::games::darkest::rules::spells::SPELLS;
use crate::rules::healing::Severity;
use crate::rules::turns::Turn;
use crate::words::Keyword;

fn attack(table: &str) -> Attack {
    Attack::on(attack_table(table).unwrap())
}

fn blow(table: &str, class: ArmourClass) -> Blow {
    Blow::new(attack(table), class)
}

fn struck(blow: &Blow, roll: i64) -> (i64, Option<Grade>) {
    let hit = blow.resolve(roll).value;
    (hit.damage, hit.grade)
}

fn on_a_person(kind: CriticalKind, grade: Grade, roll: i64, protection: Protection) -> CriticalResult {
    Critical { kind, grade }.outcome(roll, &protection, &Nature::default())
}

fn nature(name: &str) -> Nature {
    monster(name).unwrap().nature
}

#[test]
fn all_17280_cells_are_reached_by_a_blow() {
    let hits = iproduct!(ATTACK_TABLES.iter(), ArmourClass::ALL, 1..=30).map(|(table, &class, total)| {
        let attack = Attack { size: None, ..Attack::on(table) };
        Blow { bonus: total - 10, ..Blow::new(attack, class) }.resolve(10).value
    });
    let hits = hits.collect_vec();
    // The sum and the counts are those of the transcription.
    assert_eq!((hits.len(), hits.iter().map(|hit| hit.damage).sum::<i64>()), (17_280, 115_031));
    let grades = hits.iter().filter_map(|hit| hit.grade).counts();
    assert_eq!(
        Grade::ALL.iter().map(|grade| grades[grade]).collect_vec(),
        [1918, 1277, 1313, 1174, 1337, 38, 27, 24, 11]
    );
}

#[test]
fn lines_of_the_tables_as_printed() {
    for (table, total, printed) in [
        ("Broadsword", 14, "2 5A 7 2 3 4 3 3 – 2 4 3"),
        ("BITE", 24, "30D 26D 19C 22C 20C 13B 18B 10A 20C 12B 12B 7A"),
        ("falling", 21, "30C 27C 20C 21C 25C 18B 19B 11A 25C 15B 17B 9A"),
    ] {
        let table = attack_table(table).unwrap();
        assert_eq!(ArmourClass::ALL.iter().map(|&class| table.cell(total, class)).join(" "), printed);
    }
    assert_eq!(attack_table("Two-Handed Sword"), attack_table("two_handed_sword"));
    assert!(attack_table("spork").unwrap_err().to_string().contains("spork"));
}

#[test]
fn a_broadsword_through_maille_leaves_a_light_wound() {
    assert_eq!(struck(&Blow { bonus: 7, dodge: 2, ..blow("broadsword", MailleShirt) }, 15), (9, Some(A)));
    let outcome = on_a_person(Blunt, A, 15, Protection::of_class(MailleShirt));
    assert_eq!(outcome.damage(), 5);
    assert_eq!(
        outcome.injuries.iter().map(|it| (it.severity, it.penalty)).collect_vec(),
        [(Some(Severity::Light), -4)]
    );
    assert_eq!(struck(&blow("broadsword", Unarmoured), 14), (2, None));
    assert_eq!(struck(&Blow { bonus: 3, ..blow("broadsword", Unarmoured) }, 41), (29, Some(E)));
}

#[test]
fn size_caps_a_total_a_natural_1_misses_and_fatigue_leaves_a_point() {
    let mut bite = Blow { bonus: 50, ..blow("bite", Unarmoured) };
    bite.attack.size = Some(Size::Medium);
    assert_eq!([2, 1, -7].map(|roll| struck(&bite, roll)), [(30, Some(D)), (0, None), (0, None)]);
    let tired = Blow { fatigue: 3, ..blow("broadsword", Unarmoured) };
    assert_eq!([23, 17, 4].map(|roll| struck(&tired, roll)), [(12, Some(C)), (1, None), (0, None)]);
}

#[test]
fn the_situation_changes_the_roll() {
    let plain = Situation::default();
    for (table, situation, added) in [
        ("long bow", Situation { range: Some(Range::Short), ..plain }, -6 + 1),
        ("long bow", Situation { range: Some(Range::Long), cover: Cover::HardToWaist, ..plain }, -6 - 1 - 4),
        ("mace", Situation { cover: Cover::HardToWaist, off_hand: true, ..plain }, -6 - 4),
        ("mace", Situation { attacker_unseen: true, ..plain }, -2 + 2),
        ("mace", Situation { target_running: true, target_unseen: true, ..plain }, -2 - 4),
        ("mace", Situation { attacker_tempo: Tempo::Hasted, target_tempo: Tempo::Slowed, ..plain }, -6 + 4),
        ("fireball", Situation { centred: true, ..plain }, -2 + 4),
    ] {
        let blow = Blow { dodge: 6, shield: 4, situation, ..blow(table, Leather) };
        assert_eq!((blow.check(), blow.modifier().value), (Ok(()), added), "{situation:?}");
    }
    assert!(
        Blow { situation: Situation { cover: Cover::HardFull, ..plain }, ..blow("sling", Leather) }
            .check()
            .is_err()
    );
    let bow = attack_table("long bow").unwrap();
    assert_eq!([100, 101, 400].map(|feet| bow.range_at(feet).unwrap().unwrap()), Range::ALL);
    assert!(bow.range_at(401).is_err());
}

#[test]
fn weapons_spells_and_fists_find_their_tables() {
    for weapon in WEAPONS.iter() {
        let can = |wielding| Attack::of_weapon(&weapon.name, wielding).is_some();
        assert_eq!(can(Wielding::Melee), !weapon.melee_skills.is_empty(), "{}", weapon.name);
        assert_eq!(can(Wielding::Ranged), weapon.ranged_skill.is_some(), "{}", weapon.name);
    }
    let spear = Wielding::ALL.iter().map(|&way| &Attack::of_weapon("spear", way).unwrap().table.id).join(" ");
    assert_eq!(spear, "spear javelin mounted_lance");
    for spell in SPELLS.iter() {
        let is_aimed = !spell.weapon_like.is_empty() && !spell.name.contains("Illusion");
        assert_eq!(Attack::of_spell(&spell.id).is_some(), is_aimed, "{}", spell.id);
    }
    let black = SPELLS.iter().find(|spell| spell.family() == "Black Lightning").unwrap();
    assert_eq!(Attack::of_spell(&black.id).unwrap().critical_kinds, [Frost]);
    let arts = ["Hard Martial Arts 1", "Soft Martial Arts 2", "Grappling Martial Arts 4"];
    assert_eq!(arts.map(|skill| Attack::of_martial_art(skill).unwrap().cap()), [21, 24, 30]);
    assert_eq!(
        [1, 2].map(|damage| attack("diminutive").next_size(damage)),
        [Some(Size::Small), Some(Size::Medium)]
    );
}

#[test]
fn odds_agree_with_rolling() {
    const ROLLS: usize = 20_000;
    let mut dice = Roller::seeded(7, 0);
    for (table, class, bonus, target) in [
        ("broadsword", MailleShirt, 5, Nature::default()),
        ("grappling", FurredCreature, 40, nature("Bull")),
        ("mace", SolidCreature, 10, nature("Bronze Golem")),
        ("dagger", Unarmoured, -12, Nature::default()),
    ] {
        let blow = Blow { bonus, ..blow(table, class) };
        let hits = (0..ROLLS).map(|_| struck(&blow, dice.open_ended())).collect_vec();
        let criticals =
            hits.iter().filter_map(|hit| hit.1).filter(|&grade| grade as i64 >= target.critical_reduction);
        let odds = blow.odds(&target);
        for (exact, seen) in
            [(odds.hit, hits.iter().filter(|hit| hit.0 > 0).count()), (odds.critical, criticals.count())]
        {
            let four_deviations = 4.0 * (exact * (1.0 - exact) / ROLLS as f64).sqrt();
            assert!(
                (exact - seen as f64 / ROLLS as f64).abs() <= four_deviations,
                "{table}: {exact}, {seen}"
            );
        }
    }
}

#[test]
fn a_spell_takes_hold_on_a_tie_but_never_on_a_natural_1() {
    assert_eq!([9, 10, 13].map(|roll| penetrate(roll, 5, 15).value), [None, Some(0), Some(3)]);
    assert_eq!(penetrate(1, 30, 3).value, None);
    assert!((penetration_odds(5, 15) - 0.55).abs() < 1e-12 && (penetration_odds(30, 3) - 0.95).abs() < 1e-12);
}

#[test]
fn all_850_criticals_are_applied_and_worded_on_both_sides_of_their_conditions() {
    let armed = Protection { shield: true, metal_shield: true, ..Protection::of_class(PlateSuit) };
    let targets = [Protection::of_class(FurredCreature), armed, Protection::of_class(Hauberk)];
    assert_eq!((CRITICALS.len(), CRITICALS.iter().filter(|row| row.condition.is_some()).count()), (850, 69));
    for (&kind, &grade, roll) in iproduct!(CriticalKind::ALL, &Grade::ALL[..5], 1..=20) {
        let row = Critical { kind, grade }.row(roll);
        for met in [true, false] {
            let target = targets.iter().find(|target| row.condition.is_none_or(|it| target.meets(it) == met));
            let (outcome, printed) = (on_a_person(kind, grade, roll, *target.unwrap()), row.outcome(met));
            assert_eq!((outcome.damage(), &outcome.injuries), (printed.damage(), &printed.injuries));
            let sentence = printed.sentence("Brann");
            assert!(!sentence.contains(['_', ':']) && !sentence.contains("  "), "{sentence}");
            assert!(
                printed.effects.iter().all(|effect| sentence.contains(&effect.to_string())),
                "{sentence}"
            );
            let stored = serde_json::to_string(&outcome).unwrap();
            assert_eq!(serde_json::from_str::<CriticalResult>(&stored).unwrap(), outcome);
        }
        assert_eq!(row.outcome(true) != row.outcome(false), row.condition.is_some(), "{row:?}");
    }
}

#[test]
fn criticals_read_as_sentences() {
    let bare = Protection::default();
    for (kind, grade, roll, sentence) in [
        (Fire, B, 1, "Brann comes to no further harm."),
        (Slashing, E, 20, "Brann is hit in the head, suffers an injury (lost head) and dies at once."),
        (
            Slashing,
            B,
            13,
            "Brann is hit in the chest, takes 4 more damage, is dazed for 1 round, bleeds 2 hit points a round \
             and suffers a light injury (damaged chest muscle, −2).",
        ),
        (
            Grappling,
            C,
            10,
            "Brann is hit in the body, is held by the waist for 3 rounds and acts at −5 while held.",
        ),
    ] {
        assert_eq!(on_a_person(kind, grade, roll, bare).sentence("Brann"), sentence);
    }
}

#[test]
fn armour_decides_an_outcome() {
    let worn =
        ["Helmet", "Maille Shirt", "Greaves"].map(|name| ARMOUR.iter().find(|it| it.name == name).unwrap());
    let armed = Protection::wearing(&worn.into_iter().collect());
    assert_eq!(armed, Protection { helm: true, greaves: true, ..Protection::of_class(MailleShirt) });
    assert_eq!(on_a_person(Blunt, B, 19, armed).damage(), 20);
    let coma = Effect { harm: Harm::Coma, lasts: Some(Lasting::Days(21)) };
    assert_eq!(on_a_person(Blunt, B, 19, Protection::default()).effects, [coma]);
    let burns = |class| {
        let effects = on_a_person(Fire, D, 14, Protection::of_class(class)).effects;
        effects.iter().any(|effect| matches!(effect.harm, Harm::Destroys(_)))
    };
    assert_eq!([Unarmoured, Leather, Hauberk].map(burns), [false, true, false]);
}

#[test]
fn an_unrated_loss_is_critical_only_for_a_limb() {
    let suggested = |grade, roll| {
        on_a_person(Slashing, grade, roll, Protection::default()).injuries[0].suggested_severity()
    };
    assert_eq!([suggested(A, 20), suggested(C, 19)], [Severity::Serious, Severity::Critical]);
}

#[test]
fn high_grades_split_and_monsters_lessen_or_worsen_each() {
    let dealt = |attack: &Attack, grade, chosen: &[_], target| {
        attack.criticals(grade, chosen, &target).iter().map(|it| (it.kind, it.grade)).collect_vec()
    };
    let (sword, person) = (attack("broadsword"), Nature::default());
    assert_eq!(dealt(&sword, H, &[Blunt], person), [(Blunt, E), (Slashing, C), (Piercing, A)]);
    assert_eq!(dealt(&attack("mace"), I, &[], person), [(Blunt, E), (Blunt, D), (Blunt, B)]);
    assert_eq!(dealt(&sword, F, &[], nature("Bull")), [(Slashing, D)]);
    assert_eq!(dealt(&sword, C, &[], nature("Iron Golem")), []);
    let fiery = monster("Fire Elemental (Lesser)").unwrap();
    assert_eq!(dealt(&attack("frostball"), C, &[], fiery.nature), [(Frost, E), (Frost, A)]);
    assert_eq!(
        dealt(&attack("water bolt"), A, &[Knockdown], nature("Light Elemental (Lesser)")),
        [(Knockdown, D)]
    );
    assert_eq!(
        dealt(&fiery.attack(&fiery.attacks[0], None).unwrap(), B, &[], person),
        [(Blunt, B), (Fire, B)]
    );
    let golem =
        Critical { kind: Slashing, grade: B }.outcome(13, &Protection::default(), &nature("Iron Golem"));
    assert_eq!(golem.effects, [Effect { harm: Harm::Damage(4), lasts: None }]);
}

#[test]
fn a_stun_hampers_movement_most() {
    assert_eq!(
        [true, false].map(|moving| Hindrance::Stunned.penalty(moving, &CombatRules::printed())),
        [-10, -4]
    );
}

#[test]
fn how_much_attack_goes_to_dodge() {
    for (wanted, action, hindered, moved) in [
        (4, Action::Attack, None, 4),
        (20, Action::Attack, None, 9),
        (4, Action::CastSpell, None, 0),
        (9, Action::Withdraw, Some(Hindrance::Stunned.into()), 0),
        (9, Action::Withdraw, Some(Hindrance::Dazed.into()), 4),
        (0, Action::Withdraw, Some(Hindered { hindrance: Hindrance::Defensive, penalty: -2 }), 7),
    ] {
        assert_eq!(shift_to_dodge(9, wanted, action, hindered).value, moved, "{action} {hindered:?}");
    }
}

#[test]
fn initiative_and_its_special_cases() {
    let plain = Initiative::default();
    let turns = [
        Initiative { tempo: Tempo::Hasted, ..plain }.turn(2),
        Initiative { bonus: 1, declared: Declared::Urgently, ..plain }.turn(10),
        Initiative { tempo: Tempo::Hasted, two_handed: true, ..plain }.turn(12),
        Initiative { declared: Declared::Cautiously, ..plain }.turn(13),
        Initiative { two_handed: true, ..plain }.turn(19),
        Initiative { hindrance: Some(Hindrance::LostInitiative), ..plain }.turn(18),
    ]
    .map(|turn| turn.value);
    assert!(turns.is_sorted_by(|a, b| a < b));
    assert_eq!(turns.map(Turn::total), [2, 13, 12, 11, 19, 18]);
    assert_eq!(
        [(1, 1), (1, 2), (3, 1), (3, 2)].map(|(usual, round)| Tempo::Slowed.attacks(usual, round)),
        [1, 0, 2, 1]
    );
}

#[test]
fn hazards_become_blows_criticals_or_a_count_of_rounds() {
    let peril = |exposure: Danger| exposure.peril(13).unwrap().value;
    let figures = |exposure| match peril(exposure) {
        Peril::Attack { attack, bonus, .. } => Some((bonus, attack.cap())),
        _ => None,
    };
    let of = |hazard| Danger { hazard, ..Danger::default() };
    let fall =
        |feet, jump_check, softness| figures(Danger { feet, jump_check, softness, ..of(Hazard::Fall) });
    assert_eq!([10, 11, 30, 31].map(|feet| fall(feet, 0, 0).unwrap()), [(2, 21), (2, 24), (6, 27), (6, 30)]);
    assert_eq!([fall(40, 22, 0), fall(100, 0, 1), fall(20, 22, 0)], [Some((3, 24)), Some((20, 27)), None]);
    assert_eq!(figures(Danger { bonus: 3, aimed: true, ..of(Hazard::BurningOil) }), Some((3 + 5, 21)));
    assert_eq!(peril(of(Hazard::BurningBuilding)), Peril::Critical(Critical { kind: Fire, grade: C }));
    let held = [false, true].map(|deep_breath| peril(Danger { deep_breath, ..of(Hazard::Drowning) }));
    assert_eq!(held, [Peril::Airless(6), Peril::Airless(13)]);

    assert_eq!(peril(Danger { damage: 7, ..of(Hazard::Trap) }), Peril::Damage(7));
    assert!(Danger { feet: -1, ..of(Hazard::Fall) }.peril(10).is_err());
}
