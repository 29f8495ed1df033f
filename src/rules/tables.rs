//! Reading the book's tables from the CSV files embedded in the program.

use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};

/// A table under `assets/`, read when it is first needed.
macro_rules! table {
    ($visibility:vis $name:ident: $row:ty = $path:literal) => {
        $visibility static $name: std::sync::LazyLock<Vec<$row>> =
            std::sync::LazyLock::new(|| $crate::rules::tables::rows(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path))));
    };
}
pub(crate) use table;

pub(crate) fn rows<T: DeserializeOwned>(csv: &str) -> Vec<T> {
    let rows: Result<_, _> = csv::Reader::from_reader(csv.as_bytes()).deserialize().collect();
    rows.expect("the embedded tables are tested")
}

/// A cell of items separated by `;`.
pub(crate) fn list<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    let cell = String::deserialize(deserializer)?;
    cell.split(';')
        .filter(|item| !item.is_empty())
        .map(|item| T::deserialize(item.into_deserializer()))
        .collect()
}

/// A cell of 0 or 1.
pub(crate) fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    Option::<u8>::deserialize(deserializer).map(|flag| flag == Some(1))
}

/// The row for `number` in a list that starts at 1; past its end, the last row.
pub(crate) fn row_for(rows: &[i32], number: i64) -> i64 {
    let index = usize::try_from(number - 1).ok();
    index.and_then(|index| rows.get(index).or(rows.last())).map_or(0, |&figure| figure.into())
}
