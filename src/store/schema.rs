//! Holds a file to `schema.sql`: lays it out, finds where it differs, and brings an older one to it.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use rusqlite::Connection;

use super::errors::altered;
use crate::refusal::Result;

const SCHEMA: &str = include_str!("../../schema.sql");

/// A table, index, view or trigger.
struct Object {
    kind: String,
    name: String,
    /// The table that it is, or belongs to.
    table: String,
    sql: String,
}

/// The objects of `schema.sql`. Reading its text is much quicker than having SQLite run it.
static OURS: LazyLock<Vec<Object>> = LazyLock::new(|| {
    let object = |statement: &str| {
        let words: Vec<_> = statement.split([' ', '(']).map(|word| word.trim_matches('"')).collect();
        let (kind, name, table) = match words[..] {
            [_, "TABLE", name, ..] => ("table", name, name),
            [_, "INDEX", name, "ON", table, ..] | [_, "UNIQUE", "INDEX", name, "ON", table, ..] => {
                ("index", name, table)
            }
            _ => panic!("schema.sql makes only tables and indexes: {statement}"),
        };
        Object { kind: kind.into(), name: name.into(), table: table.into(), sql: statement.into() }
    };
    without_layout(SCHEMA).split_terminator(';').map(str::trim).map(object).collect()
});

/// SQL on one line and without its comments.
fn without_layout(sql: &str) -> String {
    let code = sql.lines().map(|line| line.split_once("--").map_or(line, |(code, _)| code));
    code.flat_map(str::split_whitespace).join(" ")
}

/// By name, in lower case as SQLite compares them.
fn objects_in(db: &Connection) -> Result<HashMap<String, Object>> {
    let mut statement = db
        .prepare("SELECT type, lower(name), lower(tbl_name), sql FROM sqlite_schema WHERE sql IS NOT NULL")?;
    let mut objects = HashMap::new();
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let object = Object { kind: row.get(0)?, name: row.get(1)?, table: row.get(2)?, sql: row.get(3)? };
        // Triggers have names of their own, so one could hide a table here.
        if object.kind != "trigger" {
            objects.insert(object.name.clone(), object);
        } else if our_tables().any(|ours| ours.name == object.table) {
            return Err(altered(format!(
                "the trigger {} was added to the table {}",
                object.name, object.table
            )));
        }
    }
    Ok(objects)
}

fn our_tables() -> impl Iterator<Item = &'static Object> {
    OURS.iter().filter(|object| object.kind == "table")
}

pub(super) fn lay_out(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(SCHEMA)?)
}

/// Refuses a file whose tables are not today's. Tables, views and indexes beside them do no harm.
pub(super) fn verify(db: &Connection) -> Result<()> {
    let found = objects_in(db)?;
    for Object { name, sql, .. } in our_tables() {
        match found.get(name) {
            Some(table) if without_layout(&table.sql) == *sql => {}
            Some(table) if table.kind == "table" => {
                return Err(altered(format!("the columns of the table {name} were changed")));
            }
            Some(other) => return Err(not_a_table(other)),
            None => return Err(altered(format!("the table {name} is missing"))),
        }
    }
    Ok(())
}

fn not_a_table(object: &Object) -> crate::refusal::Refusal {
    altered(format!("the {} {} stands where a table of that name belongs", object.kind, object.name))
}

/// Gives an older file today's tables and indexes. A table keeps the columns that both formats
/// have, and a new column takes its default. Foreign keys must be off.
pub(super) fn conform(db: &Connection) -> Result<()> {
    let before = objects_in(db)?;
    for table in our_tables() {
        match before.get(&table.name) {
            None => db.execute_batch(&table.sql)?,
            Some(old) if old.kind != "table" => return Err(not_a_table(old)),
            Some(old) if without_layout(&old.sql) == table.sql => {}
            Some(_) => rebuild(db, table)?,
        }
    }
    // A rebuilt table has lost its indexes, the user's own among them.
    let left = objects_in(db)?;
    let users_own = before.values().filter(|old| OURS.iter().all(|ours| ours.name != old.name));
    for index in OURS.iter().chain(users_own).filter(|object| object.kind == "index") {
        if !left.contains_key(&index.name) {
            db.execute_batch(&index.sql)?;
        }
    }
    Ok(())
}

fn rebuild(db: &Connection, Object { name, sql, .. }: &Object) -> Result<()> {
    db.execute_batch(&format!(
        r#"CREATE TABLE "being upgraded" AS SELECT * FROM "{name}"; DROP TABLE "{name}"; {sql}"#
    ))?;
    let shared: String = db.query_row(
        r#"SELECT group_concat('"' || name || '"')
           FROM pragma_table_info(?) JOIN pragma_table_info('being upgraded') USING (name)"#,
        [name],
        |row| row.get(0),
    )?;
    let copy = format!(r#"INSERT INTO "{name}" ({shared}) SELECT {shared} FROM "being upgraded""#);
    db.execute(&copy, []).map_err(|error| match error.sqlite_error_code() {
        Some(rusqlite::ErrorCode::ConstraintViolation) => {
            altered(format!("the table {name} was changed ({error})"))
        }
        _ => error.into(),
    })?;
    Ok(db.execute_batch(r#"DROP TABLE "being upgraded""#)?)
}

/// Statements that delete the rows of one entry, given its id: that of its kind, and those of its lists.
pub(super) fn deletions_of_an_entry(db: &Connection) -> Result<Vec<String>> {
    let mut statement = db.prepare(
        r#"WITH owned AS (
               SELECT t.name, k."from" AS key, k."table" AS owner
               FROM sqlite_schema AS t, pragma_foreign_key_list(t.name) AS k
               WHERE t.type = 'table' AND k.on_delete = 'CASCADE')
           SELECT name, key FROM owned
           WHERE owner = 'entry' OR owner IN (SELECT name FROM owned WHERE owner = 'entry')"#,
    )?;
    let mut deletions = Vec::new();
    for row in statement.query_map([], |row| Ok((row.get::<_, String>(0)?, row.get::<_, String>(1)?)))? {
        let (table, key) = row?;
        if our_tables().any(|ours| ours.name == table) {
            deletions.push(format!(r#"DELETE FROM "{table}" WHERE "{key}" = ?"#));
        }
    }
    Ok(deletions)
}
