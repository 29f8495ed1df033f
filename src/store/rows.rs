//! Maps structs to rows. A struct's fields are the columns of the same names, and each of its
//! lists is a table of its own. The compiler checks that no field is left out.

use std::collections::BTreeMap;

use rusqlite::types::FromSql;
use rusqlite::{Connection, Result, Row, ToSql, params_from_iter};

/// A struct with a table of its own, keyed by `id`.
pub(super) trait Stored: Sized {
    const TABLE: &str;

    fn insert(&self, db: &Connection, id: i64) -> Result<()>;

    fn load_all(db: &Connection) -> Result<ById<Self>>;

    /// Replaces or deletes a row, its lists included.
    fn put(db: &Connection, id: i64, value: Option<&Self>) -> Result<()> {
        db.prepare_cached(&format!("DELETE FROM {} WHERE id = ?", Self::TABLE))?.execute([id])?;
        value.map_or(Ok(()), |value| value.insert(db, id))
    }
}

/// The rows of a table, in order of their ids.
pub(super) struct ById<T>(pub(super) Vec<(i64, T)>);

impl<T> Default for ById<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ById<T> {
    pub(super) fn get_mut(&mut self, id: i64) -> Option<&mut T> {
        let place = self.0.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(&mut self.0[place].1)
    }

    pub(super) fn take(self, id: i64) -> Option<T> {
        self.0.into_iter().find(|(other, _)| *other == id).map(|(_, row)| row)
    }
}

/// What fills some columns of a row in a list's table.
pub(super) trait Element: Sized {
    fn values(&self) -> Vec<&dyn ToSql>;

    fn read(row: &mut Cursor<'_>) -> Result<Self>;
}

/// A field that is stored as the rows of another table.
pub(super) trait List: Default {
    type Element: Element;

    fn rows(&self) -> Vec<Vec<&dyn ToSql>>;

    fn add(&mut self, item: Self::Element);
}

/// Reads a row from left to right.
pub(super) struct Cursor<'a> {
    row: &'a Row<'a>,
    column: usize,
}

impl Cursor<'_> {
    pub(super) fn take<T: FromSql>(&mut self) -> Result<T> {
        self.column += 1;
        self.row.get(self.column - 1)
    }
}

impl<T: ToSql + FromSql> Element for T {
    fn values(&self) -> Vec<&dyn ToSql> {
        vec![self]
    }

    fn read(row: &mut Cursor<'_>) -> Result<Self> {
        row.take()
    }
}

pub(super) struct Pair<K, V>(pub(super) K, pub(super) V);

impl<K: Element, V: Element> Element for Pair<K, V> {
    fn values(&self) -> Vec<&dyn ToSql> {
        [self.0.values(), self.1.values()].concat()
    }

    fn read(row: &mut Cursor<'_>) -> Result<Self> {
        Ok(Self(K::read(row)?, V::read(row)?))
    }
}

impl<T: Element> List for Vec<T> {
    type Element = T;

    fn rows(&self) -> Vec<Vec<&dyn ToSql>> {
        self.iter().map(Element::values).collect()
    }

    fn add(&mut self, item: T) {
        self.push(item);
    }
}

/// A part that may be absent is a list of at most one.
impl<T: Element> List for Option<T> {
    type Element = T;

    fn rows(&self) -> Vec<Vec<&dyn ToSql>> {
        self.iter().map(Element::values).collect()
    }

    fn add(&mut self, item: T) {
        *self = Some(item);
    }
}

impl<K: Element + Ord, V: Element> List for BTreeMap<K, V> {
    type Element = Pair<K, V>;

    fn rows(&self) -> Vec<Vec<&dyn ToSql>> {
        self.iter().map(|(key, value)| [key.values(), value.values()].concat()).collect()
    }

    fn add(&mut self, Pair(key, value): Self::Element) {
        self.insert(key, value);
    }
}

fn quoted(columns: &[&str]) -> String {
    format!("\"{}\"", columns.join("\", \""))
}

pub(super) fn insert_row(
    db: &Connection,
    table: &str,
    columns: &[&str],
    values: &[&dyn ToSql],
) -> Result<()> {
    let sql =
        format!("INSERT INTO {table} ({}) VALUES ({})", quoted(columns), vec!["?"; columns.len()].join(", "));
    db.prepare_cached(&sql)?.execute(params_from_iter(values)).map(|_| ())
}

/// Visits a table's rows in the order of its key.
pub(super) fn each_row(
    db: &Connection,
    table: &str,
    columns: &[&str],
    order: &str,
    visit: &mut dyn FnMut(&mut Cursor<'_>) -> Result<()>,
) -> Result<()> {
    let mut statement = db.prepare(&format!("SELECT {} FROM {table} ORDER BY {order}", quoted(columns)))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        visit(&mut Cursor { row, column: 0 })?;
    }
    Ok(())
}

/// The table of a list: its rows begin with a column named for the owner's table, and `position`.
pub(super) struct ListTable {
    pub(super) name: &'static str,
    pub(super) owner: &'static str,
    pub(super) columns: &'static [&'static str],
}

impl ListTable {
    pub(super) fn insert(&self, db: &Connection, owner: i64, list: &impl List) -> Result<()> {
        let columns = [&[self.owner, "position"], self.columns].concat();
        (0_i64..).zip(list.rows()).try_for_each(|(position, values)| {
            insert_row(db, self.name, &columns, &[&[&owner as &dyn ToSql, &position], &values[..]].concat())
        })
    }

    pub(super) fn load<T, L: List>(
        &self,
        db: &Connection,
        owners: &mut ById<T>,
        list: fn(&mut T) -> &mut L,
    ) -> Result<()> {
        each_row(db, self.name, &[&[self.owner], self.columns].concat(), "1, position", &mut |row| {
            if let Some(owner) = owners.get_mut(row.take()?) {
                list(owner).add(Element::read(row)?);
            }
            Ok(())
        })
    }
}

/// `Struct in table { columns } list in its_table (its columns) …`
macro_rules! stored {
    ($kind:ident in $table:ident { $($field:ident),* } $($list:ident in $list_table:ident ($($column:ident),+))*) => {
        impl Stored for $kind {
            const TABLE: &str = stringify!($table);

            fn insert(&self, db: &Connection, id: i64) -> Result<()> {
                insert_row(db, Self::TABLE, &["id", $(stringify!($field)),*], &[&id, $(&self.$field),*])?;
                $(stored!(@list $list_table $($column)+).insert(db, id, &self.$list)?;)*
                Ok(())
            }

            fn load_all(db: &Connection) -> Result<ById<Self>> {
                let mut all = ById::default();
                each_row(db, Self::TABLE, &["id", $(stringify!($field)),*], "id", &mut |row| {
                    all.0.push((row.take()?, Self { $($field: row.take()?,)* $($list: Default::default(),)* }));
                    Ok(())
                })?;
                $(stored!(@list $list_table $($column)+).load(db, &mut all, |owner| &mut owner.$list)?;)*
                Ok(all)
            }
        }
    };
    (@list $table:ident $($column:ident)+) => {
        ListTable { name: stringify!($table), owner: Self::TABLE, columns: &[$(stringify!($column)),+] }
    };
}
pub(super) use stored;

/// A struct that is a row of a list's table; the fields go in the order of its columns.
macro_rules! item {
    ($kind:ident { $($field:ident),+ }) => {
        impl Element for $kind {
            fn values(&self) -> Vec<&dyn ToSql> {
                vec![$(&self.$field),+]
            }

            fn read(row: &mut Cursor<'_>) -> Result<Self> {
                Ok(Self { $($field: row.take()?),+ })
            }
        }
    };
}
pub(super) use item;
