//! Several parties in one world.

use egui::Key;
use serde_json::json;

use super::Window;

impl Window {
    fn musters(&mut self, name: &str, who: &[&str]) -> &mut Self {
        self.click("Parties").click("Roster board and expeditions");
        for each in who {
            self.click(each);
        }
        self.fill("Name of the expedition", name)
    }

    fn orders_a_sword_for(&mut self, client: &str) -> &mut Self {
        self.click("Workshop").click("New commission").fill("Name", &format!("{client}’s sword"));
        self.click("Maker: Smith").click(&format!("For: {client}")).click("Commission")
    }
}

#[test]
fn three_expeditions_regroup_share_an_artificer_and_leave_each_others_past_alone() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Ann"}
           {"do": "add-character", "name": "Bo"}
           {"do": "add-character", "name": "Cy"}
           {"do": "add-character", "name": "Smith", "role": "npc", "level": 12}"#,
    );
    window.musters("Red", &["Ann"]).click("New expedition").click("+ Week").orders_a_sword_for("Ann");
    for _ in 0..8 {
        window.click("+ Week");
    }
    window.table.reopen();
    let red = window.table.show("commission Ann’s sword", "");
    assert_eq!(red["status"], "ready");

    // Blue is still on the first day, a week before Red's order, and yet goes after it.
    window.musters("Blue", &["Bo", "Cy"]).click("New expedition").sees("1 Deepwinter 812");
    window.orders_a_sword_for("Bo").stored("commission Ann’s sword", json!({"ready_on": red["ready_on"]}));
    let blue = window.table.show("commission Bo’s sword", "");
    assert!(blue["ready_on"].as_str() > red["ready_on"].as_str(), "{blue}");

    let reds_date = window.table.show("parties", "")[1]["now"].clone();
    window.musters("Green", &["Ann", "Cy"]).sees("Cy waits").press(Key::Enter);
    window.stored("date", json!({"now": reds_date}));
    window.stored("characters", json!([{"party": "Green"}, {"party": "Blue"}, {"party": "Green"}, {}]));
}
