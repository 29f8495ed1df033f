//! What a creature of the house system fights with, and the figures that follow.

use super::HouseSheet;
use crate::campaign::Id;
use crate::campaign::facts::Item;
use crate::campaign::history::CreatureAt;
use crate::games::house::goods::extras_of;
use crate::games::house::rules::{Attack, Outfit, Situation, Stance, Weapon};
use crate::refusal::Result;
use crate::rules::Explained;

pub(crate) struct Kit<'a> {
    sheet: HouseSheet<'a>,
    /// Those in hand first.
    pub(crate) weapons: Vec<(&'a Item, &'static Weapon)>,
    worn: Vec<&'a Item>,
}

impl<'a> CreatureAt<'a> {
    pub(crate) fn kit(&self) -> Option<Kit<'a>> {
        let mut holdings = self.belongings();
        holdings.sort_by_key(|holding| !holding.worn);
        let items = holdings.iter().filter_map(|holding| {
            Some((holding.worn, self.history.campaign().get::<Item>(Id::new(holding.id)).ok()?))
        });
        let weapons =
            items.clone().filter_map(|(_, item)| Some((item, Weapon::called(item.base.as_deref()?).ok()?)));
        let worn = items.filter(|(is_worn, _)| *is_worn).map(|(_, item)| item).collect();
        Some(Kit { sheet: self.house()?, weapons: weapons.collect(), worn })
    }
}

impl<'a> Kit<'a> {
    fn outfit(&self, weapon: Option<(&'a Item, &'static Weapon)>) -> Outfit<'a> {
        let armour = &self.sheet.game.armour;
        let worn = |is_listed: &dyn Fn(&str) -> bool| {
            self.worn.iter().copied().find(|item| item.base.as_deref().is_some_and(is_listed))
        };
        let suit = worn(&|name| armour.suits.find("base", name).is_ok());
        Outfit {
            weapon: weapon.map(|(_, weapon)| weapon),
            weapon_metal: weapon.and_then(|(item, _)| item.metal.as_deref()),
            extras: &[],
            armour: suit.and_then(|suit| suit.base.as_deref()),
            armour_metal: suit.and_then(|suit| suit.metal.as_deref()),
            shield: worn(&|name| armour.shields.find("base", name).is_ok())
                .and_then(|shield| shield.base.as_deref()),
            is_short: self.sheet.creature.short,
        }
    }

    pub(crate) fn attack(&self, weapon: (&'a Item, &'static Weapon), stance: Stance<'_>) -> Result<Attack> {
        let outfit = Outfit { extras: &extras_of(weapon.0), ..self.outfit(Some(weapon)) };
        self.sheet.game.attack(&self.sheet.attributes(), outfit, stance)
    }

    /// `attacked` holds the attacker's situations.
    pub(crate) fn armour_class(&self, stance: Stance<'_>, attacked: &[Situation]) -> Result<Explained<i64>> {
        let weapon = self.weapons.first().copied();
        let extras = weapon.map(|(item, _)| extras_of(item)).unwrap_or_default();
        let outfit = Outfit { extras: &extras, ..self.outfit(weapon) };
        self.sheet.game.armour_class(&self.sheet.attributes(), outfit, stance, attacked)
    }

    pub(crate) fn initiative(&self, stance: Stance<'_>) -> Explained<i64> {
        let sheet = &self.sheet;
        sheet.game.initiative(sheet.class, sheet.level, &sheet.attributes(), stance)
    }
}
