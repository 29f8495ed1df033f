//! The card that says what has just happened.

use egui::{Align2, Area, Frame, Id, Order, vec2};

use super::prelude::*;
use crate::campaign::history::Advance;
use crate::refusal::Refusal;

#[derive(Clone, PartialEq)]
pub(super) enum Notice {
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

    pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
        let Some(notice) = scene.desk().notice.clone().filter(|notice| !notice.is_quiet()) else { return };
        let corner = Area::new(Id::unique("notice"))
            .order(Order::Middle)
            .anchor(Align2::RIGHT_BOTTOM, vec2(-space::PAGE, -space::PAGE));
        corner.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).stroke(ui.palette().outline(Tone::Muted)).show(ui, |ui| {
                ui.set_width(size::NOTICE);
                let close = |ui: &mut Ui| {
                    let escaped = scene.desk().dialog.is_none()
                        && ui.input(|input| input.key_pressed(egui::Key::Escape));
                    if ui.icon_button(Icon::X, "Dismiss").clicked() || escaped {
                        scene.desk().notice = None;
                    }
                };
                ui.toolbar(|ui| _ = ui.title(notice.title()), close);
                match &notice {
                    Self::Done { result, warnings, .. } => {
                        result.iter().for_each(|result| _ = ui.label(result));
                        warning_list(ui, warnings);
                    }
                    Self::Digest(advance) => digest(ui, scene, advance),
                    Self::Refused(refusal) => ui.error(refusal.to_string()),
                }
            });
        });
    }

    pub(super) fn title(&self) -> String {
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

pub(super) fn warning_list(ui: &mut Ui, warnings: &[String]) {
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| ui.warning(warning));
    if warnings.len() > MOST_WARNINGS {
        ui.caption(format!("and {} more", warnings.len() - MOST_WARNINGS));
    }
}

fn digest(ui: &mut Ui, scene: &Scene<'_>, advance: &Advance) {
    scene.event_list(ui, &advance.events);
    let walked =
        scene.history.trips().filter(|trip| trip.away.start < advance.to && trip.away.end > advance.from);
    let walked: Vec<_> =
        walked.filter(|trip| trip.miles_by(advance.to) > trip.miles_by(advance.from)).take(3).collect();
    for trip in &walked {
        let travellers = scene.campaign().get(trip.id).into_iter().flat_map(|journey| &journey.who);
        let fatigue = travellers
            .filter_map(|&who| scene.standing(who))
            .map(|each| each.fatigue().value)
            .min()
            .unwrap_or(0);
        let tired = if fatigue < 0 { format!(", fatigue {}", signed(fatigue)) } else { String::new() };
        let miles = trip.miles_by(advance.to) - trip.miles_by(advance.from);
        ui.horizontal(|ui| {
            ui.subject_mark(Subject::Travel);
            ui.add(
                egui::Label::new(format!("{}: {miles} miles walked{tired}", scene.campaign().name(trip.id)))
                    .truncate(),
            );
        });
    }
    if advance.events.is_empty() && walked.is_empty() {
        ui.muted("All was quiet.");
    }
    if let Some(wanted) = advance.wanted {
        ui.rule();
        let go_on = |ui: &mut Ui| {
            if ui.primary(&format!("Go on to {}", scene.date(wanted.day()))).clicked() {
                scene.advance_or_say_why(wanted);
            }
        };
        ui.toolbar(|ui| _ = ui.muted("Stopped for your decision."), go_on);
    }
}
