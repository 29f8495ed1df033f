//! Bringing in a roster, a session log, a calendar, a map or rules: the file, a preview, and one undo step.

mod map;
mod rules;
mod spreadsheet;

use std::path::{Path, PathBuf};

use self::spreadsheet::Spreadsheet;
use super::{Contents, PathField, Task};
use crate::daybook::{Daybook, MapCommand, Outcome};
use crate::exchange::{ImportedCalendar, Progress, Records, RuleFile, Sheet};
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result};
use crate::ui::notice::Notice;
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    ImportKind {
        Roster = "roster", "Characters";
        Log = "log", "Sessions";
        Calendar = "calendar", "Calendar";
        Map = "map", "Map";
        Rules = "rules", "House rules";
    }
}

#[derive(Default)]
pub(super) struct Import {
    kind: ImportKind,
    path: PathField,
    reading: Option<Task<Read>>,
    read: Option<Read>,
    /// The campaign as the import leaves it, and what to say of it.
    saving: Option<Task<(Daybook, Notice)>>,
    refusal: Option<Refusal>,
    is_done: bool,
}

enum Read {
    Spreadsheet(Spreadsheet),
    Calendar(ImportedCalendar),
    Map(Box<map::Map>),
    Rules(Box<rules::Rules>),
}

impl ImportKind {
    fn records(self) -> Option<Records> {
        match self {
            Self::Roster => Some(Records::Characters),
            Self::Log => Some(Records::Sessions),
            Self::Calendar | Self::Map | Self::Rules => None,
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Roster | Self::Log => &["csv", "tsv", "txt", "xlsx"],
            Self::Calendar => &["json"],
            Self::Map => &["txt"],
            Self::Rules => &["toml"],
        }
    }

    /// What a file's name suggests. A bare text file is likelier a map than a spreadsheet.
    fn of(path: &Path) -> Option<Self> {
        [Self::Map, Self::Roster, Self::Calendar, Self::Rules].into_iter().find(|kind| kind.takes(path))
    }

    fn takes(self, path: &Path) -> bool {
        self.extensions().contains(&crate::files::extension(path).as_str())
    }

    fn purpose(self) -> &'static str {
        match self {
            Self::Roster => "A CSV or xlsx file with a character to a row. Only a column of names is needed.",
            Self::Log => {
                "A CSV or xlsx file with the columns title, played, character and xp. Rows with one title and date are one session."
            }
            Self::Calendar => {
                "An export of Fantasy Calendar, Simple Calendar or this program. Today takes the file’s current date, and nothing moves."
            }
            Self::Map => "A hex map written for Text Mapper. It takes the place of the campaign’s map.",
            Self::Rules => {
                "A TOML file of house rules. It changes only what it names, and the campaign keeps its own copy."
            }
        }
    }

    fn read(self, path: PathBuf, game: Ruleset) -> Task<Read> {
        Task::start(move |progress| match self.records() {
            Some(records) => Ok(Read::Spreadsheet(Spreadsheet::new(
                records,
                game,
                Sheet::read_all(&path, records, progress)?,
            ))),
            None if self == Self::Rules => {
                RuleFile::read(&path).map(|file| Read::Rules(rules::Rules::new(file).into()))
            }
            None if self == Self::Map => {
                MapCommand::import(&path, None).map(|import| Read::Map(map::Map::new(import).into()))
            }
            None => ImportedCalendar::read(&path).map(Read::Calendar),
        })
    }
}

impl Import {
    pub(super) fn new() -> Self {
        Self { path: PathField::focused(), ..Self::default() }
    }

    pub(super) fn of(path: &Path) -> Self {
        let mut import = Self { kind: ImportKind::of(path).unwrap_or_default(), ..Self::default() };
        import.path.set(path);
        import
    }

    pub(super) fn of_calendar() -> Self {
        Self { kind: ImportKind::Calendar, ..Self::new() }
    }

    pub(super) fn of_rules() -> Self {
        Self { kind: ImportKind::Rules, ..Self::new() }
    }

    fn save(&mut self, scene: &Scene<'_>) {
        self.saving = match &self.read {
            Some(Read::Rules(rules)) => rules
                .command
                .clone()
                .map(|(command, amount)| save(scene, amount, |daybook, _| daybook.apply(command))),
            Some(Read::Spreadsheet(spreadsheet)) => spreadsheet.plan().cloned().map(|plan| {
                save(scene, spreadsheet.amount(), |daybook, progress| plan.apply(daybook, progress))
            }),
            Some(Read::Map(map)) => {
                let command = map.command();
                Some(save(scene, "the map".to_owned(), |daybook, _| daybook.apply(command)))
            }
            Some(Read::Calendar(imported)) => {
                let imported = imported.clone();
                Some(save(scene, "the calendar".to_owned(), move |daybook, _| {
                    daybook.apply(imported.command(daybook.history())?)
                }))
            }
            None => None,
        };
    }
}

/// Through a second hold on the campaign's file, which then takes the place of the window's.
fn save(
    scene: &Scene<'_>,
    what: String,
    apply: impl FnOnce(&mut Daybook, &Progress) -> Result<Outcome> + Send + 'static,
) -> Task<(Daybook, Notice)> {
    let file = scene.desk().daybook.path().to_owned();
    Task::start(move |progress| {
        let mut daybook = Daybook::open(&file)?;
        let warnings = apply(&mut daybook, progress)?.warnings;
        let result = Some("One undo takes it all back.".to_owned());
        Ok((daybook, Notice::Done { title: format!("Imported {what}"), result, warnings }))
    })
}

/// What a calendar's file brings, and what it cannot.
pub(crate) fn calendar_report(ui: &mut Ui, imported: &ImportedCalendar) {
    const MOST_LISTED: usize = 500;
    ui.add_space(space::SMALL);
    ui.section("What comes in");
    imported.came_in().into_iter().for_each(|line| _ = ui.label(line));
    ui.add_space(space::SMALL);
    ui.section("What does not");
    imported.left_out.iter().take(MOST_LISTED).for_each(|line| ui.warning(line));
    match imported.left_out.len() {
        0 => _ = ui.muted("Nothing is left out."),
        all if all > MOST_LISTED => _ = ui.caption(format!("and {} more", all - MOST_LISTED)),
        _ => {}
    }
}

impl Contents for Import {
    fn title(&self) -> String {
        "Import".to_owned()
    }

    fn width(&self) -> f32 {
        if matches!(self.read, Some(Read::Spreadsheet(_))) { super::WIDE } else { size::DIALOG }
    }

    fn is_busy(&self) -> bool {
        self.saving.is_some()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if self.is_busy() {
            ui.disable();
        }
        let is_turned = ui.tabs(&mut self.kind);
        if is_turned {
            (self.read, self.reading, self.refusal) = (None, None, None);
            self.path.reread();
        }
        if let Some(path) = self.path.show(ui, "The file to import", self.kind.extensions()) {
            if !is_turned && !self.kind.takes(&path) {
                self.kind = ImportKind::of(&path).unwrap_or(self.kind);
            }
            let game = scene.history.campaign().header().ruleset;
            (self.read, self.reading, self.refusal) = (None, Some(self.kind.read(path, game)), None);
        }
        match &mut self.read {
            None => _ = ui.muted(self.kind.purpose()),
            Some(Read::Spreadsheet(spreadsheet)) => spreadsheet.show(ui, scene),
            Some(Read::Calendar(imported)) => calendar_report(ui, imported),
            Some(Read::Map(map)) => map.show(ui, scene),
            Some(Read::Rules(rules)) => rules.show(ui, scene),
        }
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        match Task::watch(&mut self.reading, ui) {
            Some(Ok(read)) => self.read = Some(read),
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
        match Task::watch(&mut self.saving, ui) {
            Some(Ok((daybook, notice))) => {
                if self.kind == ImportKind::Map {
                    scene.go_to(Destination::WholeMap);
                }
                let mut desk = scene.desk();
                (desk.daybook, desk.notice, self.is_done) = (daybook, Some(notice), true);
            }
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
        self.refusal.iter().for_each(|refusal| ui.error(refusal.to_string()));
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let what = match &self.read {
            Some(Read::Spreadsheet(spreadsheet)) => spreadsheet.plan().map(|_| spreadsheet.amount()),
            Some(Read::Calendar(_)) => Some("the calendar".to_owned()),
            Some(Read::Map(map)) => map.is_ready().then(|| "the map".to_owned()),
            Some(Read::Rules(rules)) => rules.command.as_ref().map(|(_, amount)| amount.clone()),
            None => None,
        };
        if self.is_busy() {
            ui.disable();
        }
        if what.is_some_and(|what| ui.primary(&format!("Import {what}")).clicked()) {
            self.save(scene);
            ui.ctx().request_repaint();
        }
        let is_cancelled = ui.secondary("Cancel").clicked();
        // For a file that has been corrected since.
        if (self.read.is_some() || self.refusal.is_some()) && ui.secondary("Read it again").clicked() {
            self.path.reread();
            ui.ctx().request_repaint();
        }
        self.is_done || is_cancelled
    }
}
