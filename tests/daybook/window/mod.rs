//! The real widgets, driven by their accessible names.

mod characters;
mod combat;
mod exchange;
mod first_evening;
mod house;
mod infirmary;
mod long_lists;
mod main_jobs;
mod one_click;
mod open_table;
mod overland;
mod road;
mod rules;
mod safety;
mod shell;
mod snapshots;
mod walk;
mod workshop;

use dungeon_daybook::App;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use serde_json::Value;

use crate::support::Table;

pub struct Window {
    harness: Harness<'static, App>,
    table: Table,
}

impl Window {
    fn at_welcome(table: Table) -> Self {
        let folder = table.folder.path().join("campaigns");
        let harness = Harness::builder()
            .with_size([1440.0, 1100.0])
            .with_max_steps(30)
            .build_eframe(|creation| App::new(creation, folder));
        Self { harness, table }
    }

    fn on(table: Table) -> Self {
        let mut window = Self::at_welcome(table);
        window.harness.state_mut().open(&window.table.file);
        window.harness.run();
        window
    }

    /// An empty campaign after some commands.
    fn after(script: &str) -> Self {
        let mut table = Table::new();
        table.run(script);
        Self::on(table)
    }

    /// The last drawn of the controls with this name, as dialogs are drawn over the screen.
    #[track_caller]
    fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control =
            |node: &Node<'_>| !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun);
        let found = self.harness.query_all_by_label(name).rfind(is_control);
        found.unwrap_or_else(|| panic!("no control is called {name:?} among {:#?}", self.texts()))
    }

    #[track_caller]
    fn click(&mut self, name: &str) -> &mut Self {
        self.control(name).click_accesskit();
        self.harness.run();
        self
    }

    /// Replaces a field's text.
    #[track_caller]
    fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        self.control(name).focus();
        self.harness.run();
        self.chord(Key::A).write(text)
    }

    /// Types wherever the keyboard is.
    fn write(&mut self, text: &str) -> &mut Self {
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.harness.run();
        self
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.harness.key_press(key);
        self.harness.run();
        self
    }

    fn chord(&mut self, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.harness.run();
        self
    }

    /// Takes the first match in a searchable list.
    #[track_caller]
    fn pick(&mut self, name: &str, query: &str) -> &mut Self {
        self.click(name).write(query).press(Key::Enter)
    }

    fn texts(&self) -> Vec<String> {
        let nodes = self.harness.query_all(By::new().predicate(|node| node.role() != Role::TextRun));
        nodes.flat_map(|node| [node.accesskit_node().label(), node.value()]).flatten().collect()
    }

    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Self {
        assert!(
            self.texts().iter().any(|text| text.contains(words)),
            "{words:?} is not among {:#?}",
            self.texts()
        );
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, words: &str) -> &mut Self {
        assert!(!self.texts().iter().any(|text| text.contains(words)), "{words:?} is in the window");
        self
    }

    /// Checks what has reached the file.
    #[track_caller]
    fn stored(&mut self, what: &str, expected: Value) -> &mut Self {
        self.table.reopen();
        self.table.shows(what, "", expected);
        self
    }
}
