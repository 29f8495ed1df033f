//! An actor of the dnd5e system. Foundry stores no derived figure, so those are worked out here.

use itertools::Itertools;
use serde_json::Value;

use super::texts;
use crate::campaign::facts::{Damage, Fact, Item, Payment, Role};
use crate::campaign::{CreatureId, History};
use crate::daybook::Draft;
use crate::exchange::Plan;
use crate::exchange::html::{paragraphs, plain};
use crate::exchange::json::{items, real, text, whole};
use crate::exchange::newcomer::Newcomer;
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::words::{Keyword, capitalised, listed, same_name};

const ABILITIES: [(&str, &str); 6] = [
    ("str", "Strength"),
    ("dex", "Dexterity"),
    ("con", "Constitution"),
    ("int", "Intelligence"),
    ("wis", "Wisdom"),
    ("cha", "Charisma"),
];
const BELONGINGS: [&str; 7] = ["weapon", "equipment", "consumable", "tool", "loot", "container", "backpack"];
const DETAILS: [&str; 14] = [
    "alignment",
    "appearance",
    "trait",
    "ideal",
    "bond",
    "flaw",
    "faith",
    "gender",
    "age",
    "height",
    "weight",
    "eyes",
    "hair",
    "skin",
];

pub(in crate::exchange) fn recognises(file: &Value) -> bool {
    file["type"].is_string() && file["items"].is_array() && system(file).is_object()
}

/// It was called `data` before Foundry 10.
fn system(document: &Value) -> &Value {
    document.get("system").unwrap_or(&document["data"])
}

#[derive(Clone, Copy)]
struct Actor<'a>(&'a Value);

pub(in crate::exchange) fn plan(file: &Value, history: &History) -> Result<Plan> {
    let actor = Actor(file);
    if actor.score("str").is_none() || !matches!(text(&file["type"]), "character" | "npc") {
        return Err(Refusal::new(
            "this is an actor of Foundry, but no character or NPC of its dnd5e system, which alone are read",
        ));
    }
    let (mut plan, mut odd_words) = (Plan::on(history), Vec::new());
    let (who, mut newcomer) = (CreatureId::new(plan.next_id()), actor.newcomer(history)?);
    let purse = actor.purse();
    let money = history.campaign().coins().parse(&purse).ok();
    if money.is_none() && !purse.is_empty() {
        newcomer.keep("Coins", &purse, false);
    }
    let character = newcomer.draft(history, &mut odd_words)?;
    let along = |fact: Fact| Draft { secret: actor.is_hidden(), ..Draft::new(history.now(), fact) };
    plan.drafts.push(character);
    plan.warnings.extend(Newcomer::remark_on(odd_words));
    if let Some(amount) = money.filter(|&amount| amount > Money::ZERO) {
        plan.drafts.push(along(
            Payment { amount, to: Some(who), note: "Starting money".to_owned(), ..Payment::default() }.into(),
        ));
    }
    for item in actor.items(&BELONGINGS) {
        plan.drafts.extend(belonging(item, who, history).map(|item| along(item.into())));
    }
    let left = whole(&actor.attributes()["hp"]["value"]).filter(|&left| left > 0);
    if let Some(hp) = actor.max_hp().zip(left).map(|(max, left)| max - left).filter(|&lost| lost > 0) {
        plan.drafts.push(along(Damage { who, hp }.into()));
    }
    Ok(plan)
}

impl<'a> Actor<'a> {
    fn attributes(self) -> &'a Value {
        &system(self.0)["attributes"]
    }

    fn details(self) -> &'a Value {
        &system(self.0)["details"]
    }

    fn items(self, kinds: &[&str]) -> impl Iterator<Item = &'a Value> {
        items(&self.0["items"]).iter().filter(move |item| kinds.contains(&text(&item["type"])))
    }

    fn names(self, kinds: &[&str]) -> String {
        self.items(kinds).map(|item| plain(text(&item["name"]))).unique().join(", ")
    }

    fn score(self, ability: &str) -> Option<i64> {
        whole(&system(self.0)["abilities"][ability]["value"])
    }

    fn modifier(self, ability: &str) -> i64 {
        (self.score(ability).unwrap_or(10) - 10).div_euclid(2)
    }

    /// An NPC that the players have not been given sight of.
    fn is_hidden(self) -> bool {
        let level =
            [&self.0["ownership"]["default"], &self.0["permission"]["default"]].into_iter().find_map(whole);
        self.0["type"] == "npc" && level.unwrap_or(0) < 2
    }

    /// The one that it began in comes first.
    fn classes(self) -> Vec<(&'a Value, i64)> {
        let classes = self
            .items(&["class"])
            .map(|class| (class, whole(&system(class)["levels"]).unwrap_or(1).clamp(0, 100)));
        classes.sorted_by_key(|(class, _)| class["_id"] != self.details()["originalClass"]).collect()
    }

    fn max_hp(self) -> Option<i64> {
        let (hp, classes) = (&self.attributes()["hp"], self.classes());
        let levels: i64 = classes.iter().map(|(_, levels)| levels).sum();
        let of_dice = classes.iter().enumerate().flat_map(|(index, &(class, levels))| {
            (1..=levels).map(move |level| (hit_die(class, level, index == 0) + self.modifier("con")).max(1))
        });
        let [each_level, overall] =
            ["level", "overall"].map(|bonus| whole(&hp["bonuses"][bonus]).unwrap_or(0));
        let derived =
            of_dice.sum::<i64>().saturating_add(each_level.saturating_mul(levels)).saturating_add(overall);
        whole(&hp["max"]).into_iter().chain([derived]).find(|&max| max > 0)
    }

    fn speed(self) -> Option<i64> {
        let of_its_race = self.items(&["race"]).map(|race| &system(race)["movement"]);
        let walking = [&self.attributes()["movement"]].into_iter().chain(of_its_race).find_map(|movement| {
            let walk = real(&movement["walk"])?;
            // The game's metric editions count 5 feet as 1.5 metres.
            Some(if movement["units"] == "m" { walk / 0.3 } else { walk }.round() as i64)
        });
        walking.or_else(|| text(&self.attributes()["speed"]["value"]).split_whitespace().next()?.parse().ok())
    }

    /// From what it wears, or from its way of going without armour.
    fn armour_class(self) -> Option<i64> {
        let (ac, dexterity) = (&self.attributes()["ac"], self.modifier("dex"));
        let worn = self.items(&["equipment"]).map(system).filter(|item| item["equipped"] == true);
        let (mut suit, mut shield) = (None, 0);
        for item in worn {
            let (armour, kind) =
                (&item["armor"], item["type"]["value"].as_str().unwrap_or(text(&item["armor"]["type"])));
            let value = whole(&armour["value"]).unwrap_or(0) + whole(&armour["magicalBonus"]).unwrap_or(0);
            match kind {
                "shield" => shield = value,
                "heavy" => suit = Some(value),
                "light" | "medium" => {
                    suit = Some(value + dexterity.min(whole(&armour["dex"]).unwrap_or(dexterity)))
                }
                _ => {}
            }
        }
        let base = match text(&ac["calc"]) {
            "" => return whole(&ac["value"]),
            "flat" => return whole(&ac["flat"]),
            "natural" => whole(&ac["flat"])?,
            "default" => suit.unwrap_or(10 + dexterity),
            "mage" | "draconic" => 13 + dexterity,
            "unarmoredBarb" => 10 + dexterity + self.modifier("con"),
            "unarmoredMonk" => 10 + dexterity + self.modifier("wis"),
            _ => return None,
        };
        Some(base + shield)
    }

    fn purse(self) -> String {
        let coins = ["pp", "gp", "ep", "sp", "cp"].into_iter().filter_map(|coin| {
            whole(&system(self.0)["currency"][coin])
                .filter(|&count| count > 0)
                .map(|count| format!("{count} {coin}"))
        });
        coins.collect_vec().join(" ")
    }

    fn newcomer(self, history: &History) -> Result<Newcomer> {
        let (mut newcomer, details, classes) = (Newcomer::default(), self.details(), self.classes());
        newcomer.set("name", plain(text(&self.0["name"])));
        newcomer.set("role", if self.0["type"] == "npc" { Role::Npc } else { Role::Player }.key());
        newcomer.set("secret", self.is_hidden());
        // Each was once a name, and is now an item.
        let named = |kind| {
            Some(self.names(&[kind]))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| plain(text(&details[kind])))
        };
        let kind = details["type"]["value"].as_str().unwrap_or(text(&details["type"]));
        if let Some(race) = [named("race"), capitalised(kind)].into_iter().find(|race| !race.is_empty()) {
            newcomer.set("race", race);
        }
        if let Some((class, _)) = classes.first() {
            newcomer.set_class(&plain(text(&class["name"])), classes.iter().map(|(_, levels)| levels).sum());
        }
        let xp = whole(&details["xp"]["value"]).filter(|&xp| xp > 0 && self.0["type"] == "character");
        for (key, figure) in
            [("xp", xp), ("max_hp", self.max_hp()), ("speed", self.speed()), ("ac", self.armour_class())]
        {
            if let Some(figure) = figure {
                newcomer.set(key, figure);
            }
        }
        let scores = history.campaign().header().ruleset.score_names();
        for (ability, name) in ABILITIES {
            match (self.score(ability), scores.iter().find(|(_, label)| same_name(label, name))) {
                (Some(score @ 1..=100), Some((key, _))) => newcomer.set_score(key, score),
                (Some(score), _) => newcomer.keep(name, &score.to_string(), false),
                (None, _) => {}
            }
        }
        let each_class =
            classes.iter().map(|(class, levels)| format!("{} {levels}", plain(text(&class["name"]))));
        let fields = [
            ("Classes", if classes.len() > 1 { listed(each_class) } else { String::new() }),
            ("Subclass", self.names(&["subclass"])),
            ("Background", named("background")),
            ("CR", real(&details["cr"]).map(|rating| rating.to_string()).unwrap_or_default()),
            ("Features", self.names(&["feat"])),
            (
                "Attacks",
                self.items(&["weapon"])
                    .filter(|item| is_natural(item))
                    .map(|item| text(&item["name"]))
                    .join(", "),
            ),
            ("Spells", self.names(&["spell"])),
        ];
        let of_details = DETAILS.map(|key| (key, plain(text(&details[key]))));
        for (name, words) in fields.into_iter().chain(of_details).filter(|(_, words)| !words.is_empty()) {
            newcomer.keep(&capitalised(name), &words, false);
        }
        let (own, public) =
            (texts(text(&details["biography"]["value"]))?, texts(text(&details["biography"]["public"]))?);
        newcomer.set("notes", paragraphs([own.open, public.open]));
        let secret = paragraphs([own.secret, public.secret]);
        if !secret.is_empty() {
            newcomer.keep("Secret", &secret, true);
        }
        Ok(newcomer)
    }
}

/// What one level of a class gave: the die's most, its average, or what was rolled.
fn hit_die(class: &Value, level: i64, is_first_class: bool) -> i64 {
    let class = system(class);
    let die = class["hd"]["denomination"].as_str().unwrap_or(text(&class["hitDice"]));
    let sides = i64::from(die.trim_start_matches('d').parse::<u8>().unwrap_or(8));
    let by_id = class["advancement"].as_object().into_iter().flat_map(|all| all.values());
    let advancement =
        items(&class["advancement"]).iter().chain(by_id).find(|step| step["type"] == "HitPoints");
    let chosen = advancement.map_or(&Value::Null, |step| &step["value"][level.to_string()]);
    let is_the_most = chosen == "max" || chosen.is_null() && is_first_class && level == 1;
    whole(chosen).unwrap_or(if is_the_most { sides } else { sides / 2 + 1 })
}

/// A bite or a claw is no belonging.
fn is_natural(item: &Value) -> bool {
    system(item)["type"]["value"] == "natural" || system(item)["weaponType"] == "natural"
}

fn belonging(item: &Value, who: CreatureId, history: &History) -> Option<Item> {
    let figures = system(item);
    let quantity = whole(&figures["quantity"]).unwrap_or(1);
    if quantity < 1 || is_natural(item) {
        return None;
    }
    let weight = real(&figures["weight"]["value"]).or(real(&figures["weight"]));
    let price = real(&figures["price"]["value"])
        .map(|price| format!("{price} {}", text(&figures["price"]["denomination"])));
    // The players know an unidentified item by another name, and nothing of its worth.
    let is_known = figures["identified"] != false;
    let disguise = Some(text(&figures["unidentified"]["name"])).filter(|name| !name.is_empty());
    let name = plain(text(&item["name"]));
    Some(Item {
        who: Some(who),
        description: if is_known { String::new() } else { format!("%% Unidentified: {name} %%") },
        name: if is_known { name } else { plain(disguise.unwrap_or("Unidentified item")) },
        quantity,
        // The game's metric editions count a pound as half a kilogram.
        pounds: weight.map(|weight| if figures["weight"]["units"] == "kg" { weight * 2.0 } else { weight }),
        value: price.filter(|_| is_known).and_then(|price| history.campaign().coins().parse(&price).ok()),
        ..Item::default()
    })
}
