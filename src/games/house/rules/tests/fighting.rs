use super::Situation::{Behind, FirstRank, PartialSurprise, PointBlank, ShootingInMelee, Surprise};
use super::*;

fn with(weapon: &str) -> Outfit<'static> {
    Outfit { weapon: Some(Weapon::called(weapon).unwrap()), ..Outfit::default() }
}

fn stance(mode: Mode, situations: &[Situation]) -> Stance<'_> {
    Stance { mode, situations }
}

/// Strength gives +2 to hit and +3 damage; Dexterity +1 in melee and +4 otherwise.
fn hero() -> Attributes {
    scores([(St, 18), (Dx, 18)])
}

#[test]
fn an_attack_adds_attributes_weapon_metal_extras_mode_and_situations() {
    let mithril = Outfit {
        weapon_metal: Some("Mithril"),
        extras: &[Extra::Balanced, Extra::SteelBow],
        ..with("spear")
    };
    let tailored = Outfit { extras: &[Extra::Tailored], ..with("long bow") };
    for (outfit, stance, to_hit, critical, damage) in [
        (mithril, stance(Mode::FullAttack, &[Behind, PointBlank]), 2 + 1 + 2 + 1 + 4 + 4, 20, "1d6+4"),
        (with("long bow"), stance(Mode::Normal, &[PointBlank]), 4 + 4, 25, "1d8"),
        (tailored, stance(Mode::Normal, &[PointBlank, ShootingInMelee]), 4, 5, "1d8+1"),
        (with("dart"), stance(Mode::PartialDefence, &[]), 4 - 1 - 3, 0, "1d3+3"),
        (with("partisan"), stance(Mode::Normal, &[FirstRank]), 2 + 1 - 1, 0, "1d6+4"),
    ] {
        let attack = game().attack(&hero(), outfit, stance).unwrap();
        assert_eq!((attack.to_hit.value, attack.critical.value), (to_hit, critical));
        assert_eq!(attack.damage.value.to_string(), damage);
    }
}

#[test]
fn someone_short_does_at_most_7_with_a_d8() {
    let outfit = Outfit { is_short: true, ..with("long sword") };
    assert_eq!(game().attack(&scores([]), outfit, Stance::default()).unwrap().most_damage, 7);
}

#[test]
fn there_is_no_attack_in_full_defence_or_with_too_heavy_a_crossbow() {
    assert!(game().attack(&hero(), with("whip"), stance(Mode::FullDefence, &[])).is_err());
    assert!(game().attack(&scores([(St, 6)]), with("medium crossbow"), Stance::default()).is_err());
}

#[test]
fn a_cocking_device_is_one_step_faster_within_the_table() {
    let heavy = [6, 7, 16, 19].map(|strength| Rate::of(WeaponKind::HeavyCrossbow, strength, true));
    assert_eq!(heavy, [None, Some(Rate::Half), Some(Rate::One), Some(Rate::One)]);
    assert_eq!(Rate::of(WeaponKind::LightCrossbow, 18, true), Some(Rate::Two));
}

#[test]
fn surprise_gets_past_shield_and_dexterity() {
    let knight = Outfit {
        armour: Some("chain"),
        armour_metal: Some("steel"),
        shield: Some("large shield"),
        ..with("long sword")
    };
    let class = |scores: &Attributes, outfit, stance, attacked: &[Situation]| {
        game().armour_class(scores, outfit, stance, attacked).unwrap().value
    };
    let against = [&[][..], &[Behind], &[PartialSurprise], &[Surprise]];
    assert_eq!(against.map(|attacked| class(&hero(), knight, Stance::default(), attacked)), [13, 11, 9, 7]);
    assert_eq!(class(&scores([(Dx, 6)]), knight, Stance::default(), &[Surprise]), 7 - 2);
    assert_eq!(class(&hero(), knight, stance(Mode::FullAttack, &[]), &[]), 13 - 6);
    assert_eq!(class(&hero(), with("short bow"), stance(Mode::Normal, &[ShootingInMelee]), &[]), 4 - 4);
    let pikeman = Outfit { weapon: with("awl pike").weapon, ..knight };
    assert_eq!(class(&hero(), pikeman, stance(Mode::Normal, &[FirstRank]), &[]), 13 - 2 - 1);
}

#[test]
fn initiative_grows_by_class_until_level_10() {
    let by_level = |word| {
        [1, 2, 3, 10, 14]
            .map(|level| game().initiative(class(word), level, &scores([]), Stance::default()).value)
    };
    assert_eq!(["paladin", "monk", "mage"].map(by_level), [[0, 1, 2, 9, 9], [0, 1, 3, 13, 13], [0; 5]]);
    let drawing = stance(Mode::FullAttack, &[Situation::Switching, Situation::SwitchingBoth]);
    assert_eq!(game().initiative(class("fighter"), 3, &hero(), drawing).value, 4 + 2 + 2 - 5);
}

#[test]
fn a_metal_multiplies_a_price_and_has_a_minimum() {
    let quote = |metal, weapon| {
        let (price, floor) =
            game().materials.find("metal", metal).unwrap().price(Weapon::called(weapon).unwrap().price);
        [price].into_iter().chain(floor).join(", at least ")
    };
    assert_eq!(quote("bronze", "battle axe"), "7sp");
    assert_eq!(quote("steel", "great spear"), "4–5sp");
    assert_eq!(quote("mithril", "dagger"), "80–200cp, at least 5gp");
    assert_eq!(Weapon::called("battle axe").unwrap().price.coins(), 4);
}
