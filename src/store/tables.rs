//! Which table of `schema.sql` holds what.

use rusqlite::{Connection, Result, ToSql};

use super::rows::{ById, Cursor, Element, List, ListTable, Pair, Stored, each_row, insert_row, item, stored};
use crate::calendar::{CalendarSpec, Era, LeapDay, Month, Moon, Season};
use crate::campaign::facts::*;
use crate::campaign::map::MapLayout;
use crate::campaign::{CreatureId, Header, Party};
use crate::rules::abilities::{Ability, Scores};
use crate::rules::healing::Anatomy;
use crate::rules::own_sheet::{ByName, Counter};
use crate::rules::travel::pace::Vehicle;
use crate::rules::travel::{Leg, Supplies};

/// A wrapper of a map of figures is stored as the map is.
macro_rules! map_list {
    ($wrapper:ty, $key:ty) => {
        impl List for $wrapper {
            type Element = Pair<$key, i64>;

            fn rows(&self) -> Vec<Vec<&dyn ToSql>> {
                self.0.rows()
            }

            fn add(&mut self, item: Self::Element) {
                self.0.add(item);
            }
        }
    };
}

stored! { Header in campaign { name, ruleset, seed, next_entry, party } }
stored! { Party in party { name, now, label, secret } }

stored! {
    CalendarSpec in calendar { name, epoch, year_zero, first_weekday }
    weekdays in weekday (name)
    months in month (name, days, festival, only_in, starts_on, number_offset)
    leap_days in leap_day (name, month, years, festival_after, unnumbered)
    eras in era (name, year, month, day, restarts)
    seasons in season (name, month, day)
    moons in moon (name, cycle, shift, phases)
}
item! { Month { name, days, festival, only_in, starts_on, number_offset } }
item! { LeapDay { name, month, years, festival_after, unnumbered } }
item! { Era { name, year, month, day, restarts } }
item! { Season { name, month, day } }
item! { Moon { name, cycle, shift, phases } }

// Characters
stored! {
    Creature in creature { name, role, race, class, level, xp, max_hp, speed, sphere, notes, party, monster, encounter, made_by, breed, pounds, laden, stranger, removed, max_ep, short,
        ac, initiative, arrives, ally }
    fields in own_field (name, text)
    counters in own_counter (name, max, resets)
    attributes in attribute_score (attribute, score)
    skills in skill_score (skill, percent)
    abilities in ability_score (ability, score)
}

map_list!(Scores, Ability);
map_list!(Coins, Coin);

item! { Counter { max, resets } }

impl<T: Element + Default> List for ByName<T> {
    type Element = Pair<String, T>;

    fn rows(&self) -> Vec<Vec<&dyn ToSql>> {
        self.0.iter().map(|(name, value)| [name.values(), value.values()].concat()).collect()
    }

    fn add(&mut self, Pair(name, value): Self::Element) {
        self.0.push((name, value));
    }
}

impl List for RollsByCreature {
    type Element = Pair<CreatureId, i64>;

    fn rows(&self) -> Vec<Vec<&dyn ToSql>> {
        self.0
            .iter()
            .flat_map(|(who, rolls)| rolls.iter().map(move |roll| vec![who as &dyn ToSql, roll]))
            .collect()
    }

    fn add(&mut self, Pair(who, roll): Self::Element) {
        self.0.entry(who).or_default().push(roll);
    }
}

stored! { Retirement in retirement { who } }
stored! { Spending in spending { who, counter, amount } }
stored! { Resting in resting { kind } who in rester (who) hit_dice in rest_hit_die (who, roll) }
stored! { BrokenSleep in broken_sleep {} who in sleeper (who) }
stored! { TurnEnd in turn_end { who } }
stored! { XpAward in xp_award { name, xp_each } who in xp_earner (who) }
stored! {
    AttackRoll in attack_roll { attacker, target, with, edge, bonus, total, ac, critical, damage, dealt }
    rolls in attack_die (roll)
}
stored! { DeathSave in death_save { who, roll, hours } }
stored! { Stabilising in stabilising { who, hours } }
stored! { TemporaryHitPoints in temporary_hit_points { who, hp } }
stored! { Exhaustion in exhaustion { who, levels } }
stored! {
    Privation in privation { lacks, days }
    who in deprived (who)
    saves in privation_save (who, total)
    app_saves in privation_die (who, roll)
}

stored! { Training in training { who, subject, fee, full_time, instructor, improve, gain } }
stored! {
    Turning in turning { who, undead, count, roll }
    others in other_undead (undead, count)
}
stored! { Exertion in exertion { who, ep } }
stored! { PartyChange in party_change { who, party } }
stored! { Portrait in portrait { who, picture } }
stored! { Check in skill_check { who, skill, dc, modifier, roll, apply } }

// Magic
stored! { Casting in casting { who, spell, target, willing, roll, apply, path, feet, summons, item } targets in casting_target (who) }
stored! { ManaTransfer in mana_transfer { from, to, mana } }
stored! { OwnSpell in own_spell { name, path, level, range, duration, free, snap, text, effects, targets } }

// Belongings
stored! {
    Item in item { who, party, place, value, pounds, description, name, base, quantity, worn, paid, recipe, effect, metal }
    coins in item_coin (coin, count)
    extras in item_extra (extra)
}
stored! { ItemChange in item_change { who, party, place, item, worn, gone, sold_for, to, to_party, to_place } }

// Healing
stored! { Damage in damage { who, hp } }
stored! { Heal in heal { who, hp } }
stored! {
    Injury in injury { who, name, severity, penalty, place, bleeding, heals_in, dies_in }
    parts in injury_part (name)
    anatomy in injury_anatomy (tissue, organ, place, decayed, lost)
    statuses in injury_status (status)
}
item! { Anatomy { tissue, organ, place, decayed, lost } }
stored! { StatusChange in status_change { who, status, amount, lasts, note, after, during } bonuses in status_bonus (to, amount, when) }
item! { Bonus { to, amount, when } }
stored! { StatusEnd in status_end { who, status, word, source } }
stored! {
    Exposure in exposure { who, to, penetration }
    rolls in exposure_roll (roll)
    app_rolls in exposure_app_roll (roll)
    effects in exposure_effect (roll)
}
stored! { Cure in cure { who, with, by, dose, injury, part, roll, level, lasts, decay, exposure } }
stored! { Revival in revival { who } }
stored! { CareChange in care_change { who, care, injury } }
stored! { Mend in mend { who, injury, part } }

// Combat
stored! {
    Encounter in encounter { name, notes }
    who in encounter_member (who)
    monsters in encounter_monster (monster, count)
    foes in encounter_foe (name, count, hp, initiative, ac, notes, arrives, monster, class, level)
}
item! { Band { monster, count } }
item! { Foe { name, count, hp, initiative, ac, notes, arrives, monster, class, level } }
stored! {
    Round in round { encounter }
    initiative in initiative (who, roll)
}
stored! { Declaration in declaration { who, action, declared, shift, tempo, spell } }
stored! {
    Strike in attack {
        target, attacker, with, table, roll, bonus, dodge, ac, size, feet, cover, off_hand, mounted, sneak, attacker_unseen,
        target_unseen, target_running, centred, minutes_out, kills, damage, grade, no_critical
    }
    critical_types in critical_type (kind)
    critical_rolls in critical_roll (roll)
    footing in footing (table, size, spell, bonus, fatigue, dodge, shield, ac, helm, greaves, attacker_tempo, target_tempo)
}
item! { AttackSnapshot { table, size, spell, bonus, fatigue, dodge, shield, ac, helm, greaves, attacker_tempo, target_tempo } }
stored! {
    Mishap in hazard {
        who, hazard, feet, jump_check, softness, bonus, aimed, deep_breath, table, size, damage, roll, gasping,
        unconscious
    }
    critical_rolls in hazard_critical_roll (roll)
}
stored! { FightEnd in fight_end { encounter, apply } }

// Crafting
stored! {
    Commission in commission { name, maker, client, paid_by, recipe, implant_level, base, effect, assistant, recharges, price, deposit, trade_in,
        item, rarity, consumable, scroll, days, not_before, collected }
    design in commission_design (kind, material, power, ability, spell_level, sphere, recharge)
    spells in commission_spell (name)
}
stored! {
    OwnRecipe in own_recipe { name }
    design in recipe_design (kind, material, power, ability, spell_level, sphere, recharge)
}
item! { Design { kind, material, power, ability, spell_level, sphere, recharge } }
stored! { Reordering in reordering { commission, before } }
stored! {
    Project in project { name, activity, days, cost, payer, interruptible, wage, complications, risk, notes }
    who in project_worker (who)
    check in project_check (name, bonus, dc)
}
item! { ProjectCheck { name, bonus, dc } }
stored! { ProjectResult in project_result { project, roll, complication, notes, who, gained, lost, item, reveals } }
stored! { Stay in stay { party, until } }
stored! { LivingCosts in living_costs { daily } who in lodger (who) }
stored! { ItemUse in item_use { who, item, target, inscribe } }
stored! { Pause in pause { commission } }
stored! { Resumption in resumption { commission } }

// Travel
stored! {
    Journey in journey {
        name, daily_miles, rest, pace, hours, from, to, route, vessel, vessel_miles, continues, turn_back, same_way, fork,
        shares_stores, paid, payer, paying_party, roll_weather, check_encounters, check_nights, game_tables
    }
    who in traveller (who)
    via in waypoint (hex)
    saves in march_save (who, total)
    app_saves in march_die (who, roll)
    legs in leg (miles, terrain, way, hex, by, daily_miles)
    seats in seat (who, rides, pulls, passenger)
    vehicles in vehicle (kind, cargo)
    supplies in supplies (fresh, dried, fodder)
    weather in journey_weather (day, weather)
    encounter_rolls in encounter_roll (day, roll)
    night_rolls in night_roll (day, roll)
    lost_days in lost_day (day)
    astray_days in astray_day (day)
    notes in journey_note (day, text)
}
item! { Leg { miles, terrain, way, hex, by, daily_miles } }
item! { Seat { who, rides, pulls, passenger } }
item! { Vehicle { kind, cargo } }
item! { Supplies { fresh, dried, fodder } }
stored! { Halt in halt { journey, hex } who in left_behind (who) }
stored! { Provisioning in provisioning { journey, fresh, dried, fodder, foraged, paid, payer, paying_party } }
stored! { Meeting in meeting { journey, day, watch, what, outcome, notes } }
stored! { RollTable in roll_table { name, kind, applies_to, chance } rows in roll_table_row (weight, result) }
item! { TableRow { weight, result } }
stored! { MapLayout in map { hex_miles, picture_x, picture_y, picture_width, paint } }

// Experience
stored! {
    Session in session { title, played, since, notes, gm_notes, recap, party, xp_each, wealth, milestone }
    present in attendance (who)
    xp in award (who, xp)
}
stored! {
    LevelUp in level_up { who, starting_level, path_roll, endurance }
    raise in ability_raise (ability)
    skills in skill_purchase (skill, ranks)
    hit_dice in hit_die (roll)
}
stored! {
    CombatAward in combat_award { name, xp }
    who in award_sharer (who)
    spells in spell_tried (who, spell, difficulty, failed)
}
item! { SpellTried { who, spell, difficulty, failed } }
item! { Purchase { skill, ranks } }

// Money
stored! {
    Payment in payment { amount, from, to, from_party, to_party, note, every, until }
    coins in payment_coin (coin, count)
}
stored! { ShareOut in share_out { party, amount } who in sharer (who) }

// Notes
stored! { Note in note { title, text, repeats, stops, known, page, outcome, days, moon } }
stored! { Jotting in jotting { text, party } }
stored! { TableRoll in table_roll { table, roll, text } }

// The world
stored! {
    Page in page { title, kind, text, gm_text, status, hex, known, folder, home, faction, attitude, source, imported }
    aliases in page_alias (alias)
    tags in page_tag (tag)
}
stored! { PageStatus in page_status { page, status } }
stored! { MapReveal in map_reveal { hide, party } hexes in map_reveal_hex (hex) }
stored! { Reveal in reveal { page, party } }
stored! { PagePicture in page_picture { page, name, picture } }

// House rules
stored! { HouseRule in house_rule { key, value, dated } }
