//! Attack and critical tables, monsters and hazards.

use itertools::Itertools;

use crate::campaign::History;
use crate::games::darkest::rules::combat::{
    self, ATTACK_TABLES, ArmourClass, AttackTable, Breath, CapRule, Critical, CriticalKind, CriticalRow,
    Danger, Grade, Hazard, Peril, Size,
};
use crate::games::darkest::rules::monsters::Monster;
use crate::rules::{Rules, patch};
use crate::search::reference::{Part, Parts, Row, RowAction, Sheet, or_blank, row};
use crate::words::{Keyword, capitalised, count, grouped, listed, signed};

fn kinds(table: &AttackTable) -> String {
    capitalised(&table.critical_kinds.iter().join(", ").to_lowercase())
}

fn ranges(table: &AttackTable) -> Option<String> {
    table.ranges().map(|ends| format!("{} ft", ends.iter().join(" / ")))
}

pub(super) fn attacks(_: &History, _: &Rules) -> Sheet {
    let rows = ATTACK_TABLES.iter().enumerate().map(|(place, table)| {
        let uses = capitalised(&table.deliveries.iter().join(", ").to_lowercase());
        row![
            table.name,
            uses,
            kinds(table),
            or_blank(ranges(table)),
            capitalised(&table.also_called.join(", ")),
            table.page
        ]
        .with(Some(RowAction::Open(place)))
    });
    let note = "The button at the end of a row opens its table.";
    Sheet::new(note, ["Table", "Use", "Criticals", "Ranges", "Also for", "Page"], rows)
}

pub(super) fn attack_parts() -> Parts {
    let all = ATTACK_TABLES.iter().map(|table| Part {
        name: &table.name,
        variant: None,
        write: Box::new(|| attack(table)),
    });
    Parts { noun: "Attack table", way_back: Some("All attack tables"), all: all.collect() }
}

fn attack(table: &AttackTable) -> Sheet {
    let rows = (1..=AttackTable::HIGHEST_TOTAL).map(|total| {
        let cells = ArmourClass::ALL.iter().map(|&class| table.cell(total, class).to_string());
        Row::new([total.to_string()].into_iter().chain(cells).collect())
    });
    let caps = Size::ALL.iter().map(|size| size.cap()).join(", ");
    let notes = [
        Some(format!("Damage, and the grade of a critical: {}", kinds(table).to_lowercase())),
        ranges(table).map(|ranges| format!("Ranges {ranges}")),
        (table.cap_rule != CapRule::None)
            .then(|| format!("Limit: {} ({caps})", table.cap_rule.label().to_lowercase())),
        table.fixed_bonus.map(|bonus| format!("Attacks at {}", signed(bonus))),
        table.centre_bonus.map(|bonus| format!("{} at the centre", signed(bonus))),
        table.ignores_shield.then(|| "Shields do not count".to_owned()),
    ];
    let columns = ["Total"].into_iter().chain(ArmourClass::ALL.iter().map(|class| class.label()));
    Sheet::new(notes.into_iter().flatten().join(". ") + ".", columns, rows)
}

fn rolls(row: &CriticalRow) -> String {
    [row.lowest, row.highest].iter().dedup().join("–")
}

fn result(row: &CriticalRow) -> String {
    let sentence = |is_met, target| row.outcome(is_met).sentence(target);
    match row.condition {
        None => sentence(true, "The target"),
        Some(proviso) => format!(
            "{proviso}: {}\nOtherwise {}",
            sentence(true, "the target"),
            sentence(false, "the target")
        ),
    }
}

/// All of them, for a search.
pub(super) fn criticals(_: &History, _: &Rules) -> Sheet {
    let rows = combat::CRITICALS.iter().map(|critical| {
        row![format!("{} {}", critical.kind, critical.grade), rolls(critical), result(critical)]
    });
    Sheet::new("", ["Table", "d20", "Result"], rows)
}

pub(super) fn critical_parts() -> Parts {
    let grades = Grade::ALL.iter().filter(|&&grade| grade <= Grade::E);
    let all = CriticalKind::ALL.iter().cartesian_product(grades).map(|(&kind, &grade)| Part {
        name: kind.label(),
        variant: Some((grade.label(), format!("Grade {grade}"))),
        write: Box::new(move || column(Critical { kind, grade })),
    });
    Parts { noun: "Critical table", way_back: None, all: all.collect() }
}

fn column(column: Critical) -> Sheet {
    let rows = combat::CRITICALS
        .iter()
        .filter(|critical| (critical.kind, critical.grade) == (column.kind, column.grade));
    let beyond = combat::Grade::ALL.iter().filter(|grade| grade.split().len() > 1);
    let note = beyond.map(|grade| format!("{grade} is {}", grade.split().iter().join("+"))).join(", ") + ".";
    Sheet::new(note, ["d20", "Result"], rows.map(|each| row![rolls(each), result(each)]))
}

pub(crate) fn traits(monster: &Monster) -> String {
    let (nature, carried) = (&monster.nature, monster.carries.as_ref());
    let traits = [
        nature.element.map(|element| format!("made of {element}")),
        (nature.critical_reduction > 0)
            .then(|| format!("criticals {} lower", count(nature.critical_reduction, "grade"))),
        nature.stun_immune.then(|| "no stun".to_owned()),
        nature.bleed_immune.then(|| "no bleeding".to_owned()),
        monster.elemental_criticals.then(|| "criticals of its element".to_owned()),
        monster.extra_critical.map(|kind| format!("adds a {kind} critical")),
        carried.map(|carried| format!("{} {}", carried.name, signed(carried.penetration))),
        monster.group.map(|(fewest, most)| format!("groups of {fewest}–{most}")),
    ];
    capitalised(&traits.into_iter().flatten().join(", ").to_lowercase())
}

pub(super) fn monsters(_: &History, rules: &Rules) -> Sheet {
    let rows = rules.all_monsters().map(|monster| {
        let row = row![
            monster.name,
            monster.level,
            grouped(monster.hit_points),
            monster.speed,
            signed(monster.initiative),
            signed(monster.dodge),
            monster.armour_class.label().trim_end_matches(" Creature"),
            monster.attacks.iter().join("\n"),
            traits(monster),
        ];
        let key = patch::joined("monsters", &monster.name.to_lowercase());
        match rules.figure(&key) {
            Some(_) => row.of_key(key, rules),
            None => row.with(serde_json::to_value(monster).ok().map(|copy| RowAction::Adapt(key, copy))),
        }
    });
    let columns =
        ["Monster", "Level", "Hit points", "Speed", "Init.", "Dodge", "Armour", "Attacks", "Traits"];
    let bonus = Some(rules.darkest().combat.monster_save_bonus)
        .filter(|&bonus| bonus != 0)
        .map(|bonus| format!(" plus {bonus}"));
    Sheet::new(format!("A monster’s save DCs are its level{}.", or_blank(bonus)), columns, rows)
}

pub(super) fn hazards(_: &History, _: &Rules) -> Sheet {
    const CONSTITUTION: i64 = 10;
    let of = |hazard| Danger { hazard, ..Danger::default() };
    let falls = [10, 20, 30, 40, 60, 100]
        .map(|feet| (format!("A fall of {feet} ft"), Danger { feet, ..of(Hazard::Fall) }));
    let fires = [Hazard::CampFire, Hazard::AboveLava, Hazard::BurningBuilding, Hazard::Lava]
        .map(|fire| (fire.to_string(), of(fire)));
    let others = [
        ("Burning oil, thrown near", of(Hazard::BurningOil)),
        ("Burning oil, thrown at the target", Danger { aimed: true, ..of(Hazard::BurningOil) }),
        ("No air, caught unawares", of(Hazard::Drowning)),
        ("No air, after a deep breath", Danger { deep_breath: true, ..of(Hazard::Drowning) }),
    ];
    let cases =
        falls.into_iter().chain(fires).chain(others.map(|(name, exposure)| (name.to_owned(), exposure)));
    let rows = cases.filter_map(|(name, exposure)| {
        let effect = match exposure.peril(CONSTITUTION).ok()?.value {
            Peril::Attack { attack, bonus, dodgeable } => {
                let size = or_blank(attack.size.map(|size| format!("{size} ")));
                let terms =
                    if dodgeable { " plus the thrower’s Brawling" } else { ", which cannot be dodged" };
                format!("{size}attack on the {} table at {}{terms}.", attack.table.name, signed(bonus))
            }
            Peril::Critical(Critical { kind, grade }) => {
                format!("{kind} critical of grade {grade} each round.")
            }
            Peril::Damage(points) => format!("{points} damage."),
            Peril::Airless(rounds) => listed([
                format!(
                    "The breath is held for {} at Constitution {CONSTITUTION}; then 1d6 rounds at {}",
                    count(rounds, "round"),
                    signed(Breath::GASPING_PENALTY)
                ),
                "2d6 unconscious before death.".to_owned(),
            ]),
        };
        Some(row![name, effect])
    });
    let trap = row![Hazard::Trap, "An attack on any table, or plain damage, as the GM says."];
    let note =
        "A jump takes its check off the height of a fall, and a soft landing takes sizes off its attack.";
    Sheet::new(note, ["Hazard", "Effect"], rows.chain([trap]))
}
