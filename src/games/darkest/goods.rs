//! The price lists, and what a creature has from them.

use std::any::Any;

use super::Darkest;
use super::rules::equipment::{Outfit, Ware, ware};
use crate::campaign::CreatureId;
use crate::campaign::facts::Item;
use crate::campaign::history::{CreatureAt, Holding};
use crate::games::{Goods, Listed};
use crate::money::Money;
use crate::rules::Rules;
use crate::rules::tables::table;
use crate::rules::travel::pace::Carrier;

table!(CARRIERS: Carrier = "darkest/animals-vehicles.csv");

impl Goods for Darkest {
    /// An artisan's wage is for a week of six working days.
    fn day_wage(&self, rules: &Rules) -> Option<Money> {
        Some(Money(rules.darkest().crafting.wages(1, 1).0 / 6))
    }

    fn lodgings(&self, _: &Rules) -> Vec<(String, Money)> {
        let rooms = [
            ("Shared room", "Room (shared), plus stew"),
            ("Own room", "Room (individual), plus meal"),
            ("Luxury", "Room (luxury), plus fine meal"),
        ];
        rooms.into_iter().filter_map(|(name, listed)| Some((name.to_owned(), ware(listed)?.price))).collect()
    }

    fn listed_name(&self, name: &str, _: &Rules) -> Option<String> {
        ware(name).map(|ware| ware.name.to_owned())
    }

    fn listed(&self, name: &str) -> Option<&'static dyn Listed> {
        Some(ware(name)?)
    }

    fn carriers(&self) -> &'static [Carrier] {
        &CARRIERS
    }
}

impl Holding {
    pub(super) fn ware(self) -> Option<&'static Ware> {
        let listed: &dyn Any = self.listed?;
        listed.downcast_ref()
    }
}

impl Outfit {
    pub(super) fn of(worn: &[Holding]) -> Self {
        worn.iter().filter_map(|holding| holding.ware()?.armour).collect()
    }
}

impl CreatureAt<'_> {
    pub(super) fn outfit(&self) -> Outfit {
        Outfit::of(&self.worn())
    }
}

impl Item {
    /// One from the book's lists at the book's price; armour is put on.
    pub(super) fn bought(who: CreatureId, name: &str) -> Self {
        let (paid, worn) =
            ware(name).map_or((Money::ZERO, false), |ware| (ware.price, ware.armour.is_some()));
        Self {
            who: Some(who),
            name: name.to_owned(),
            base: Some(name.to_owned()),
            quantity: 1,
            worn,
            paid,
            ..Self::default()
        }
    }
}
