//! The house system's own forms, and its parts of those that both games have.

use crate::calendar::Moment;
use crate::campaign::facts::{
    CombatAward, Creature, Exertion, Fact, Item, LevelUp, SpellTried, Training, Turning,
};
use crate::campaign::{CreatureId, Entry};
use crate::dice::{Roller, percent};
use crate::games::house::goods::{extras_of, set_extras};
use crate::games::house::rules::{Attribute, Coins, Course, Extra, HouseSystem, Price, Undead, Weapon};
use crate::rules::Feature;
use crate::ui::forms::money::coins;
use crate::ui::forms::{belongings, concerned};
use crate::ui::prelude::*;

pub(super) fn creature(form: &mut Form<'_>, creature: &mut Creature, game: &HouseSystem) {
    form.pair(
        |form| form.text("name", "Name", "A name is enough", &mut creature.name),
        |form| form.keyword("role", "Role", &mut creature.role),
    );
    form.columns(3, |form, column| match column {
        0 => {
            let races = || game.races.iter().map(|race| (race.key.clone(), race.name.clone())).collect();
            form.pick("race", "Race", &HouseSystem::subject_name(&creature.race), &mut creature.race, races);
        }
        1 => {
            let classes = || game.classes.iter().map(|class| class.name.clone());
            form.pick_or_none("class", ("Class", "None"), &mut creature.class, String::clone, classes);
        }
        _ => form.number("level", "Starting level", &mut creature.level),
    });
    attributes(form, creature, game);
    form.columns(3, |form, column| match column {
        0 => form.optional_number("max_hp", "Hit points", "10", &mut creature.max_hp),
        1 => form.optional_number("max_ep", "Endurance points", "Not counted", &mut creature.max_ep),
        _ => {
            let least = grouped(game.levels.least_for(creature.level.clamp(1, 1000)));
            form.optional_number("xp", "Starting experience", &least, &mut creature.xp);
        }
    });
    form.folded("Starting skills, size and notes", !creature.skills.is_empty(), |form| {
        skills(form, creature, game);
        form.switch("Under 3 feet 6 inches", &mut creature.short);
        if form.uses(Feature::Travel) {
            form.number("speed", "Speed in feet", &mut creature.speed);
        }
        crate::ui::forms::characters::notes(form, creature);
    });
}

fn attributes(form: &mut Form<'_>, creature: &mut Creature, game: &HouseSystem) {
    let Ok(race) = game.races.find("race", &creature.race) else { return };
    form.columns(Attribute::ALL.len(), |form, column| {
        let (attribute, scores) = (Attribute::ALL[column], &mut creature.attributes);
        let mut score = scores.remove(attribute.key());
        form.optional_number("abilities", attribute.label(), "10", &mut score);
        scores.extend(score.map(|score| (attribute.key().to_owned(), score)));
        form.ui.add_space(-space::ITEM);
        form.ui.caption(race.dice(attribute).to_string());
    });
    form.wrapped(|ui| {
        if ui.secondary("Roll the attributes").clicked() {
            let rolled = race.roll(&mut Roller::fresh()).0.into_iter();
            creature.attributes =
                rolled.map(|(attribute, score)| (attribute.key().to_owned(), score)).collect();
        }
        if race.arranges {
            ui.muted("The player may swap the scores about.");
        }
    });
}

fn skills(form: &mut Form<'_>, creature: &mut Creature, game: &HouseSystem) {
    creature.skills.retain(|key, percent| {
        let name = HouseSystem::subject_name(key);
        form.counted(&name, &format!("Percent in {name}"), percent)
    });
    let all = || game.skills().map(|skill| (skill.key.to_owned(), skill.name.to_owned())).collect();
    if let Some(key) =
        form.field("skills", "Skills, in percent", |form| form.ui.picker("Add a skill", "Add a skill", all))
    {
        form.focus(format!("Percent in {}", HouseSystem::subject_name(&key)));
        creature.skills.entry(key).or_default();
    }
}

pub(super) fn level_up(form: &mut Form<'_>, level: &mut LevelUp) {
    form.ui.muted("The tables do not say what a level adds, so type it here.");
    form.pair(
        |form| form.numbers("hit_dice", "Hit points gained", "None", &mut level.hit_dice),
        |form| form.number("endurance", "Endurance points gained", &mut level.endurance),
    );
}

pub(super) fn item(form: &mut Form<'_>, item: &mut Item, game: &HouseSystem) {
    belongings::owner(form, item);
    let before = (item.base.clone(), item.metal.clone(), item.quantity);
    form.pair(
        |form| {
            let line = |(name, price): (&str, Option<_>)| {
                (
                    Some(name.to_owned()),
                    price.map_or_else(
                        || format!("{name} · armour, with no price in the tables"),
                        |price: Price| format!("{name} · {price}"),
                    ),
                )
            };
            let shown = item.base.clone().unwrap_or_else(|| "Search the tables".to_owned());
            form.pick("base", "From the tables", &shown, &mut item.base, || game.wares().map(line).collect());
        },
        |form| {
            let metals = || game.materials.iter().map(|metal| metal.key.clone());
            form.pick_or_none(
                "metal",
                ("Metal", "Plain"),
                &mut item.metal,
                |key| capitalised(&key.replace('-', " ")),
                metals,
            );
        },
    );
    form.text("name", "Name", item.base.as_deref().unwrap_or("Anything at all"), &mut item.name);
    if let Some(name) = belongings::listed_like(form, item, game.wares().map(|(name, _)| name)) {
        (item.base, item.name) = (Some(name.to_owned()), String::new());
    }
    form.pair(
        |form| form.number("quantity", "How many", &mut item.quantity),
        |form| coins(form, "paid", "Paid in all", &mut item.coins),
    );
    let plain =
        game.wares().find(|(name, _)| Some(*name) == item.base.as_deref()).and_then(|(_, price)| price);
    let metal = item.metal.as_deref().and_then(|metal| game.materials.find("metal", metal).ok());
    let price = plain.map(|plain| metal.map_or((plain, None), |metal| metal.price(plain)));
    if let Some((price, least)) = price {
        let least = least.map(|least| format!(", and at least {least}")).unwrap_or_default();
        form.ui.caption(format!("The tables price one at {price}{least}."));
    }
    if before != (item.base.clone(), item.metal.clone(), item.quantity) {
        item.coins = price
            .map(|(price, _)| Coins::from(price).times(item.quantity.clamp(0, 1000)))
            .unwrap_or_default();
        item.worn |= before.0 != item.base && plain.is_none();
    }
    if let Some(weapon) = item.base.as_deref().and_then(|name| Weapon::called(name).ok()) {
        let fitting: Vec<_> = Extra::ALL.iter().copied().filter(|extra| extra.fits(weapon.kind)).collect();
        let mut extras = extras_of(item);
        form.field("extras", "Extras", |form| form.wrapped(|ui| ui.toggles(&fitting, &mut extras)));
        set_extras(item, extras);
    }
    form.switch("Worn or in hand", &mut item.worn);
}

pub(super) fn training(form: &mut Form<'_>, training: &mut Training, game: &HouseSystem, is_new: bool) {
    form.creature("who", "Who", &mut training.who);
    let (before, pupil) = (training.subject.clone(), form.history().campaign().get(training.who).ok());
    let subjects =
        || game.subjects().map(|subject| (subject.key.to_owned(), subject.name.to_owned())).collect();
    form.pair(
        |form| {
            form.pick(
                "subject",
                "Subject",
                &HouseSystem::subject_name(&training.subject),
                &mut training.subject,
                subjects,
            )
        },
        |form| {
            form.choice(
                "",
                "Hours",
                &mut training.full_time,
                [(false, "Part time".to_owned()), (true, "Full time".to_owned())],
            )
        },
    );
    if before != training.subject {
        (training.improve, training.gain) = (None, None);
    }
    let sheet =
        form.history().creature_at(training.who, form.history().now()).and_then(|pupil| pupil.house());
    let (Some(pupil), Some(sheet)) = (pupil, sheet) else { return };
    let score = sheet.score(&training.subject).value;
    let offer = |fee| {
        let course = Training { fee, ..training.clone() }.course(pupil, game).ok()?;
        Some((fee, format!("{} · {} to improve", course.fee(), percent(course.chance(score)))))
    };
    let offers: Vec<_> = Course::FEES.filter_map(offer).collect();
    form.choice(
        "fee",
        &format!("It stands at {score}. A higher fee finds a better instructor"),
        &mut training.fee,
        offers,
    );
    let Ok(course) = training.course(pupil, game) else { return };
    form.folded("The dice", !is_new, |form| {
        form.columns(3, |form, column| match column {
            0 => form.optional_number(
                "instructor",
                "Instructor, d100",
                "The app rolls",
                &mut training.instructor,
            ),
            1 => form.optional_number(
                "improve",
                &format!("Improve, {}", course.dice()),
                "The app rolls",
                &mut training.improve,
            ),
            _ if course.subject.attribute.is_none() => {
                form.optional_number("gain", "Gain", "The app rolls", &mut training.gain)
            }
            _ => {}
        })
    });
}

pub(super) fn award(form: &mut Form<'_>, award: &mut CombatAward) {
    form.pair(
        |form| form.number("xp", "Experience in the pool", &mut award.xp),
        |form| form.text("name", "For", "", &mut award.name),
    );
    form.creatures("who", "Shared by", &mut award.who);
    let (history, mut line) = (form.history(), 0);
    award.spells.retain_mut(|SpellTried { who, spell, difficulty, .. }| {
        let (label, mut is_removed) = (
            format!("{}’s spell {}", history.campaign().name(*who), {
                line += 1;
                line
            }),
            false,
        );
        form.columns(3, |form, column| match column {
            0 => form.text("spells", &label, "Its name", spell),
            1 => form.listed_keyword("", &format!("Difficulty of spell {line}"), difficulty),
            _ => is_removed = form.field("", "", |form| form.wrapped(|ui| ui.act_on("Remove", &label))),
        });
        !is_removed
    });
    let is_a_mage = |who: &CreatureId| {
        history
            .creature_at(*who, history.now())
            .and_then(|creature| creature.house())
            .is_some_and(|sheet| sheet.class.is_mage)
    };
    let mages: Vec<_> = award.who.iter().copied().filter(is_a_mage).collect();
    if mages.is_empty() {
        return;
    }
    form.wrapped(|ui| {
        for who in mages {
            if ui.compact(&format!("Add a spell that {} cast", history.campaign().name(who))).clicked() {
                award.spells.push(SpellTried {
                    who,
                    spell: format!("Spell {}", award.spells.len() + 1),
                    ..SpellTried::default()
                });
            }
        }
    });
}

pub(super) fn turning(form: &mut Form<'_>, turning: &mut Turning, at: Moment) {
    form.creature("who", "Who", &mut turning.who);
    form.keyword("undead", "Undead", &mut turning.undead);
    let history = form.history();
    let Some(sheet) = history.creature_at(turning.who, at).and_then(|cleric| cleric.house()) else { return };
    let dice = sheet.game.turning_dice();
    form.pair(
        |form| form.number("count", "How many", &mut turning.count),
        |form| {
            form.roll("roll", &dice.to_string(), "The app rolls", &mut turning.roll, |roller| {
                dice.roll(roller)
            })
        },
    );
    form.folded("Others in the group", !turning.others.is_empty(), |form| {
        for row in Undead::ALL.chunks(5) {
            form.columns(5, |form, column| {
                let Some(kind) = row.get(column) else { return };
                let mut count = turning.others.remove(kind);
                form.optional_number("", &format!("{kind} ×"), "0", &mut count);
                turning.others.extend(count.filter(|&count| count != 0).map(|count| (*kind, count)));
            });
        }
    });
    match sheet.turning(turning) {
        Ok(attempt) => {
            let (odds, factor) = (attempt.odds(), attempt.factor);
            form.ui.fact_row("Added to the dice", |ui| {
                _ = working::figure(ui, history, signed(factor.value), || factor.working)
            });
            for (what, any, all) in [
                ("Turned or dispelled", odds.affects_any, odds.affects_all),
                ("Dispelled", odds.dispels_any, odds.dispels_all),
            ] {
                let odds = if any == all {
                    percent(all)
                } else {
                    format!("at least one {}, all {}", percent(any), percent(all))
                };
                form.ui.fact_row(what, |ui| _ = ui.label(odds));
            }
        }
        Err(refusal) => form.ui.warning(capitalised(&refusal.cause)),
    }
}

pub(super) fn exertion(form: &mut Form<'_>, exertion: &mut Exertion) {
    form.creature("who", "Who", &mut exertion.who);
    form.number("ep", "Endurance points lost, or with a minus won back", &mut exertion.ep);
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    ui.rule();
    if let Some(course) = history.course(entry.id) {
        let ends = history.calendar().short_moment(course.period.end, history.now());
        ui.fact_row(format!("It takes {}, and ends", course.period.end - course.period.start), |ui| {
            _ = ui.label(ends)
        });
    }
    if let Some(result) = history.result_of(entry.id) {
        ui.label(result);
    }
    let Fact::CombatAward(award) = &entry.fact else { return };
    for creature in concerned(history, entry) {
        let Some(earned) = creature.house_before(entry.id).map(|sheet| sheet.earns(creature.id, award))
        else {
            continue;
        };
        ui.fact_row(creature.name(), |ui| {
            _ = working::figure(ui, history, signed(earned.value), || earned.working)
        });
    }
}
