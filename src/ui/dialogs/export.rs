//! Taking something out. It opens on whatever the screen has in hand.

use std::path::{Path, PathBuf};

use super::path::typed_path;
use super::{Contents, Task};
use crate::campaign::EntryId;
use crate::exchange::{self, Audience, Format, Topic};
use crate::refusal::Refusal;
use crate::rules::Feature;
use crate::ui::notice::Notice;
use crate::ui::prelude::*;
use crate::ui::screens::Screen;

pub(super) struct Export {
    wish: Wish,
    path: String,
    /// A file that the desktop's dialog has already asked about replacing.
    confirmed: Option<PathBuf>,
    form: FormState,
    writing: Option<Task<Vec<String>>>,
    is_done: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Wish {
    topic: Topic,
    subject: Option<EntryId>,
    format: Format,
    audience: Audience,
}

impl Wish {
    /// About what is in hand, or else the first of the party or the latest of its kind.
    fn of(topic: Topic, scene: &Scene<'_>) -> Self {
        let (subjects, chosen) = (topic.subjects(scene.campaign()).unwrap_or_default(), scene.chosen);
        let first_of_party = scene.history.party(scene.at).next().map(|member| member.id.entry());
        let in_hand =
            [chosen.creature.map(Into::into), chosen.journey.map(Into::into), chosen.session, first_of_party];
        let subject =
            in_hand.into_iter().flatten().find(|id| subjects.contains(id)).or(subjects.last().copied());
        Self { topic, subject, format: topic.formats()[0], audience: topic.usual_audience() }
    }

    fn path_in(self, folder: &Path, scene: &Scene<'_>) -> String {
        let campaign = scene.campaign();
        let about = self.subject.map_or(campaign.header().name.as_str(), |id| campaign.name(id));
        let whose = if self.audience == Audience::Players { " for players" } else { "" };
        let name = format!("{about:.24} - {}{whose}", self.topic.label().to_lowercase());
        crate::files::unused_path(folder, &name, self.format.key())
            .display()
            .to_string()
            .trim_end_matches('.')
            .to_owned()
    }
}

fn is_offered(topic: Topic, scene: &Scene<'_>) -> bool {
    !matches!(topic, Topic::Commission | Topic::Commissions) || scene.uses(Feature::Crafting)
}

impl Export {
    pub(super) fn new(scene: &Scene<'_>) -> Self {
        let topic = match scene.desk().screen {
            Screen::Characters => Topic::Character,
            Screen::Travel => Topic::Journey,
            Screen::Workshop if is_offered(Topic::Commission, scene) => Topic::Commission,
            Screen::Sessions => Topic::Recap,
            Screen::Infirmary => Topic::Injuries,
            Screen::Rules => Topic::Rules,
            _ => Topic::Chronicle,
        };
        Self::of(topic, scene)
    }

    pub(super) fn of(topic: Topic, scene: &Scene<'_>) -> Self {
        let wish = Wish::of(topic, scene);
        let file = std::path::absolute(scene.desk().daybook.path()).unwrap_or_default();
        let path = wish.path_in(file.parent().unwrap_or(Path::new("")), scene);
        Self { wish, path, confirmed: None, form: FormState::default(), writing: None, is_done: false }
    }

    fn choose_file(&mut self, button: &egui::Response) {
        let (path, format) = (typed_path(&self.path), self.wish.format);
        let question = move |dialog: rfd::FileDialog| {
            dialog
                .add_filter(format.label(), &[format.key()])
                .set_directory(path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(".")))
                .set_file_name(path.file_name().unwrap_or_default().to_string_lossy())
                .save_file()
        };
        if let Some(chosen) = crate::ui::file_dialogs::ask(button, question) {
            (self.path, self.confirmed) = (chosen.display().to_string(), Some(chosen));
        }
    }

    fn replaces_a_file(&self) -> bool {
        let path = typed_path(&self.path);
        path.is_file() && self.confirmed != Some(path)
    }
}

impl Contents for Export {
    fn title(&self) -> String {
        "Export".to_owned()
    }

    fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if self.is_busy() {
            ui.disable();
        }
        let (before, wish, campaign, mut chooser) = (self.wish, &mut self.wish, scene.campaign(), None);
        self.form.show(ui, Some(scene.history), |form| {
            for (label, usual) in [
                ("Pages", &[Format::Pdf, Format::Markdown, Format::Png, Format::Html][..]),
                ("Lists", &[Format::Csv]),
                ("To keep or move", &[Format::Json, Format::Toml]),
            ] {
                let topics = Topic::ALL
                    .iter()
                    .filter(|topic| usual.contains(&topic.formats()[0]) && is_offered(**topic, scene));
                form.choice("kind", label, &mut wish.topic, topics.map(|&topic| (topic, topic.to_string())));
            }
            if wish.topic != before.topic {
                *wish = Wish::of(wish.topic, scene);
            }
            if let Some(subject) = wish.subject {
                let subjects = wish.topic.subjects(campaign).into_iter().flatten().rev();
                let choices = || subjects.map(|id| (Some(id), campaign.name(id).to_owned())).collect();
                form.pick("name", "Which", campaign.name(subject), &mut wish.subject, choices);
            }
            let formats = wish.topic.formats();
            form.pair(
                |form| {
                    form.choice(
                        "format",
                        "As",
                        &mut wish.format,
                        formats.iter().map(|&format| (format, format.to_string())),
                    )
                },
                |form| {
                    let offered = Audience::ALL
                        .iter()
                        .filter(|&&whom| wish.topic != Topic::Site || whom == Audience::Players);
                    form.choice(
                        "audience",
                        "For",
                        &mut wish.audience,
                        offered.map(|&whom| (whom, whom.to_string())),
                    )
                },
            );
            form.field("to", "Save as", |form| {
                form.ends(
                    |form| {
                        _ = form
                            .input("Save as", "", &mut self.path, String::clone, |text| Ok(text.to_owned()))
                    },
                    |ui| chooser = Some(ui.secondary("Choose…")),
                );
            });
        });
        if self.wish != before {
            self.path = self.wish.path_in(typed_path(&self.path).parent().unwrap_or(Path::new("")), scene);
            self.form.refusal = None;
        }
        if let Some(button) = chooser {
            self.choose_file(&button);
        }
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        match Task::watch(&mut self.writing, ui) {
            Some(Ok(warnings)) => {
                let title = format!("Exported the {}", self.wish.topic.label().to_lowercase());
                (scene.desk().notice, self.is_done) =
                    (Some(Notice::Done { title, result: Some(self.path.clone()), warnings }), true);
            }
            Some(Err(refusal)) => {
                self.form.refusal = Some(refusal);
                self.form.focus("Save as".to_owned());
            }
            None if !self.is_busy() && self.replaces_a_file() => {
                ui.warning("This replaces a file that is there.")
            }
            None => {}
        }
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        if self.is_busy() {
            ui.disable();
        }
        let Wish { topic, subject, audience, .. } = self.wish;
        self.form.submit(ui, "Export", || {
            if subject.is_none() && topic.subjects(scene.campaign()).is_some() {
                return Err(Refusal::new(format!("there is no {} to export yet", topic.key())));
            }
            // Looking ahead must not show the players what is to come.
            let at = if audience == Audience::Players { scene.at.min(scene.history.now()) } else { scene.at };
            let (export, history, path) = (
                exchange::Export { topic, subject, audience, at },
                scene.history.clone(),
                typed_path(&self.path),
            );
            self.writing = Some(Task::start(move |progress| export.write(&history, &path, progress)));
            Ok(())
        });
        self.is_done | ui.secondary("Cancel").clicked()
    }
}
