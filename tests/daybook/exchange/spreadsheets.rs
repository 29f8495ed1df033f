use serde_json::{Value, json};

use crate::support::Table;

const ROSTER: &str = "name,race,class,level,xp,con\nZoë,dwarf,warrior,5,1200,16\nÞórr,,,,,\n";

fn roster() -> Value {
    json!([
        {"name": "Zoë", "race": "dwarf", "class": "warrior", "level": 5, "xp": 1200, "abilities": {"con": 16, "str": 10}},
        {"name": "Þórr", "race": "human", "level": 1},
    ])
}

fn with_roster() -> Table {
    let mut table = Table::new();
    table.import("characters", ROSTER);
    table
}

#[test]
fn a_roster_is_one_undo_step() {
    let mut table = with_roster();
    table.shows("characters", "", roster());
    table.run(r#"{"do": "undo"}"#);
    table.shows("characters", "", json!([]));
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let tabs = ROSTER.replace(',', "\t");
    let mut table = Table::new();
    for (how, bytes) in [
        ("semicolons", ROSTER.replace(',', ";").replace("1200", "1.200").into_bytes()),
        ("Excel’s hint", format!("sep=;\n{}", ROSTER.replace(',', ";")).into_bytes()),
        ("a byte-order mark", format!("\u{feff}{}", ROSTER.replace('\n', "\r\n")).into_bytes()),
        ("UTF-16", format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("Windows text", ROSTER.chars().map(|letter| letter as u8).collect()),
        (
            "a title and empty rows",
            format!("Our party,,\n\n{}", ROSTER.replace('\n', "\n,,,\n")).into_bytes(),
        ),
        (
            "other words and order",
            "Constitution, Character Name ,Lvl,XP,CLASS,Race\n16.0,Zoë,5,\"1,200\",Warrior,DWARF\n-,Þórr"
                .into(),
        ),
        ("accents apart from their letters", ROSTER.replace('ë', "e\u{308}").into_bytes()),
        ("a ruled line and a total", format!("{ROSTER}---,---\nTotal,,,5,1200\n").into_bytes()),
        ("a workbook with a cover sheet", include_bytes!("roster.xlsx").into()),
    ] {
        println!("{how}");
        table.import("characters", bytes);
        table.shows("characters", "", roster());
        table.run(r#"{"do": "undo"}"#);
    }
}

#[test]
fn accents_that_had_to_be_guessed_are_shown() {
    let mut table = Table::new();
    // Zoë, as Excel on a Mac saves her.
    assert!(
        table.import("characters", b"name\nZo\x91")["warnings"].to_string().contains("If “Zo‘” is misspelt")
    );
    assert_eq!(table.import("characters", "name\nZoë")["warnings"], json!([]));
    table.refuses_import("map", b"0101 grass \"Zo\x91\"", "save it as UTF-8");
}

#[test]
fn a_fault_names_its_row_and_column_and_lets_nothing_in() {
    let mut table = Table::new();
    for (file, cause) in [
        ("name,level\nAda,1\n\nBo,high", "row 4, column B (level): \"high\" is not a whole number"),
        ("name,xp\nAda,1.200", "row 2, column B (xp): \"1.200\" may be 1200 or a fraction"),
        ("name,con\nAda,0", "row 2, column B (con): must be from 1 to 100"),
        ("name,level\n,2", "row 2, column A (name)"),
        ("name,xp\nAda,1,200", "row 2: it has 3 cells under 2 headings"),
        ("name,notes\nAda,\"brave\nBo,shy", "row 2, column B: a quotation mark is never closed"),
        ("who,level\nAda,1", "no column is headed \"name\""),
        ("name,level\n", "nothing below the headings"),
        ("", "empty"),
    ] {
        table.refuses_import("characters", file, cause);
    }
    table.refuses_import("characters", format!("name\n{}", "Ada\n".repeat(20_001)), "the limit is 20,000");
}

#[test]
fn a_column_can_be_matched_by_hand_and_one_that_is_not_known_is_kept() {
    let mut table = Table::new();
    let reply = table.import("characters --column Who=name", "Who,Player\nAda,Sam");
    assert_eq!(reply["warnings"], json!(["Columns that are kept as the characters’ own fields: B (Player)"]));
    table.shows("characters", "", json!([{"name": "Ada", "fields": {"Player": "Sam"}}]));
}

#[test]
fn a_column_of_money_fills_the_purse() {
    let mut table = Table::with(&["--rules", "5e"]);
    table.import("characters", "Name,Gold,sp\nAda,12,3\nBo,,");
    // In copper: a gold piece is 100, and a silver one 10.
    table.shows("character Ada", "", json!({"purse_mites": 1230}));
    table.shows("character Bo", "", json!({"purse_mites": 0}));
    let reply = table.import("characters", "Name;Gold;Passive Perception\nCy;1 200;13,0");
    assert_eq!(reply["warnings"], json!([]));
    table.shows("character Cy", "", json!({"purse_mites": 120_000, "passive_perception": 13}));
}

#[test]
fn rows_with_one_title_and_date_are_one_session() {
    let mut table = with_roster();
    for log in [
        "title,played,character,xp\nMill,2024-03-05,Zoë,100\nMill,2024-03-05,Þórr,50\nFord,2024-03-19,Zoë,30\n",
        "Session;Date;Character;XP\nFord;19.03.2024;zoë;30\nMill;05.03.2024;ZOË;100\n;;Þórr;50\n",
        "title,played,character,xp\nMill,3/5/2024,\"Zoë, Þórr\",50\nFord,3/19/2024,Zoë,30\nMill,3/5/2024,Zoë,50\n",
    ] {
        assert_eq!(table.import("sessions", log)["result"], json!({"sessions": 2}));
        let mill = json!({"title": "Mill", "played": "2024-03-05", "xp": {"Zoë": 100, "Þórr": 50}});
        table.shows("sessions", "", json!([mill, {"title": "Ford", "played": "2024-03-19"}]));
        table.shows("character Zoë", "", json!({"xp": 1330}));
        table.run(r#"{"do": "undo"}"#);
    }
}

#[test]
fn a_name_is_the_same_with_its_apostrophe_curled() {
    let mut table = Table::new();
    table.import("characters", "name\nO'Dell\nO’Dell");
    table.shows("characters", "", json!([{"name": "O'Dell"}, {"name": "O’Dell 2"}]));
    table.run(r#"{"do": "undo"}"#);
    table.import("characters", "name,xp\nO'Dell,0\n\"Bo, the Bold\",0");
    table.import("sessions", "title,character,xp\nMill,O’Dell,30\nMill,\"Bo, the Bold\",20");
    table.shows("sessions", "", json!([{"xp": {"O'Dell": 30, "Bo, the Bold": 20}}]));
}

#[test]
fn a_log_is_never_guessed_at() {
    let (mut table, log) = (with_roster(), "title,played,character,xp\nMill,3/5/2024,Zoë,100\n");
    table.refuses_import("sessions", log, "may be 3 May or 5 March");
    table.refuses_import("sessions", "title,character,xp\nMill,Zed,1", "row 2, column B (character)");
    table.import("sessions --dates day-first", log);
    table.shows("sessions", "", json!([{"played": "2024-05-03"}]));
    assert!(table.import("sessions --dates day-first", log)["warnings"].to_string().contains("counts twice"));
}

#[test]
fn the_house_systems_attributes_go_in_and_out() {
    let mut table = Table::with(&["--rules", "house"]);
    table.import("characters", "name,race,class,Strength,dx,Fitness\nBo,hobbit,thief,7,17,9\n");
    let sheet =
        json!([{"name": "Bo", "class": "thief", "abilities": {"st": 7, "dx": 17, "ft": 9, "ht": 10}}]);
    table.shows("characters", "", sheet.clone());
    let exported = table.export(&["characters"], "roster.csv");
    table.run(r#"{"do": "undo"}"#);
    table.import("characters", exported);
    table.shows("characters", "", sheet);
}
