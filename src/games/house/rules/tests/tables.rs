use super::*;

/// Each table's title, its number of rows, and its first row, an inner one and its last.
#[rustfmt::skip]
const EXPECTED: [(&str, usize, [&str; 3]); 26] = [
    ("Races", 9, [
        "Human|3d6|3d6|3d6|3d6|3d6|3d6|3d6|Yes",
        "Hobbit|3d4+1|3d6|3d6|3d6|2d6+6|best 3 of 4d6|3d4|No",
        "High troll|best 3 of 4d6, +3|3d6|3d6|2d6+1|2d6+2|best 3 of 4d6, +2|2d6+1|No",
    ]),
    ("Strength", 16, ["3|−2|−3", "16–17|+1|+2", "25|+6|+10"]),
    ("Crossbow rates", 8, [
        "3–4|Too weak|Too weak|Too weak",
        "15|3 shots in 2 rounds|1 shot in 2 rounds|1 shot in 3 rounds",
        "19|2 shots a round|3 shots in 2 rounds|1 shot a round",
    ]),
    ("Dexterity", 14, ["3|−4|−4|−4|−1|−14%", "20–21|+6|+6|+6|+2|+21%", "25|+9|+9|+9|+3|+31%"]),
    ("Intelligence", 16, ["3|None|−10%", "7–8|−0.5|−2%", "25|+5|+21%"]),
    ("Wisdom", 18, ["3|—", "18|1 of level 4, 1 of level 2", "25|1 of level 7"]),
    ("Training", 28, [
        "Strength|1sp|30 days|15 days|6",
        "Gambling|1qb|7 days|1 day 18 hours|12",
        "Voice|3sp|30 days|7 days 12 hours|8",
    ]),
    ("Instructors", 8, ["×1|1–15|+5%|+1", "×2|31–50|+10%|+1", "×3|46–75|+10%|+2"]),
    ("Attack modes", 5, [
        "Full attack|+4|+5%|−6|+2|",
        "Partial defence|−3|−5%|+2|−1|",
        "Full defence|—|0%|+4|−2|No attacks",
    ]),
    ("Situations", 11, [
        "By surprise|+4|+20%|0|0|Target: armour alone, no action, all damage to hit points",
        "From the side|+2|0%|0|0|",
        "Switching weapon and shield|0|0%|0|−5|",
    ]),
    ("Weapons", 50, [
        "Atlatl|Spear-thrower|2d3|0|+5%|0|1cb|Half the Strength bonus",
        "Footman's flail|Melee|1d10|0|+5%|+1|2sp|",
        "Whip|Melee|1d6|0|+5%|0|1cp|",
    ]),
    ("Ammunition and strings", 12, ["Arrow|6tb", "Heavy crossbow string|3qb", "40 sling stones|1qb"]),
    ("Extras", 11, [
        "Balanced weapon|+1|0|0%|×2–3|",
        "Steel bolts|+1|+1|0%|4cp|",
        "Mithril-headed arrows|+2|+1|+5%|4sp|Each",
    ]),
    ("Metals", 3, ["Bronze|−1|0|0%|−1|×2|4sp", "Steel|+1|0|0%|+1|×2–5|4sp", "Mithril|+2|+1|+5%|+2|×40–100|5gp"]),
    ("Armour", 10, ["Plate|9", "Scale|5", "Cloth|0"]),
    ("Helmets", 2, ["Great helmet|−1", "Small helmet|−1", "Small helmet|−1"]),
    ("Shields", 6, ["Buckler|+1|1|Yes", "Medium wooden shield|+2|2|No", "Large shield|+2|3|No"]),
    ("Levels", 13, ["1|0–1,250|1,250", "11|225,001–325,000|100,000", "13 and up|from 475,001|150,000"]),
    ("Classes", 9, [
        "Fighter|110%|+1 at each level from 2 to 10",
        "Monk|100%|+1 at even and +2 at odd levels from 2 to 10",
        "Other|80%|—",
    ]),
    ("Chance to cast", 11, [
        "Not a mage|70%|65%|50%|35%|20%|5%|—",
        "5|99%|96%|95%|90%|75%|60%|25%",
        "10|99%|99%|99%|99%|96%|85%|55%",
    ]),
    ("Experience for spells", 10, ["1|25|50|100|150|250|350|625", "6|7|12|25|28|58|94|193", "10|5|5|5|5|8|22|115"]),
    ("Turning undead", 9, [
        "Skeleton|−5|−3|−1|+1|+3|+5|+7|+9|No",
        "Wraith|—|−13|−11|−9|−7|−5|−3|−1|Yes",
        "Vampire|—|—|—|—|−13|−11|−9|−7|Yes",
    ]),
    ("Endurance states", 4, ["under 25%|Winded", "under 75%|Very tired", "75% or more|Exhausted"]),
    ("Hit point states", 4, ["under 25%|Injured", "under 50%|Wounded", "75% or more|Disabled"]),
    ("Skill labels", 6, ["under 5%|Incompetent", "under 60%|Good", "85% or more|Expert"]),
    ("Coins", 6, ["Gold piece|gp", "Copper bit|cb", "Tin bit|tb"]),
];

#[test]
fn the_first_an_inner_and_the_last_row_of_every_table() {
    for (table, (title, length, [first, inner, last])) in game().tables().into_iter().zip_eq(EXPECTED) {
        assert!(table.rows.iter().all(|row| row.len() == table.columns.len()), "{title}");
        let rows = table.rows.iter().map(|row| row.join("|")).collect_vec();
        assert_eq!((table.title, rows.len()), (title, length));
        assert_eq!([&rows[0], &rows[length - 1]], [first, last]);
        assert!(rows.iter().any(|row| row == inner), "{inner} is not among {rows:#?}");
    }
}

#[test]
fn every_keyword_has_its_row() {
    use super::super::{arms, fighting, turning};

    assert_eq!(fighting::MODES.iter().map(|row| row.cause).sorted().collect_vec(), Mode::ALL);
    assert_eq!(fighting::SITUATIONS.iter().map(|row| row.cause).collect_vec(), Situation::ALL);
    assert_eq!(arms::EXTRAS.iter().map(|row| row.extra).collect_vec(), Extra::ALL);
    assert_eq!(turning::FACTORS.iter().map(|row| row.0).collect_vec(), Undead::ALL);
}
