use serde_json::json;

use crate::support::Table;

/// Two mountains lie between the towns, and a road goes round them by the south.
const MAP: &str = "# A trial\r\n0101 light-green town \"West\"\r\n0201 grey MOUNTAINS\r\n0301 rock mountain wyvern\r\n0401 soil keep name=“East” note=\"x\"\r\n\
    0102 grass\n0202 dark-green\n0303 water\n0402 fir-forest\n0501 ocean\n0601 island \"Isle\"\n0101-0102-0202-0303-0402-0401 road \"King's\" 50%\n0001-0201 canyon\ninclude gnomeyland.txt";

fn on_the_map() -> Table {
    let mut table = Table::new();
    table.warns(&json!({"do": "import-map", "text": MAP}).to_string(), "canyon and wyvern");
    table.run(r#"{"do": "add-character", "name": "Scout"}"#);
    table
}

fn with_a_horse() -> Table {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Ann"}
        {"do": "add-character", "name": "Bo", "pounds": 200}
        {"do": "add-character", "name": "Star", "breed": "horse (riding)"}
        {"do": "travel", "label": "trip", "name": "Far", "who": ["Ann", "Star"], "seats": [{"who": "Ann", "rides": "Star"}], "legs": [{"miles": 384, "terrain": "open"}], "rest": "press-on"}"#,
    );
    table
}

#[test]
fn text_mappers_words_become_terrain_places_and_notes() {
    let hexes = json!({"0101": {"terrain": "open", "place": "West"}, "0201": {"terrain": "mountain"}, "0301": {"terrain": "mountain", "note": "wyvern"},
        "0401": {"place": "East"}, "0202": {"terrain": "forest"}, "0303": {"terrain": "water"}, "0402": {"terrain": "forest"}});
    let mut table = on_the_map();
    table.reopen();
    table.shows("map", "", json!({"hex_miles": 8, "hexes": hexes}));
    table.refuses(r#"{"do": "import-map", "text": "Dear Sir"}"#, "no Text Mapper map");
    table.refuses(r#"{"do": "import-map", "text": "900.001 hill"}"#, "500");
    table.refuses(r#"{"do": "import-map", "text": "0101 hill\r\n\r\n900.001 hill"}"#, "line 3");
}

#[test]
fn the_road_beats_the_short_cut_and_repainting_rewrites_no_journey() {
    let mut table = on_the_map();
    table.run(
        r#"{"do": "travel", "label": "trip", "name": "Over", "who": ["Scout"], "from": "west", "to": "0401"}
        {"do": "paint", "hexes": ["0303", "0402"]}
        {"do": "amend", "entry": "trip", "set": {"rest": "press-on"}}"#,
    );
    table.shows(
        "journey Over",
        "812-01-01 18:00",
        json!({"miles": 40, "hex": "0402", "log": [{"miles": 36}, {"miles": 4}]}),
    );
    table.run(r#"{"do": "amend", "entry": "trip", "set": {"route": "shortest"}}"#);
    table.shows("journey Over", "", json!({"miles": 24}));
}

#[test]
fn no_route_and_an_unknown_place_name_their_cause() {
    let mut table = on_the_map();
    for (to, cause) in [
        ("Isle", "no route from West to Isle"),
        ("Atlantis", "Atlantis"),
        ("0909", "0909"),
        ("West", "differ"),
    ] {
        table.refuses(
            &json!({"do": "travel", "name": "T", "who": ["Scout"], "from": "West", "to": to}).to_string(),
            cause,
        );
    }
    table.refuses(r#"{"do": "set-map-picture", "picture": "AAAA"}"#, "PNG or JPEG");
}

#[test]
fn a_horse_tires_and_its_rider_only_by_house_rule() {
    let mut table = with_a_horse();
    table.shows("journey Far", "", json!({"speed": 80, "days": 8}));
    table.shows("characters", "812-01-08 20:00", json!([{"fatigue": 0}, {}, {"fatigue": -1}]));
    table.run(r#"{"do": "set-rule", "key": "travel.riders-tire", "value": true}"#);
    table.shows("character Ann", "812-01-08 20:00", json!({"fatigue": -1}));
}

#[test]
fn loads_and_carts_set_the_pace() {
    let mut table = with_a_horse();
    // 160 + 200 + 30 for the saddle is over the horse's 300; in a cart of 400, it is not.
    for (set, speed) in [
        (json!({"who": ["Ann", "Bo", "Star"]}), 40),
        (json!({"seats": [{"who": "Ann", "rides": "Star"}, {"who": "Bo", "rides": "Star"}]}), 40),
        (
            json!({"vehicles": [{"kind": "cart", "cargo": 40}], "seats": [{"who": "Star", "pulls": 1}, {"who": "Ann", "passenger": 1}, {"who": "Bo", "passenger": 1}]}),
            80,
        ),
        (json!({"vehicles": [{"kind": "cart", "cargo": 41}]}), 40),
    ] {
        table.run(&json!({"do": "amend", "entry": "trip", "set": set}).to_string());
        table.shows("journey Far", "", json!({"speed": speed}));
    }
    table.warns(
        r#"{"do": "amend", "entry": "trip", "set": {"legs": [{"miles": 9, "terrain": "swamp"}]}}"#,
        "wheels over swamp",
    );
    table.refuses(
        r#"{"do": "amend", "entry": "trip", "set": {"vehicles": [{"kind": "cart", "cargo": 441}]}}"#,
        "401 lb less",
    );
}

#[test]
fn a_group_splits_turns_back_loses_a_day_and_halts() {
    let mut table = with_a_horse();
    table.run(
        r#"{"do": "travel", "name": "Home", "who": ["Star"], "continues": "Far", "turn_back": true, "at": "812-01-03"}
        {"do": "amend", "entry": "trip", "set": {"lost_days": ["812-01-04"]}}
        {"do": "halt", "journey": "Far", "at": "812-01-05 20:00"}"#,
    );
    table.shows("journey Far", "", json!({"arrives_on": null, "log": [{"miles": 48}, {"miles": 48}, {"miles": 24}, {"miles": 0}, {"miles": 24}]}));
    table.shows("journey Home", "", json!({"miles": 96, "arrives_on": "812-01-04"}));
    table.shows("warnings", "", json!([]));
}

#[test]
fn fresh_food_spoils_after_a_week_and_running_out_warns() {
    let mut table = with_a_horse();
    table.warns(
        r#"{"do": "amend", "entry": "trip", "set": {"supplies": {"fresh": 20, "fodder": 3}}}"#,
        "Food runs out on 8 Deepwinter",
    );
    table.warns(
        r#"{"do": "amend", "entry": "trip", "set": {"supplies": {"fresh": 20, "dried": 1, "fodder": 3}}}"#,
        "Fodder runs out on 4 Deepwinter",
    );
    table.shows("warnings", "", json!([{}]));
}

#[test]
fn weather_and_encounters_come_from_the_campaigns_tables_and_are_rolled_once() {
    let mut table = with_a_horse();
    table.run(
        r#"{"do": "add-table", "label": "sky", "kind": "weather", "applies_to": "winter", "rows": [{"weight": 1, "result": "snow"}]}
        {"do": "add-table", "kind": "encounters", "chance": 100, "rows": [{"weight": 0, "result": "Dragon"}, {"weight": 1, "result": "Wolves"}]}
        {"do": "amend", "entry": "trip", "set": {"roll_weather": true, "check_encounters": true}}
        {"do": "remove", "entry": "sky"}
        {"do": "amend", "entry": "trip", "set": {"name": "Cold"}}"#,
    );
    table.shows(
        "journey Cold",
        "",
        json!({"log": vec![json!({"miles": 32, "weather": "snow", "encounter": "Wolves"}); 12]}),
    );
}

#[test]
fn an_encounter_is_among_the_events_that_pass() {
    let mut table = with_a_horse();
    table.run(
        r#"{"do": "add-table", "kind": "encounters", "chance": 100, "rows": [{"weight": 1, "result": "Wolves"}]}
        {"do": "amend", "entry": "trip", "set": {"check_encounters": true}}"#,
    );
    let passed = table.run(r#"{"do": "advance", "by": "1d"}"#);
    assert!(passed["result"]["events"].to_string().contains("Wolves"), "{passed}");
}

#[test]
fn an_import_takes_the_place_of_the_old_map_until_it_is_undone() {
    let mut table = on_the_map();
    table.warns(r#"{"do": "import-map", "text": "0707 hills", "hex_miles": 6}"#, "takes the place");
    assert_eq!(table.show("map", "")["hexes"].as_object().unwrap().len(), 1);
    table.run(r#"{"do": "undo"}"#);
    table.shows("map", "", json!({"hex_miles": 8, "hexes": {"0101": {"place": "West"}}}));
}

#[test]
fn of_two_routes_equally_quick_the_shorter_is_taken() {
    let mut table = Table::new();
    // Three hexes of road at 90% take as long as two of open ground at 60%.
    table.run(
        r#"{"do": "paint", "hexes": ["0101", "0102", "0103", "0201", "0202"], "terrain": "open"}
        {"do": "draw", "hexes": ["0101", "0201", "0202", "0103"], "line": "road"}
        {"do": "add-character", "name": "Scout"}
        {"do": "travel", "name": "South", "who": ["Scout"], "from": "0101", "to": "0103"}"#,
    );
    table.shows("journey South", "", json!({"miles": 16}));
}

#[test]
fn one_mule_is_too_small_a_team_for_a_cart() {
    let mut table = with_a_horse();
    table.run(r#"{"do": "add-character", "name": "Moke", "breed": "mule"}"#);
    let set =
        json!({"who": ["Moke"], "vehicles": [{"kind": "cart"}], "seats": [{"who": "Moke", "pulls": 1}]});
    table.warns(&json!({"do": "amend", "entry": "trip", "set": set}).to_string(), "too small a team");
}

#[test]
fn a_change_of_course_keeps_the_miles_made_towards_the_next_hex() {
    let mut table = on_the_map();
    // The first day makes 36 of the road's 40 miles.
    table.run(
        r#"{"do": "travel", "name": "Over", "who": ["Scout"], "from": "West", "to": "East"}
        {"do": "travel", "name": "On", "who": ["Scout"], "continues": "Over", "to": "East", "at": "812-01-02"}"#,
    );
    table.shows("journey On", "", json!({"miles": 4}));
}

#[test]
fn snow_leaves_a_mountain_road_as_mountain_and_no_trail_crosses_water() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "import-map", "text": "0101 grass\n0102 mountain\n0103 mountain\n0104 lake\n0105 grass\n0101-0103 road\n0103-0105 trail"}
        {"do": "add-character", "name": "Scout"}
        {"do": "travel", "name": "Up", "who": ["Scout"], "from": "0101", "to": "0103", "weather": {"812-01-01": "snow"}}"#,
    );
    table.shows("journey Up", "", json!({"log": [{"miles": 12}, {"miles": 4}]}));
    table
        .refuses(r#"{"do": "travel", "name": "T", "who": ["Scout"], "from": "0103", "to": "0105"}"#, "water");
}
