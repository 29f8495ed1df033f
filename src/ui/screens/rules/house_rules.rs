//! Every figure that the campaign may change, by subject, and the changes that it has made.

use crate::calendar::Moment;
use crate::campaign::facts::HouseRule;
use crate::campaign::{EntryId, Id};
use crate::exchange::ImportKind;
use crate::rules::Rules;
use crate::rules::settings::{self, Collection, Section};
use crate::ui::dialogs::Dialog;
use crate::ui::forms::house_rules::{addition_to, change_of};
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::mentions;

#[derive(Default)]
pub(super) struct HouseRules {
    part: Part,
    contents: Memo<Moment, Vec<Chapter>>,
}

#[derive(Clone, Copy, Default, PartialEq, Hash, Debug)]
enum Part {
    #[default]
    Changes,
    Figures(Section),
}

struct Chapter {
    part: Part,
    title: &'static str,
    detail: String,
    lines: Vec<Line>,
}

enum Line {
    Heading(&'static Collection),
    /// `mark` says how it differs from the book. A race or the like has no one `value`.
    Figure {
        key: String,
        label: String,
        value: Option<String>,
        mark: Option<String>,
    },
    Entry {
        id: EntryId,
        text: String,
        holds: String,
    },
    Remark(&'static str),
}

impl HouseRules {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, query: &mut String) {
        let chapters = self.contents.get(scene.history, &scene.at, || chapters(scene));
        let open = chapters.iter().find(|chapter| chapter.part == self.part).unwrap_or(&chapters[0]);
        let is_searching = !query.trim().is_empty();
        let is_sought = |line: &&Line| match line {
            Line::Figure { key, label, .. } => mentions(&format!("{label} {key}"), query),
            _ => false,
        };
        let lines: Vec<_> = match is_searching {
            true => chapters.iter().flat_map(|chapter| &chapter.lines).filter(is_sought).collect(),
            false => open.lines.iter().collect(),
        };
        let row = |chapter: &Chapter| ListRow {
            title: chapter.title.to_owned(),
            detail: chapter.detail.clone(),
            badge: None,
            is_chosen: chapter.part == open.part && !is_searching,
        };
        let mut chosen = None;
        let contents = |ui: &mut Ui| {
            ui.card(|ui| {
                let files = |ui: &mut Ui| {
                    if ui.secondary("Export…").accessible_name("Export the house rules").clicked() {
                        scene.open(Dialog::export(scene));
                    }
                    if ui.secondary("Import…").accessible_name("Import house rules").clicked() {
                        scene.open(Dialog::import_of(ImportKind::Rules));
                    }
                };
                ui.toolbar(|ui| _ = ui.title(if is_searching { "Found" } else { open.title }), files);
                if lines.is_empty() {
                    ui.muted(if is_searching { "Nothing matches." } else { NO_CHANGES });
                }
                let list = egui::ScrollArea::vertical().id_salt(open.part).auto_shrink(false);
                list.show_rows(ui, size::CONTROL, lines.len(), |ui, in_sight| {
                    for place in in_sight {
                        ui.push_id(place, |ui| lines[place].show(ui, scene));
                    }
                });
            });
        };
        ui.split(size::SIDEBAR, |ui| chosen = ui.chooser("parts", chapters, row), contents);
        if let Some(chapter) = chosen {
            self.part = chapter.part;
            query.clear();
        }
    }
}

const NO_CHANGES: &str = "This campaign plays by the book. Choose a subject on the left and press a figure to change it: \
    you see what would move before anything does. Or import another table’s rules.";

fn chapters(scene: &Scene<'_>) -> Vec<Chapter> {
    let (campaign, rules) = (scene.campaign(), scene.history.rules_at(scene.at));
    let mut entries: Vec<_> = campaign.all::<HouseRule>().collect();
    entries.sort_by_key(|(id, ..)| std::cmp::Reverse(*id));
    let entry = |&(id, at, rule): &(Id<HouseRule>, Moment, &HouseRule)| Line::Entry {
        id: id.entry(),
        text: rule.summary(campaign),
        holds: if rule.dated {
            format!("from {}", scene.date(at.day()))
        } else {
            "whole campaign".to_owned()
        },
    };
    let changes = Chapter {
        part: Part::Changes,
        title: "Your changes",
        detail: if entries.is_empty() {
            "None yet".to_owned()
        } else {
            count(entries.len() as i64, "house rule")
        },
        lines: entries.iter().map(entry).collect(),
    };
    let sections = Section::ALL.iter().map(|&section| {
        let lines = lines_of(section, rules, scene.history);
        let changed = lines.iter().filter(|line| matches!(line, Line::Figure { mark: Some(_), .. })).count();
        let detail = if changed == 0 { "By the book".to_owned() } else { format!("{changed} changed") };
        Chapter { part: Part::Figures(section), title: section.label(), detail, lines }
    });
    [changes].into_iter().chain(sections.filter(|chapter| !chapter.lines.is_empty())).collect()
}

fn lines_of(section: Section, rules: &Rules, history: &History) -> Vec<Line> {
    let figure = |key: String, label: String| {
        const LONGEST: usize = 26;
        let written = |value: &serde_json::Value| {
            let text = settings::written(&key, value, history.coins());
            let short = if text.chars().count() > LONGEST { format!("{text:.LONGEST$}…") } else { text };
            Some(short).filter(|_| !value.is_object())
        };
        let mark = rules.way_back(&key).map(|_| {
            match rules.printed(&key).map(|printed| (printed.is_array(), written(printed))) {
                None => "Yours".to_owned(),
                Some((false, Some(printed))) => format!("Book: {printed}"),
                Some(_) => "Changed".to_owned(),
            }
        });
        Line::Figure { value: rules.figure(&key).and_then(written), key, label, mark }
    };
    let mut lines: Vec<_> =
        rules.settings(section).into_iter().map(|key| figure(key.clone(), settings::label(&key))).collect();
    if section == Section::Travel && !lines.is_empty() {
        lines.push(Line::Remark("The size of a hex and the weather’s odds are set on the Travel screen."));
    }
    for list in rules.collections().filter(|list| list.section == section) {
        lines.push(Line::Heading(list));
        lines.extend(rules.names_in(list.key).map(|name| figure(list.member(name), settings::name_of(name))));
    }
    lines
}

impl Line {
    fn show(&self, ui: &mut Ui, scene: &Scene<'_>) {
        match self {
            Self::Heading(list) => {
                let add = |ui: &mut Ui| {
                    _ = ui
                        .secondary(format!("Add a {}", list.noun))
                        .clicked()
                        .then(|| scene.compose(addition_to(list)))
                };
                ui.toolbar(|ui| _ = ui.section(list.heading), add);
            }
            Self::Figure { key, label, value, mark } => {
                let change = |ui: &mut Ui| {
                    let button = ui
                        .compact(value.as_deref().unwrap_or("Change…"))
                        .accessible_name(format!("Change {label}"));
                    ui.ctx().accesskit_node_builder(button.id, |node| {
                        node.set_value(value.as_deref().unwrap_or_default())
                    });
                    if button.clicked() {
                        scene.compose(change_of(key, scene.history.rules_at(scene.at)));
                    }
                    for mark in mark.iter() {
                        ui.chip(Tone::Accent, mark);
                    }
                };
                ui.toolbar(|ui| _ = ui.label(label), change);
            }
            Self::Entry { id, text, holds } => {
                let amend = |ui: &mut Ui| {
                    scene.amend_button(ui, *id, text);
                    ui.caption(holds);
                };
                ui.toolbar(|ui| _ = ui.label(text), amend);
            }
            Self::Remark(text) => return ui.toolbar(|ui| _ = ui.caption(*text), |_| {}),
        }
        let row = ui.min_rect();
        ui.painter().hline(
            row.x_range(),
            row.bottom() + ui.spacing().item_spacing.y / 2.0,
            ui.palette().hairline(),
        );
    }
}
