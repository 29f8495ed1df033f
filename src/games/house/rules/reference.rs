//! Every table of the game as text, written from the figures in force.

use itertools::Itertools;

use super::arms::{EXTRAS, RATES};
use super::attributes::{Band, DEXTERITY, INTELLIGENCE, STRENGTH, WISDOM, band_name};
use super::casting::{AWARDS, ByDifficulty, CHANCES};
use super::fighting::{Effect, MODES, SITUATIONS};
use super::labels::Scale;
use super::training::INSTRUCTORS;
use super::turning::{FACTORS, Factors};
use super::{AMMUNITION, Attribute, Coin, HouseSystem, Rate, WEAPONS};
use crate::words::{Keyword, capitalised, grouped, signed};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Table {
    pub(crate) title: &'static str,
    pub(crate) columns: Vec<&'static str>,
    /// Each has a cell for every column.
    pub(crate) rows: Vec<Vec<String>>,
}

/// Cells of any types that can be shown.
macro_rules! cells {
    ($($cell:expr),+ $(,)?) => { vec![$($cell.to_string()),+] };
}

const NOTHING: &str = "—";

impl HouseSystem {
    pub(crate) fn tables(&self) -> Vec<Table> {
        let mut tables = vec![self.races_table()];
        tables.extend(attribute_tables());
        tables.extend(self.training_tables());
        tables.extend([
            effects("Attack modes", "Mode", &MODES),
            effects("Situations", "Situation", &SITUATIONS),
        ]);
        tables.extend(weapon_tables());
        tables.extend(self.armour_tables());
        tables.extend([self.levels_table(), self.classes_table()]);
        tables.extend([
            by_difficulty("Chance to cast", &CHANCES, "%"),
            by_difficulty("Experience for spells", &AWARDS, ""),
            turning_table(),
            scale("Endurance states", "Points lost", &self.labels.endurance),
            scale("Hit point states", "Points lost", &self.labels.hit_points),
            scale("Skill labels", "Skill", &self.labels.skill),
            table("Coins", &["Coin", "Letters"], Coin::ALL, |coin| {
                cells![capitalised(coin.label()), coin.key()]
            }),
        ]);
        tables
    }

    fn races_table(&self) -> Table {
        let attributes = Attribute::ALL.iter().map(|attribute| attribute.label());
        let columns = ["Race"].into_iter().chain(attributes).chain(["May arrange"]).collect_vec();
        table("Races", &columns, self.races.iter(), |race| {
            let dice = Attribute::ALL.iter().map(|&attribute| race.dice(attribute).to_string());
            [cells![race.name], dice.collect(), cells![yes(race.arranges)]].concat()
        })
    }

    fn training_tables(&self) -> [Table; 2] {
        let columns = ["Subject", "Fee", "Part time", "Full time", "Courses a year"];
        let courses = table("Training", &columns, self.subjects(), |subject| {
            let [part, full] = [false, true].map(|full_time| self.course_time(subject, full_time).value);
            cells![subject.name, subject.terms.fee, part, full, subject.terms.a_year.0]
        });
        let columns = ["Fee", "d100", "Skill", "Attribute"];
        let instructors = table("Instructors", &columns, INSTRUCTORS.iter().enumerate(), |(place, row)| {
            let before = INSTRUCTORS[..place].last().filter(|before| before.fee == row.fee);
            let rolls = format!("{}–{}", before.map_or(1, |before| before.up_to + 1), row.up_to);
            cells![format!("×{}", row.fee), rolls, percent(row.skill), signed(row.attribute)]
        });
        [courses, instructors]
    }

    fn armour_tables(&self) -> [Table; 4] {
        let armour = &self.armour;
        let metal_columns = ["Metal", "To hit", "Damage", "Critical", "Armour class", "Cost", "At least"];
        let shield_columns = ["Shield", "Armour class", "Opponents", "With a two-handed weapon"];
        [
            table("Metals", &metal_columns, self.materials.iter(), |metal| {
                let (least, most) = metal.cost_times();
                cells![
                    metal.name,
                    signed(metal.to_hit.0),
                    signed(metal.damage.0),
                    percent(metal.critical.0),
                    signed(metal.armour.0),
                    format!("×{}", [least, most].iter().dedup().join("–")),
                    metal.costs_at_least,
                ]
            }),
            table("Armour", &["Armour", "Armour class"], armour.suits.iter(), |suit| {
                cells![suit.name, grouped(suit.0)]
            }),
            table("Helmets", &["Helmet", "Damage to the head"], armour.helmets.iter(), |helmet| {
                cells![helmet.name, signed(-helmet.0)]
            }),
            table("Shields", &shield_columns, armour.shields.iter(), |shield| {
                cells![shield.name, signed(shield.armour.0), shield.opponents.0, yes(shield.with_two_hands)]
            }),
        ]
    }

    fn levels_table(&self) -> Table {
        let levels = &self.levels;
        let listed = levels.start.len() as i64;
        let top_of = |level: i64| (levels.least_for(level + 1) - 1).max(0);
        let mut table = table("Levels", &["Level", "Experience", "Jump"], 1..=listed, |level| {
            let points = format!("{}–{}", grouped(levels.least_for(level)), grouped(top_of(level)));
            cells![level, points, grouped(top_of(level) - top_of(level - 1))]
        });
        let beyond = format!("from {}", grouped(levels.least_for(listed + 1)));
        table.rows.push(cells![format!("{} and up", listed + 1), beyond, grouped(levels.then_every.0)]);
        table
    }

    fn classes_table(&self) -> Table {
        let until = self.levels.initiative_until.0;
        table("Classes", &["Class", "Combat experience", "Initiative"], self.classes.iter(), |class| {
            let initiative = match class.initiative.map(|gain| (gain.even.0, gain.odd.0)) {
                None => NOTHING.to_owned(),
                Some((even, odd)) if even == odd => format!("+{even} at each level from 2 to {until}"),
                Some((even, odd)) => format!("+{even} at even and +{odd} at odd levels from 2 to {until}"),
            };
            cells![class.name, format!("{}%", class.combat_percent.0), initiative]
        })
    }
}

fn attribute_tables() -> [Table; 5] {
    let dexterity =
        ["Score", "To hit with missiles", "Armour class", "Initiative", "To hit in melee", "Thief skills"];
    [
        banded("Strength", &["Score", "To hit in melee", "Damage"], &STRENGTH, |row| {
            cells![signed(row.to_hit), signed(row.damage)]
        }),
        banded("Crossbow rates", &["Strength", "Light", "Medium", "Heavy"], &RATES, |row| {
            row.1.map(|rate| rate.map_or("Too weak", Rate::label).to_owned()).into()
        }),
        banded("Dexterity", &dexterity, &DEXTERITY, |row| {
            let bonuses = [row.missile, row.armour, row.initiative, row.to_hit].map(signed);
            [bonuses.into(), cells![percent(row.thief_skills)]].concat()
        }),
        banded("Intelligence", &["Score", "Spell points", "Chance to cast"], &INTELLIGENCE, |row| {
            cells![row.spell_points(), percent(row.to_cast)]
        }),
        banded("Wisdom", &["Score", "Further bonus miracles"], &WISDOM, |row| {
            let miracles = row.miracles().map(|level| format!("1 of level {level}")).join(", ");
            cells![if miracles.is_empty() { NOTHING } else { &miracles }]
        }),
    ]
}

fn weapon_tables() -> [Table; 3] {
    let weapons = ["Weapon", "Kind", "Damage", "To hit", "Critical", "Fumble", "Price", "Note"];
    [
        table("Weapons", &weapons, WEAPONS.iter(), |weapon| {
            cells![
                weapon.name,
                weapon.kind,
                weapon.damage,
                signed(weapon.to_hit),
                percent(weapon.critical),
                signed(weapon.fumble),
                weapon.price,
                weapon.note,
            ]
        }),
        table("Ammunition and strings", &["Item", "Price"], AMMUNITION.iter(), |(name, price)| {
            cells![name, price]
        }),
        table("Extras", &["Extra", "To hit", "Damage", "Critical", "Cost", "Note"], EXTRAS.iter(), |row| {
            cells![
                row.extra,
                signed(row.to_hit),
                signed(row.damage),
                percent(row.critical),
                row.cost,
                row.note
            ]
        }),
    ]
}

fn effects(title: &'static str, cause: &'static str, effects: &[Effect<impl Keyword>]) -> Table {
    let columns = [cause, "To hit", "Critical", "Armour class", "Initiative", "Note"];
    table(title, &columns, effects, |effect| {
        cells![
            effect.cause.label(),
            effect.to_hit.map_or(NOTHING.to_owned(), signed),
            percent(effect.critical),
            signed(effect.armour),
            signed(effect.initiative),
            if effect.to_hit.is_some() { &effect.note } else { "No attacks" },
        ]
    })
}

fn by_difficulty(title: &'static str, rows: &[ByDifficulty], unit: &str) -> Table {
    let columns = ["Mage's level", "Difficulty 0", "1", "2", "3", "4", "5", "6"];
    table(title, &columns, rows, |ByDifficulty(level, figures)| {
        let figures =
            figures.map(|figure| figure.map_or(NOTHING.to_owned(), |figure| format!("{figure}{unit}")));
        [if *level == 0 { cells!["Not a mage"] } else { cells![level] }, figures.into()].concat()
    })
}

fn turning_table() -> Table {
    let columns = ["Undead", "Level 1", "2", "3", "4", "5", "6", "7", "8", "Saves"];
    table("Turning undead", &columns, FACTORS.iter(), |Factors(undead, saves, factors)| {
        let factors = factors.map(|factor| factor.map_or(NOTHING.to_owned(), signed));
        [cells![undead], factors.into(), cells![yes(*saves)]].concat()
    })
}

fn scale(title: &'static str, measure: &'static str, words: &Scale) -> Table {
    table(title, &[measure, "Called"], words.iter(), |word| {
        let next = words.iter().map(|other| other.0).filter(|&from| from > word.0).min();
        let range = match next {
            None => format!("{}% or more", word.0),
            Some(next) => format!("under {next}%"),
        };
        cells![range, word.name]
    })
}

/// A table whose first column is each row's band of scores.
fn banded<Row: Band>(
    title: &'static str,
    columns: &[&'static str],
    rows: &[Row],
    rest: impl Fn(&Row) -> Vec<String>,
) -> Table {
    table(title, columns, 0..rows.len(), |place| [vec![band_name(rows, place)], rest(&rows[place])].concat())
}

fn table<Row>(
    title: &'static str,
    columns: &[&'static str],
    rows: impl IntoIterator<Item = Row>,
    cells: impl Fn(Row) -> Vec<String>,
) -> Table {
    Table { title, columns: columns.to_vec(), rows: rows.into_iter().map(cells).collect() }
}

fn percent(bonus: i64) -> String {
    signed(bonus) + "%"
}

fn yes(is_so: bool) -> &'static str {
    if is_so { "Yes" } else { "No" }
}
