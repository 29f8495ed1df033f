//! One person's row of the downtime board: what each day of a stay is given to.

use std::ops::Range;

use egui::{Align2, Rect, Response, Sense, Stroke, StrokeKind, pos2, vec2};

use crate::calendar::{Day, Moment, Span};
use crate::campaign::EntryId;
use crate::campaign::facts::Project;
use crate::daybook::Draft;
use crate::rules::bench::DaysOff;
use crate::ui::composer::Composer;
use crate::ui::dialogs::Dialog;
use crate::ui::prelude::*;
use crate::ui::theme::font;

/// Beyond this many, a column is several weeks.
const MOST_COLUMNS: i64 = 10;

/// The days of a stay, in columns.
pub(super) struct Weeks {
    days: Range<Day>,
    column: i64,
    noon: Span,
}

impl Weeks {
    pub(super) fn of(stay: &Range<Moment>, history: &History) -> Self {
        let (noon, week) = (history.rules_at(stay.start).day.noon, history.calendar().week().0 / Span::DAY.0);
        let first = stay.start.first_day_reaching(noon);
        let days = first..stay.end.first_day_reaching(noon).max(first + 1);
        let column = week * (((days.end - days.start - 1) / (week * MOST_COLUMNS)) + 1);
        Self { days, column, noon }
    }

    fn columns(&self) -> impl Iterator<Item = Range<Day>> {
        let starts = (self.days.start.0..self.days.end.0).step_by(self.column as usize).map(Day);
        starts.map(|start| start..(start + self.column).min(self.days.end))
    }

    /// Those of its days whose noon falls in a period.
    fn within(&self, period: &Range<Moment>) -> Range<Day> {
        let day = |at: Moment| at.first_day_reaching(self.noon).clamp(self.days.start, self.days.end);
        day(period.start)..day(period.end)
    }

    fn rect(&self, days: &Range<Day>, strip: Rect) -> Rect {
        let length = (self.days.end - self.days.start) as f32;
        let x = |day: Day| strip.left() + strip.width() * (day - self.days.start) as f32 / length;
        Rect::from_x_y_ranges(x(days.start)..=x(days.end), strip.y_range()).shrink(1.0)
    }

    pub(super) fn headings(&self, ui: &mut Ui, scene: &Scene<'_>) {
        let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), size::LINE), Sense::hover());
        for column in self.columns() {
            caption(ui, self.rect(&column, strip), &scene.date(column.start), Tone::Muted);
        }
    }

    pub(super) fn row(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), size::CONTROL), Sense::hover());
        let mut doings = doings(creature, scene);
        doings.retain(|doing| !self.within(&doing.period).is_empty());
        let taken: DaysOff = doings.iter().map(|doing| self.within(&doing.period)).collect();
        let from_now = self.within(&(scene.at..Moment::LAST)).start;
        for (number, column) in (1..).zip(self.columns()) {
            for free in taken.runs_outside(column.start.max(from_now)..column.end) {
                let name = format!("Week {number} for {}", creature.name());
                let cell = cell(ui, self.rect(&free, strip), &name, free.start);
                let line = if cell.hovered() {
                    ui.palette().bold_line(Tone::Accent)
                } else {
                    ui.palette().hairline()
                };
                ui.painter().rect_stroke(cell.rect, space::SMALL, line, StrokeKind::Inside);
                ui.painter().text(
                    cell.rect.center(),
                    Align2::CENTER_CENTER,
                    "+",
                    font::BODY,
                    ui.palette().muted,
                );
                if cell
                    .on_hover_text(format!(
                        "{} from {}",
                        count(free.end - free.start, "free day"),
                        scene.date(free.start)
                    ))
                    .clicked()
                {
                    begin(scene, creature, &free);
                }
            }
        }
        for doing in doings {
            let days = self.within(&doing.period);
            let name = format!("{}: {}", creature.name(), doing.name);
            let (bar, palette) = (cell(ui, self.rect(&days, strip), &name, days.start), ui.palette());
            let rim = Stroke::new(1.0, palette.ink(doing.tone));
            ui.painter().rect(bar.rect, space::SMALL, palette.fill(doing.tone), rim, StrokeKind::Inside);
            caption(ui, bar.rect.shrink2(vec2(space::SMALL, 0.0)), &doing.name, Tone::Plain);
            if bar.on_hover_text(&doing.name).clicked() {
                match doing.entry {
                    Some(entry) => scene.amend(entry),
                    None => scene.reveal(creature.id),
                }
            }
        }
        if self.days.contains(&from_now) && from_now > self.days.start {
            let x = self.rect(&(from_now..self.days.end), strip).left() - 1.0;
            ui.painter().vline(x, strip.y_range(), ui.palette().bold_line(Tone::Accent));
        }
    }

    /// The first stretch from now on that is given to nothing.
    pub(super) fn first_free(&self, scene: &Scene<'_>, creature: CreatureAt<'_>) -> Option<Range<Day>> {
        let taken: DaysOff = doings(creature, scene).iter().map(|doing| self.within(&doing.period)).collect();
        taken.runs_outside(self.within(&(scene.at..Moment::LAST))).into_iter().next()
    }
}

struct Doing {
    name: String,
    period: Range<Moment>,
    tone: Tone,
    entry: Option<EntryId>,
}

/// What comes later in the list lies on top.
fn doings(creature: CreatureAt<'_>, scene: &Scene<'_>) -> Vec<Doing> {
    let of_entry = |id: EntryId, period, tone| Doing {
        name: scene.campaign().name(id).to_owned(),
        period,
        tone,
        entry: Some(id),
    };
    let jobs = creature
        .jobs()
        .filter(|job| job.bench.is_some())
        .map(|job| of_entry(job.id, job.period(), Tone::Craft));
    let in_bed = creature.bed_rest().map(|period| Doing {
        name: "Bed rest".to_owned(),
        period,
        tone: Tone::Wound,
        entry: None,
    });
    let trips = creature.trips().map(|(trip, away)| of_entry(trip.id.entry(), away, Tone::Travel));
    let courses = creature.courses().iter().map(|course| Doing {
        name: format!("Training {}", course.subject_name),
        ..of_entry(course.id, course.period.clone(), Tone::Experience)
    });
    courses.chain(jobs).chain(in_bed).chain(trips).collect()
}

/// Opens the form of a project that fills some days.
pub(super) fn begin(scene: &Scene<'_>, creature: CreatureAt<'_>, days: &Range<Day>) {
    let at = days.start.at(creature.rules().day.sunrise).max(scene.at);
    let project = Project { who: vec![creature.id], days: days.end - days.start, ..Project::default() };
    scene.open(Dialog::entry(Composer::new(Draft::new(at, project))));
}

fn cell(ui: &mut Ui, rect: Rect, name: &str, first: Day) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id((name, first.0)), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    ui.focus_ring(&response);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn caption(ui: &Ui, rect: Rect, text: &str, tone: Tone) {
    let ink = ui.palette().ink(tone);
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font::SMALL, ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    ui.painter_at(rect).galley(pos2(rect.left(), rect.center().y - galley.size().y / 2.0), galley, ink);
}
