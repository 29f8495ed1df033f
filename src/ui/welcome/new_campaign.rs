//! The form for a new campaign.

use std::borrow::Cow;

use super::Welcome;
use crate::calendar::CalendarSpec;
use crate::daybook::{Daybook, NewCampaign};
use crate::exchange::ImportedCalendar;
use crate::refusal::{Refusal, Result};
use crate::ui::dialogs::calendar_report;
use crate::ui::file_dialogs;
use crate::ui::prelude::*;

impl Welcome {
    pub(super) fn new_campaign(&mut self, ui: &mut Ui) -> Option<Daybook> {
        ui.section("New campaign");
        ui.card(|ui| {
            let reading = self.chosen_calendar().and_then(|chosen| {
                let start = chosen.start(self.ruleset, self.typed_start())?;
                Ok(format!("Begins on {}, {}", chosen.calendar.long_date(start.day()), start.clock()))
            });
            let (mut file, hint) = (
                None,
                if self.calendar.is_some() {
                    "812-03-14, or 14 Thaw 812"
                } else {
                    "The file’s current date"
                },
            );
            self.form.show(ui, None, |form| {
                form.text("name", "Name", "", &mut self.name);
                form.keyword("rules", "Rules", &mut self.ruleset);
                form.ui.caption(self.ruleset.pitch());
                form.choice(
                    "calendar",
                    "Calendar",
                    &mut self.calendar,
                    (CalendarSpec::built_in_names().map(|name| (Some(name), capitalised(name))))
                        .chain([(None, "From a file".to_owned())]),
                );
                if self.calendar.is_none() {
                    let label = "From Fantasy Calendar, Simple Calendar, Calendarium or donjon";
                    file = form.field("file", label, |form| {
                        self.calendar_file.show(form.ui, "The calendar’s file", &["json"])
                    });
                }
                form.text("start", "First date", hint, &mut self.first_date);
                if let Ok(reading) = reading {
                    form.ui.caption(reading);
                }
            });
            if let Some(file) = file {
                self.bring(&file);
                ui.ctx().request_repaint();
            }
            let folder = &mut self.remembered.folder;
            let kept_in = format!("Kept in {}", folder.display());
            let change_folder = |ui: &mut Ui| {
                if let Some(picked) = file_dialogs::ask(&ui.compact("Change…"), rfd::FileDialog::pick_folder)
                {
                    *folder = picked;
                }
            };
            ui.ends(|ui| _ = ui.caption(kept_in), change_folder);
            self.form.show_refusal(ui);
            ui.add_space(space::SMALL);
            let is_wanted = ui.primary("Create campaign").clicked() || self.form.seen.enter_pressed;
            for imported in self.imported.iter_mut().filter(|_| self.calendar.is_none()) {
                calendar_report(ui, imported);
            }
            if !is_wanted {
                return None;
            }
            let created = self.plan().and_then(|plan| plan.create_in(&self.remembered.folder));
            self.form.refusal = created.as_ref().err().cloned();
            created.ok().inspect(|_| self.name.clear())
        })
    }

    fn chosen_calendar(&self) -> Result<Cow<'_, ImportedCalendar>> {
        match self.calendar {
            Some(name) => Ok(Cow::Owned(NewCampaign::built_in_calendar(name)?.into())),
            None => self
                .imported
                .as_ref()
                .map(Cow::Borrowed)
                .ok_or_else(|| Refusal::of("file", "choose a file first")),
        }
    }

    fn typed_start(&self) -> Option<&str> {
        Some(self.first_date.trim()).filter(|text| !text.is_empty())
    }

    fn plan(&self) -> Result<NewCampaign> {
        let plan = self.chosen_calendar()?.new_campaign(&self.name, self.ruleset, self.typed_start());
        plan.map_err(|refusal| Refusal::of("start", refusal))
    }
}
