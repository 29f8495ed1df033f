//! Mana through the day, and what stands in the way of a spell.

use std::borrow::Cow;

use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Casting, Fact, Kind, ManaTransfer};
use crate::campaign::history::{Concern, CreatureAt, History, Warning};
use crate::campaign::{CreatureId, Entry, EntryId, Order};
use crate::games::darkest::magic::Description;
use crate::games::darkest::rules::characters::{Save, Skill};
use crate::games::darkest::rules::combat::{WILLING_TARGET, penetrate, penetration_odds};
use crate::games::darkest::rules::enchanting::ItemKind;
use crate::games::darkest::rules::equipment::Stuff;
use crate::games::darkest::rules::spells::{Spell, Sphere, mana_received};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{Keyword, same_name};

impl CreatureAt<'_> {
    pub(crate) fn max_mana(&self) -> Explained<i64> {
        let (own, (enhancer, times)) =
            (self.build().max_mana(self.rules()), self.enhancer(ItemKind::MoreMana));
        let more = own.value * (times - 1).max(0);
        own.plus(enhancer, more)
    }

    /// What is left of the day's mana.
    pub(crate) fn mana(&self) -> Explained<i64> {
        self.mana_before((self.at, EntryId::LAST))
    }

    pub(crate) fn last_sunrise(&self) -> Moment {
        let sunrise = self.rules().day.sunrise;
        (self.at - sunrise).day().at(sunrise)
    }

    fn mana_before(&self, order: Order) -> Explained<i64> {
        let (campaign, sunrise, full) =
            (&self.history.campaign(), self.last_sunrise(), self.max_mana().value);
        let mut working = self
            .rules()
            .working(Source::Chapter(4), &["characters.mana"])
            .step("At sunrise", Figure::Number(full));
        if let Some((job, mana)) = self.crafting_mana() {
            working = working.modifier(format!("Work on {}", campaign.name(job)), -mana.min(full));
        }
        let mut free_spells = 0..self.free_spells();
        for entry in
            campaign.about_between(self.id, sunrise, order.0).take_while(|entry| entry.order() < order)
        {
            working = match &entry.fact {
                Fact::Casting(casting)
                    if casting.who == self.id
                        && casting.item.is_none()
                        && let Some(spell) = campaign.spell(&casting.spell) =>
                {
                    let is_free = spell.mana() == 0 || free_spells.next().is_some();
                    working.step(spell.name.clone(), Figure::Signed(if is_free { 0 } else { -spell.mana() }))
                }
                Fact::ManaTransfer(sent) if sent.from == self.id => {
                    working.modifier(format!("Sent to {}", campaign.name(sent.to)), -sent.mana)
                }
                Fact::ManaTransfer(sent) => working.modifier(
                    format!("From {}", campaign.name(sent.from)),
                    self.history.mana_received(sent, entry.at).map_or(0, |received| received.value),
                ),
                _ => working,
            };
        }
        working.summed("Left", Figure::Number)
    }

    /// Its save as a casting found it, before that casting's own bonuses.
    fn save_against(&self, save: Save, casting: &Casting) -> Explained<i64> {
        let campaign = self.history.campaign();
        let own = campaign
            .about_between(casting.who, self.at, self.at)
            .find(|entry| Casting::within(&entry.fact) == Some(casting));
        self.save_before(save, own.map_or(EntryId::LAST, |entry| entry.id))
    }

    /// Those of its level and below, by path.
    pub(crate) fn known_spells(&self) -> Vec<Cow<'static, Spell>> {
        let build = self.build();
        let mut known: Vec<_> = self
            .history
            .campaign()
            .spells()
            .filter(|spell| spell.level <= build.level && build.knows(spell) || self.has_as_a_monster(spell))
            .collect();
        known.sort_by(|a, b| (&a.path, a.level).cmp(&(&b.path, b.level)));
        known
    }

    pub(crate) fn has_as_a_monster(&self, spell: &Spell) -> bool {
        self.fact
            .fights_as(self.rules())
            .is_some_and(|monster| monster.spells.split(';').any(|name| same_name(name, &spell.name)))
    }

    /// Why the book would not let it cast a spell, mana aside. A caster whose paths were never
    /// entered is taken to know it.
    pub(crate) fn bars_to(&self, spell: &Spell) -> Vec<String> {
        let (build, outfit, name) = (self.build(), self.outfit(), self.name());
        // Without entered skills, it is taken to know whatever its class could learn.
        let knows = if build.bought.is_empty() { build.is_open_to(spell) } else { build.knows(spell) };

        let unknown = (!knows).then(|| format!("{name} has not learnt {}", spell.name));
        let too_high = (spell.level > build.level)
            .then(|| format!("{} is level {}, above {name}’s {}", spell.name, spell.level, build.level));
        let hindrance = spell
            .spheres
            .iter()
            .find_map(|sphere| sphere.hindrance(&outfit))
            .map(|worn| format!("{name} cannot cast {} in {worn}", spell.name));
        [unknown, too_high, hindrance.or_else(|| self.overload(spell))].into_iter().flatten().collect()
    }

    fn overload(&self, spell: &Spell) -> Option<String> {
        Stuff::ALL.iter().find_map(|&stuff| {
            let limit = spell.spheres.iter().filter_map(|sphere| sphere.load_limit(stuff)).min()?;
            let of_it = self.at_hand(|holding| holding.ware().is_some_and(|ware| ware.stuff == Some(stuff)));
            let pounds = (of_it.map(|holding| holding.pounds()).sum::<f64>() * 10.0).round() / 10.0;
            (pounds > limit as f64).then(|| {
                format!("{} carries {pounds} lb of {stuff}, and {} allows {limit}", self.name(), spell.name)
            })
        })
    }
}

/// A spell against its target's save.
pub(crate) struct Penetration {
    pub(crate) bonus: Explained<i64>,
    pub(crate) dc: Explained<i64>,
    pub(crate) chance: f64,
    /// Once it is rolled: by how much it takes hold, if it does.
    pub(crate) result: Option<Explained<Option<i64>>>,
}

impl History {
    /// A spell of two spheres goes against the average of their saves, rounded up.
    pub(crate) fn penetration(&self, casting: &Casting, at: Moment) -> Option<Penetration> {
        self.penetration_of(casting, casting.target, at)
    }

    /// Without a target, an applied casting is rolled against 0.
    pub(crate) fn penetration_of(
        &self,
        casting: &Casting,
        target: Option<CreatureId>,
        at: Moment,
    ) -> Option<Penetration> {
        let (caster, spell) = (self.creature_at(casting.who, at)?, self.campaign().spell(&casting.spell)?);
        let description =
            if casting.apply { Description::of(&spell, self.campaign()) } else { Description::default() };
        let bonus = match caster.fact.fights_as(caster.rules()) {
            Some(monster) => Working::new(Source::Chapter(4))
                .step("Level", Figure::Signed(monster.level))
                .summed("Total", Figure::Signed),
            None => caster.skill(&Skill::named("Spell Penetration").ok()?),
        };
        let bonus = bonus.plus(spell.name.clone(), description.bonus_to_penetrate());
        let dc = match target.filter(|_| description.allows_a_save()) {
            Some(target) => {
                // A spell must not count towards the save that it had to beat.
                let target = self.creature_at(target, at)?;
                let save = |sphere: &Sphere| target.save_against(sphere.save(), casting);
                let (first, second) = (save(spell.spheres.first()?), save(spell.spheres.last()?));
                let to_the_average = (second.value - first.value + 1).div_euclid(2);
                first
                    .plus("Averaged with its other sphere’s", to_the_average)
                    .plus("Willing", if casting.willing { WILLING_TARGET } else { 0 })
            }
            None if casting.apply => Working::new(Source::Chapter(4))
                .step("Nobody resists", Figure::Number(0))
                .summed("DC", Figure::Number),
            None => return None,
        };
        let result = casting.roll.map(|roll| penetrate(roll, bonus.value, dc.value));
        Some(Penetration { chance: penetration_odds(bonus.value, dc.value), result, bonus, dc })
    }
    pub(crate) fn mana_received(&self, sent: &ManaTransfer, at: Moment) -> Option<Explained<i64>> {
        let transfer = Skill::named("Mana Transfer").ok()?;
        let skill = |who| self.creature_at(who, at).map(|sender| sender.skill(&transfer).value);
        Some(mana_received(sent.mana, skill(sent.from)?, skill(sent.to)?))
    }

    pub(crate) fn review_magic(&self, entry: &Entry) -> Vec<Warning> {
        let (who, cost, spell) = match &entry.fact {
            Fact::Casting(casting)
                if casting.item.is_none()
                    && let Some(spell) = self.campaign().spell(&casting.spell) =>
            {
                (casting.who, spell.mana(), Some(spell))
            }
            Fact::ManaTransfer(sent) => (sent.from, sent.mana, None),
            _ => return Vec::new(),
        };
        let Some(caster) = self
            .creature_at(who, entry.at)
            .filter(|caster| !spell.as_ref().is_some_and(|spell| caster.has_as_a_monster(spell)))
        else {
            return Vec::new();
        };
        let left = caster.mana_before(entry.order()).value;
        let was_paid_for = || caster.mana_before((entry.at, EntryId(entry.id.0 + 1))).value < left;
        let short = (cost > left.max(0) && was_paid_for())
            .then(|| format!("{} has {} of the {cost} mana needed", caster.name(), left.max(0)));
        let until = caster.last_sunrise() + Span::DAY;
        let faults = spell.iter().flat_map(|spell| caster.bars_to(spell)).chain(short);
        faults.map(|fault| Warning::new(entry.id, Concern::Flagged(fault), until)).collect()
    }
}
