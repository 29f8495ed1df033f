//! Each table of the book as rows of text, written out once so that searching it is quick.

use super::Tab;
use crate::campaign::EntryId;
use crate::rules::characters::{CLASS_SKILLS, CLASSES, SKILLS};
use crate::rules::equipment::{WARES, Ware};
use crate::rules::spells::{PATHS, Spell};
use crate::ui::forms::characters::racial_changes;
use crate::ui::prelude::*;
use crate::words::listed;

use Column::{Figure, Text, Wide};

#[derive(Default)]
pub(super) struct Reference {
    columns: Vec<Column<'static>>,
    rows: Vec<Row>,
}

struct Row {
    cells: Vec<String>,
    lowercase: String,
    /// For the campaign's own, which can be amended.
    entry: Option<EntryId>,
}

impl Reference {
    fn new<const N: usize>(columns: [Column<'static>; N], rows: impl Iterator<Item = [String; N]>) -> Self {
        let rows = rows.map(|cells| Row {
            lowercase: cells.join(" ").to_lowercase(),
            cells: cells.into(),
            entry: None,
        });
        Self { columns: columns.into(), rows: rows.collect() }
    }

    pub(super) fn of(tab: Tab, history: &History) -> Self {
        match tab {
            Tab::Races => races(history),
            Tab::Classes => classes(),
            Tab::SkillCosts => Self::new(
                [Wide("Class"), Wide("Skill"), Wide("Class bonus"), Wide("Cost of ranks")],
                CLASS_SKILLS.iter().map(|row| {
                    [row.class.clone(), row.skill.clone(), row.progression.to_string(), row.cost.clone()]
                }),
            ),
            Tab::Skills => skills(),
            Tab::Equipment => Self::new(
                [
                    Text("Item", 2.3),
                    Text("Kind", 0.9),
                    Figure("Price", 0.8),
                    Figure("Pounds", 0.6),
                    Wide("Figures"),
                ],
                WARES.iter().map(|ware| {
                    [
                        ware.name.to_owned(),
                        ware.category.clone(),
                        history.coins().show(ware.price),
                        ware.pounds.to_string(),
                        figures_of(ware),
                    ]
                }),
            ),
            Tab::Paths => paths(history),
            Tab::Spells => spells(history),
            Tab::Rulings | Tab::HouseRules => Self::default(),
        }
    }

    pub(super) fn show(&self, ui: &mut Ui, scene: &Scene<'_>, query: &str) {
        let query = query.to_lowercase();
        let found: Vec<_> = self
            .rows
            .iter()
            .filter(|row| query.split_whitespace().all(|word| row.lowercase.contains(word)))
            .collect();
        ui.caption(format!("{} of {}", grouped(found.len() as i64), grouped(self.rows.len() as i64)));
        ui.table(
            &format!("{:?}", self.rows.first().map(|row| &row.lowercase)),
            &self.columns,
            &found,
            ui.available_height(),
            |ui, row, column| {
                if let Some(entry) = row.entry.filter(|_| column == 0) {
                    scene.amend_button(ui, entry, &row.cells[0]);
                }
                ui.toned(if column == 0 { Tone::Plain } else { Tone::Muted }, &row.cells[column]);
            },
        );
    }
}

fn races(history: &History) -> Reference {
    let columns = [
        Text("Race", 0.7),
        Wide("Abilities"),
        Wide("Saves: arcane to fear"),
        Figure("Heals in", 0.7),
        Figure("Grace", 0.8),
        Figure("Hit die", 0.6),
        Figure("Limit", 0.5),
    ];
    let rows = history.rules_at(history.now()).races.iter().map(|(name, race)| {
        let saves: Vec<_> = race.saves.values().map(i8::to_string).collect();
        let (healing, grace) = (format!("{}%", race.healing_percent.0), count(race.grace_rounds, "round"));
        [
            capitalised(name),
            racial_changes(history, name).unwrap_or_default(),
            saves.join(" · "),
            healing,
            grace,
            format!("d{}", race.hit_die),
            race.max_hit_points.to_string(),
        ]
    });
    Reference::new(columns, rows)
}

fn classes() -> Reference {
    let rows = CLASSES.iter().map(|class| {
        let spheres = Some(listed(class.spheres()))
            .filter(|spheres| !spheres.is_empty())
            .unwrap_or_else(|| "Any one".to_owned());
        [class.name.clone(), capitalised(&class.caster_type), spheres, class.exclusive_paths.join(", ")]
    });
    Reference::new(
        [Text("Class", 1.2), Text("Caster", 0.7), Text("Spheres", 1.9), Wide("Its own paths")],
        rows,
    )
}

fn skills() -> Reference {
    let rows = SKILLS.iter().map(|row| {
        let armour = if row.armour_times > 0 { format!("× {}", row.armour_times) } else { String::new() };
        let name = row
            .subject
            .as_ref()
            .map_or_else(|| row.name.clone(), |subject| format!("{}, for each {subject}", row.name));
        [
            name,
            row.kind.to_string(),
            row.group.clone().unwrap_or_default(),
            row.ability.map(|ability| ability.to_string()).unwrap_or_default(),
            armour,
        ]
    });
    Reference::new(
        [
            Wide("Skill"),
            Wide("Kind"),
            Wide("Weapon group"),
            Text("Ability", 1.0),
            Figure("Armour penalty", 1.1),
        ],
        rows,
    )
}

fn figures_of(ware: &Ware) -> String {
    match (ware.armour, ware.weapon) {
        (Some(shield), _) if shield.dodge_bonus > 0 => format!("Dodge {}", signed(shield.dodge_bonus)),
        (Some(armour), _) => {
            let speed = armour.move_feet.map(|feet| format!(", {feet} ft")).unwrap_or_default();
            format!("Penalty {} to {}{speed}", signed(armour.initial_penalty), signed(armour.minimum_penalty))
        }
        (_, Some(weapon)) => {
            weapon.melee_skills.iter().chain(&weapon.ranged_skill).cloned().collect::<Vec<_>>().join(", ")
        }
        _ => String::new(),
    }
}

fn paths(history: &History) -> Reference {
    let spells: Vec<_> = history.campaign().spells().collect();
    let rows = PATHS.iter().map(|path| {
        let number = count(spells.iter().filter(|spell| spell.path_id == path.id).count() as i64, "spell");
        let contents = if path.is_blank { format!("Blank in the book; {number} of yours") } else { number };
        [
            path.title.clone(),
            listed(&path.spheres),
            path.class.clone().unwrap_or_else(|| path.access.to_string()),
            contents,
        ]
    });
    Reference::new([Wide("Path"), Text("Spheres", 1.5), Text("Open to", 1.2), Wide("Spells")], rows)
}

fn spells(history: &History) -> Reference {
    let spells: Vec<_> = history.campaign().spells().collect();
    let kinds = |spell: &Spell| {
        let kinds = [
            (spell.free, "free"),
            (spell.snap, "snap"),
            (spell.crafting, "crafting"),
            (!spell.weapon_like.is_empty(), "weapon"),
        ];
        kinds.into_iter().filter_map(|(is, name)| is.then_some(name)).collect::<Vec<_>>().join(", ")
    };
    let rows = spells.iter().map(|spell| {
        let page = spell.page.map(|page| page.to_string()).unwrap_or_default();
        [
            spell.name.clone(),
            format!("{} {}", spell.path, spell.level),
            spell.range.clone(),
            spell.duration.clone(),
            kinds(spell),
            page,
        ]
    });
    let mut reference = Reference::new(
        [
            Wide("Spell"),
            Wide("Path and level"),
            Text("Range", 0.7),
            Text("Duration", 1.1),
            Text("Kind", 0.75),
            Figure("Page", 0.45),
        ],
        rows,
    );
    reference.rows.iter_mut().zip(&spells).for_each(|(row, spell)| row.entry = EntryId::from_tag(&spell.id));
    reference
}
