//! Pages, their links and their dates.

use serde_json::json;

use crate::support::Table;

fn mill() -> Table {
    let mut table = Table::new();
    table.run(r#"{"do": "add-page", "title": "The Mill", "kind": "place", "aliases": ["Old mill"], "label": "mill"}
        {"do": "add-page", "title": "Flour", "kind": "quest", "status": "open", "text": "Go to [[The Mill|the mill]].", "gm_text": "[[old mill]], [[Nowhere]]"}"#);
    table
}

#[test]
fn renaming_a_page_rewrites_its_links_in_one_step() {
    let mut table = mill();
    table.run(r#"{"do": "amend", "entry": "mill", "set": {"title": "The Ruin"}}"#);
    table.shows("page Flour", "", json!({"text": "Go to [[The Ruin|the mill]].", "links": ["The Ruin"]}));
    table.run(r#"{"do": "undo"}"#);
    table.shows("page The Mill", "", json!({"backlinks": ["Flour"]}));
}

#[test]
fn status_and_knowledge_are_dated() {
    let mut table = mill();
    table.run(
        r#"{"do": "set-page-status", "page": "Flour", "status": "done", "at": "812-01-09"}
        {"do": "reveal", "page": "Flour", "at": "812-01-03"}"#,
    );
    for (at, status, known) in
        [("812-01-02", "open", false), ("812-01-05", "open", true), ("812-01-10", "done", true)]
    {
        table.shows("page Flour", at, json!({"status": status, "known": known}));
    }
}

#[test]
fn tables_that_name_each_other_in_a_circle_are_refused() {
    mill().refuses(
        r#"{"do": "add-table", "name": "A", "rows": [{"weight": 1, "result": "[[B]]"}]}
        {"do": "add-table", "name": "B", "rows": [{"weight": 1, "result": "[[A]]"}]}
        {"do": "roll-table", "table": "A"}"#,
        "circle",
    );
}
