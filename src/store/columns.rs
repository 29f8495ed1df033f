//! How each of the program's types sits in one column.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};

use crate::calendar::{Day, LeapRule, Moment, Phases, Span};
use crate::campaign::facts::*;
use crate::campaign::map::RouteBy;
use crate::campaign::{EntryId, Id, PartyId};
use crate::games::Ruleset;
use crate::games::kinds::Action;
use crate::money::Money;
use crate::picture::Picture;
use crate::rules::abilities::Ability;
use crate::rules::downtime::Activity;
use crate::rules::healing::{Care, Place, Severity, Status, Tissue};
use crate::rules::own_sheet::Refill;
use crate::rules::travel::{Conveyance, Hex, Miles, Rest, Way, Weather};
use crate::words::Keyword;

macro_rules! column {
    ($([$($generic:ident)?] $kind:ty),+ as $stored:ty, $write:expr, $read:expr) => {$(
        impl<$($generic)?> ToSql for $kind {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                let write: fn(&Self) -> $stored = $write;
                Ok(write(self).into())
            }
        }

        impl<$($generic)?> FromSql for $kind {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                let read: fn($stored) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> = $read;
                read(FromSql::column_result(value)?).map_err(FromSqlError::Other)
            }
        }
    )+};
}

macro_rules! keyword_columns {
    ($($kind:ty),+) => {
        column!($([] $kind),+ as String, |keyword| keyword.key().to_owned(), |word| Ok(Self::from_word(&word)?));
    };
}

column!([] Moment, [] Day, [] Span, [] Money, [] EntryId, [] PartyId as i64, |value| value.0, |number| Ok(Self(number)));
column!([K] Id<K> as i64, |id| id.entry().0, |number| Ok(Self::new(EntryId(number))));
column!([] Miles as f64, |miles| (*miles).into(), |miles| Ok(miles.try_into()?));
column!([] LeapRule, [] Phases as String, ToString::to_string, |text| Ok(text.parse()?));
column!([] Picture as Vec<u8>, |picture| picture.0.to_vec(), |bytes| Ok(Self(bytes.into())));
column!([] Hex as String, ToString::to_string, |text| Ok(Hex::parse(&text).ok_or("no hex")??));
column!([] &'static AttackTable as String, |table| table.id.clone(), |id| Ok(attack_table(&id)?));
keyword_columns!(Coin, Difficulty, Undead);
keyword_columns!(Edge, Lack, Refill, RestKind);
keyword_columns!(Activity, Conveyance, MeetingOutcome, Watch);
keyword_columns!(Action, ArmourClass, Cover, CriticalKind, Declared, Grade, Hazard, Size, Tempo);
keyword_columns!(
    RouteBy,
    TableKind,
    CombatAbility,
    ItemKind,
    Repeat,
    StepOutcome,
    Sphere,
    Ability,
    Care,
    Rest,
    Role,
    Ruleset,
    Severity,
    Status,
    Place,
    Tissue,
    Way,
    Weather
);
