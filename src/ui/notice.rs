//! The strip that says what has just happened. It takes its room from the screen, and so covers nothing.

use egui::{Frame, Label, Panel, vec2};

use super::agenda::Line;
use super::prelude::*;
use crate::campaign::Id;
use crate::campaign::history::{Advance, Happening};
use crate::refusal::Refusal;
use crate::ui::screens::Screen;

#[derive(Clone, PartialEq)]
pub(crate) enum Notice {
    /// Without a result or warnings, it is only a line at the foot of the sidebar.
    Done {
        title: String,
        result: Option<String>,
        warnings: Vec<String>,
    },
    Digest(Advance),
    Refused(Refusal),
}

const MOST_WARNINGS: usize = 5;

impl Notice {
    fn is_quiet(&self) -> bool {
        matches!(self, Self::Done { result: None, warnings, .. } if warnings.is_empty())
    }

    pub(crate) fn show(ui: &mut Ui, scene: &Scene<'_>) {
        let Some(notice) = scene.desk().notice.clone().filter(|notice| !notice.is_quiet()) else { return };
        let frame = Frame::new().fill(ui.palette().card).inner_margin(vec2(space::PAGE, space::ITEM));
        let strip = Panel::bottom("notice").frame(frame).show(ui, |ui| notice.contents(ui, scene));
        // A panel is placed by the height that it last had.
        let (id, height) = (ui.make_persistent_id("notice height"), strip.response.rect.height());
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), height)) != height {
            ui.ctx().request_discard("the notice has a new height");
        }
    }

    fn contents(&self, ui: &mut Ui, scene: &Scene<'_>) {
        let buttons = |ui: &mut Ui| {
            let is_escaped =
                scene.desk().dialog.is_none() && ui.input(|input| input.key_pressed(egui::Key::Escape));
            if ui.icon_button(Icon::X, "Dismiss").clicked() || is_escaped {
                scene.desk().notice = None;
            }
            if let Self::Digest(Advance { wanted: Some(wanted), .. }) = *self {
                if ui.primary(&format!("Go on to {}", scene.date(wanted.day()))).clicked() {
                    scene.advance_or_say_why(wanted);
                }
                ui.muted("Stopped for your decision.");
            }
        };
        let walks = if let Self::Digest(advance) = self { walks(scene, advance) } else { Vec::new() };
        let heading = |ui: &mut Ui| {
            ui.title(self.title());
            if matches!(self, Self::Digest(advance) if advance.events.is_empty() && walks.is_empty()) {
                ui.muted("All was quiet.");
            }
        };
        ui.toolbar(heading, buttons);
        match self {
            Self::Done { result, warnings, .. } => {
                if let Some(result) = result {
                    ui.label(result);
                }
                warning_list(ui, warnings);
            }
            Self::Digest(advance) => {
                digest(ui, scene, advance, &walks);
                // Today asks the same questions itself.
                let asks = scene.desk().screen != Screen::Today;
                for event in advance.events.iter().filter(|event| asks && event.at == advance.to) {
                    if let Happening::Deadline(step) = event.what {
                        scene.step_question(ui, Id::new(step));
                    }
                }
            }
            Self::Refused(refusal) => ui.error(refusal.to_string()),
        }
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Done { title, .. } => title.clone(),
            Self::Digest(advance) if advance.to < advance.from => {
                format!("The clock went back {}", advance.from - advance.to)
            }
            Self::Digest(advance) => capitalised(&format!("{} passed", advance.to - advance.from)),
            Self::Refused(_) => "Nothing was changed".to_owned(),
        }
    }
}

pub(crate) fn warning_list(ui: &mut Ui, warnings: &[String]) {
    for warning in warnings.iter().take(MOST_WARNINGS) {
        ui.warning(warning);
    }
    if warnings.len() > MOST_WARNINGS {
        ui.caption(format!("and {} more", warnings.len() - MOST_WARNINGS));
    }
}

/// "Capital: 189 miles walked, fatigue −1"
fn walks(scene: &Scene<'_>, advance: &Advance) -> Vec<String> {
    const MOST: usize = 3;
    let away =
        scene.history.trips().filter(|trip| trip.away.start < advance.to && trip.away.end > advance.from);
    let walked = away.filter(|trip| trip.miles_by(advance.to) > trip.miles_by(advance.from));
    let told = walked.take(MOST).map(|trip| {
        let travellers = scene.campaign().get(trip.id).into_iter().flat_map(|journey| &journey.who);
        let fatigue = travellers
            .filter_map(|&who| scene.creature_at(who))
            .map(|traveller| traveller.fatigue().value)
            .min();
        let tired =
            fatigue.filter(|&fatigue| fatigue < 0).map(|fatigue| format!(", fatigue {}", signed(fatigue)));
        let miles = trip.miles_by(advance.to) - trip.miles_by(advance.from);
        format!("{}: {miles} miles walked{}", scene.campaign().name(trip.id), tired.unwrap_or_default())
    });
    told.collect()
}

/// In columns, to keep the strip low. Of too many events it shows the first few, and the last.
fn digest(ui: &mut Ui, scene: &Scene<'_>, advance: &Advance, walks: &[String]) {
    const MOST_ROWS: usize = 4;
    let columns = ((ui.available_width() / size::NOTICE) as usize).max(1);
    let lines = Line::of(&advance.events, (columns * MOST_ROWS).saturating_sub(walks.len()));
    let rows = (lines.len() + walks.len()).div_ceil(columns);
    if rows == 0 {
        return;
    }
    ui.spacing_mut().item_spacing = vec2(space::WIDE, space::HAIR);
    ui.columns(columns, |columns| {
        for ui in columns.iter_mut() {
            ui.spacing_mut().item_spacing.x = space::ITEM;
        }
        for (place, line) in lines.iter().enumerate() {
            line.show(&mut columns[place / rows], scene);
        }
        for (place, walk) in (lines.len()..).zip(walks) {
            let told =
                |ui: &mut Ui| _ = (ui.subject_mark(Subject::Travel), ui.add(Label::new(walk).truncate()));
            columns[place / rows].ends(told, |_| {});
        }
    });
}
