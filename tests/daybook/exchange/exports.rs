use std::fs;

use serde_json::{Value, json};

use super::failed;
use crate::support::{Table, program};

const LISTS: [&str; 11] = [
    "characters",
    "sessions",
    "commissions",
    "journeys",
    "injuries",
    "belongings",
    "ledger",
    "places",
    "notes",
    "agenda",
    "entries",
];

#[test]
fn the_whole_campaign_imports_to_an_equal_one() {
    let mut table = Table::with(&["--sample"]);
    table.run(
        r#"{"do": "cure", "who": "Brann", "with": "Nightosa", "label": "herb"}
           {"do": "note", "title": "Zoë’s “debt”", "text": "a\nb", "secret": true}
           {"do": "set-rule", "key": "month-days", "value": 28}
           {"do": "add-party", "name": "Scouts", "at": "812-05-01"}"#,
    );
    table.import("calendar", super::fantasy_calendar().to_string());
    let exported = table.export(&["campaign"], "all.json");
    let copy = Table::with(&["--from", &table.path_of("all.json")]);
    assert_eq!(copy.everything(), table.everything());
    assert_eq!(copy.show("map", ""), table.show("map", ""));
    assert_eq!(copy.export(&["campaign"], "all.json"), exported);
}

#[test]
fn a_campaign_that_was_spoilt_by_hand_leaves_no_file() {
    let mut table = Table::new();
    table.run(
        "{\"do\": \"add-character\", \"name\": \"Hale\"}\n{\"do\": \"damage\", \"who\": \"Hale\", \"hp\": 3}",
    );
    let sound: Value = serde_json::from_str(&table.export(&["campaign"], "all.json")).unwrap();
    for (place, value, cause) in [
        ("/entries/1/entry/fact/damage/who", json!(9), "entry 9, which is missing"),
        ("/entries/1/entry/id", json!(1), "used twice"),
        ("/campaign/party", json!(7), "no party 7"),
        ("/hexes", json!({"0101": {"terrain": "cheese"}}), "no terrain \"cheese\""),
        ("/version", json!(99), "newer"),
        ("/version", json!("1"), "version: found string \"1\", expected a whole number"),
        ("/campaign/name", json!(" "), "the campaign’s name: cannot be empty"),
        ("/parties/0/party/name", json!(""), "a party’s name: cannot be empty"),
        ("/parties", json!([sound["parties"][0], sound["parties"][0]]), "two parties numbered 1"),
        ("/entries/0/entry/label", json!("a\nb"), "label: must be one line"),
        ("/entries/0/entry/fact/add-character/level", json!(-1), "cannot hold this"),
        ("/map/picture_width", json!(0), "1 to 2,000"),
        ("/map_picture", json!("AAAA"), "no sound PNG or JPEG"),
    ] {
        let (mut spoilt, copy) = (sound.clone(), table.folder.path().join("copy.daybook"));
        *spoilt.pointer_mut(place).unwrap() = value;
        failed(
            program("new", &copy, &["--from", &table.beside("spoilt.json", spoilt.to_string())], b""),
            cause,
        );
        assert!(!copy.exists());
    }
}

#[test]
fn no_players_version_holds_what_is_for_the_gm() {
    const SECRETS: [&str; 6] = ["Traitor", "Ambush", "Curse", "ferryman", "rabies", "GM only"];
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Hale"}
           {"do": "add-character", "name": "Traitor", "role": "npc", "secret": true}
           {"do": "pay", "from": "Traitor", "to": "Hale", "amount": "1S"}
           {"do": "note", "title": "Ambush", "at": "812-01-09", "secret": true}
           {"do": "injure", "who": "Hale", "name": "Curse", "severity": "serious", "penalty": -3, "secret": true}
           {"do": "injure", "who": "Hale", "name": "Bite", "severity": "serious"}
           {"do": "expose", "who": "Hale", "to": "rabies", "rolls": [19]}
           {"do": "expose", "who": "Hale", "to": "blood poisoning", "rolls": [19]}
           {"do": "travel", "name": "North", "who": ["Hale", "Traitor"], "legs": [{"miles": 30, "terrain": "open"}]}
           {"do": "log-session", "title": "Mill", "gm_notes": "The ferryman knew", "xp": {"Hale": 5, "Traitor": 5}}"#,
    );
    let pages = [&["character", "Hale"][..], &["journey", "North"], &["recap", "Mill"], &["chronicle"]];
    let everything = |options: &[&str]| {
        let pages = pages.iter().map(|page| table.export(&[page, options].concat(), "page.md"));
        let lists = LISTS.iter().map(|list| table.export(&[&[*list], options].concat(), "list.csv"));
        let whole =
            ["calendar", "campaign"].map(|kind| table.export(&[&[kind], options].concat(), "all.json"));
        pages.chain(lists).chain(whole).collect::<String>()
    };
    let (gms, players) = (everything(&[]), everything(&["--players"]));
    for secret in SECRETS {
        assert!(gms.contains(secret) && !players.contains(secret), "{secret} in {players}");
    }
    assert!(players.contains("| Blood poisoning | Mild | Succumbing | −2 |"), "{players}");
    // No figure gives the curse away: the penalty is the blood poisoning's alone.
    assert!(players.contains("Bite") && players.contains("Penalty: −2"), "{players}");
    failed(table.try_export(&["character", "Traitor", "--players"], "page.md"), "for the GM only");
    Table::with(&["--from", &table.path_of("all.json")]).shows("characters", "", json!([{"name": "Hale"}]));
}

#[test]
fn text_that_begins_like_a_formula_stays_text_and_imports_as_it_was() {
    let mut table = Table::new();
    for name in ["=1+1", "+Ada", "-Bo", "@Cy", "'=Di"] {
        table.run(&json!({"do": "add-character", "name": name, "notes": "=A1, \"so\"\nthere"}).to_string());
    }
    table.run(r#"{"do": "damage", "who": "+Ada", "hp": 14}"#);
    let list = table.export(&["characters"], "list.csv");
    for row in [
        r#""'=1+1","#,
        r#""'+Ada","#,
        r#""'-Bo","#,
        r#""'@Cy","#,
        r#""''=Di","#,
        ",\"'=A1, \"\"so\"\"\nthere\",",
        ",-4,",
    ] {
        assert!(list.contains(row), "{row:?} is not in {list}");
    }
    let mut copy = Table::new();
    copy.import("characters", &list);
    copy.run(r#"{"do": "damage", "who": "+Ada", "hp": 14}"#);
    assert_eq!(copy.export(&["characters"], "list.csv"), list);
}

#[test]
fn the_roster_and_the_log_import_into_another_campaign() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Zoë", "race": "dwarf", "class": "warrior", "level": 3, "abilities": {"con": 16}}
           {"do": "add-character", "name": "Thistle", "breed": "Mule"}"#,
    );
    let mut copy = Table::new();
    copy.import("characters", table.export(&["characters"], "list.csv"));
    table.run(r#"{"do": "log-session", "title": "Mill", "played": "2024-03-05", "notes": "Wet", "xp": {"Zoë": 40}}"#);
    copy.import("sessions", table.export(&["sessions"], "list.csv"));
    for kind in ["characters", "sessions"] {
        assert_eq!(copy.show(kind, ""), table.show(kind, ""));
    }
}

#[test]
fn names_and_notes_are_no_markup_in_markdown() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "*Star* | <b>"}
           {"do": "note", "title": "Fair", "text": "**Loud** <script>x</script>"}"#,
    );
    assert!(table.export(&["characters"], "list.md").contains(r"| \*Star\* \| \<b\> | player |"));
    let chronicle = table.export(&["chronicle"], "all.md");
    assert!(chronicle.contains("## Deepwinter 812\n\n- **1 Deepwinter, 08:00.** Fair"), "{chronicle}");
    assert!(chronicle.contains("**Loud** &lt;script>"), "{chronicle}");
}

#[test]
fn each_page_is_a_pdf_and_only_letters_that_cannot_print_warn() {
    let mut table = Table::with(&["--sample"]);
    table.run("{\"do\": \"add-character\", \"name\": \"Þórr & Zoë\"}\n{\"do\": \"add-character\", \"name\": \"\u{10fffd}\"}");
    for page in [
        ["character", "Þórr & Zoë"],
        ["journey", "To Greyford"],
        ["commission", "Brann's axe"],
        ["recap", "The mill"],
    ] {
        let output = table.try_export(&page, "page.PDF");
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
        assert!(fs::read(table.path_of("page.PDF")).unwrap().starts_with(b"%PDF-"));
    }
    assert!(
        String::from_utf8_lossy(&table.try_export(&["character", "\u{10fffd}"], "page.pdf").stderr)
            .contains("boxes: \u{10fffd}")
    );
}

#[test]
fn an_export_that_cannot_be_made_says_why_and_harms_nothing() {
    let table = Table::new();
    failed(table.try_export(&["characters"], "list.doc"), "must end in .csv or .md");
    failed(table.try_export(&["character"], "page.pdf"), "needs a name");
    failed(table.try_export(&["characters"], "nowhere/list.csv"), "nowhere");
    let campaign = fs::read(&table.file).unwrap();
    let copy = table.beside("copy.json", &campaign);
    failed(table.try_export(&["campaign"], "copy.json"), "choose another name");
    assert_eq!(fs::read(copy).unwrap(), campaign);
}

#[test]
fn text_is_quoted_against_every_separator() {
    let mut table = Table::new();
    table.run(r#"{"do": "add-character", "name": "Ann;=6*7;x", "notes": "\t=1+1"}"#);
    let list = table.export(&["characters"], "list.csv");
    assert!(list.contains("\n\"Ann;=6*7;x\",\"player\",") && list.contains(",\"'\t=1+1\","), "{list}");
}

#[test]
fn people_read_a_dates_name_and_spreadsheets_its_position() {
    let mut table = Table::new();
    table.run(r#"{"do": "note", "title": "Fair"}"#);
    assert!(table.export(&["notes"], "list.md").contains("| 1 Deepwinter 812, 08:00 | Fair |"));
    assert!(table.export(&["notes"], "list.csv").contains(r#""812-01-01 08:00","Fair""#));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let table = Table::new();
    let path = table.beside("list.csv", "old");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    assert!(table.export(&["notes"], "list.csv").contains("title"));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}
