//! Line charts.

use egui::Ui;
use egui_plot::{HLine, Legend, Line, LineStyle, Plot, PlotPoints, VLine};

use super::Texts;
use crate::ui::theme::Tone;

pub(in crate::ui) struct Chart<'a> {
    pub(in crate::ui) name: &'a str,
    pub(in crate::ui) height: f32,
    pub(in crate::ui) lines: Vec<(String, Vec<[f64; 2]>)>,
    /// Heights worth a line across the chart, with their names.
    pub(in crate::ui) levels: Vec<(String, f64)>,
    pub(in crate::ui) marker: Option<f64>,
    /// Names a place on the horizontal axis.
    pub(in crate::ui) x_label: &'a dyn Fn(f64) -> String,
}

impl Chart<'_> {
    pub(in crate::ui) fn show(self, ui: &mut Ui) {
        const TONES: [Tone; 5] = [Tone::Wound, Tone::Experience, Tone::Travel, Tone::Craft, Tone::Accent];
        const STYLES: [LineStyle; 3] =
            [LineStyle::Solid, LineStyle::Dashed { length: 8.0 }, LineStyle::Dotted { spacing: 5.0 }];
        let (palette, x_label) = (ui.palette(), self.x_label);
        let left = self
            .lines
            .iter()
            .flat_map(|(_, points)| points.first())
            .map(|[x, _]| *x)
            .fold(f64::MAX, f64::min);
        let plot = Plot::new(self.name)
            .height(self.height)
            .legend(Legend::default().position(egui_plot::Corner::RightBottom))
            .show_background(false)
            .show_grid(false)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .x_axis_formatter(|mark, _| x_label(mark.value));
        let shown = plot.show(ui, |plot| {
            for (name, y) in self.levels {
                plot.hline(HLine::new("", y).color(palette.line));
                plot.text(
                    egui_plot::Text::new("", [left, y].into(), egui::RichText::new(name).small())
                        .color(palette.muted)
                        .anchor(egui::Align2::LEFT_BOTTOM),
                );
            }
            self.marker.into_iter().for_each(|x| plot.vline(VLine::new("", x).color(palette.accent)));
            for (index, (name, points)) in self.lines.into_iter().enumerate() {
                plot.line(
                    Line::new(name, PlotPoints::new(points))
                        .width(2.0_f32)
                        .color(palette.ink(TONES[index % TONES.len()]))
                        .style(STYLES[index % STYLES.len()]),
                );
            }
        });
        shown.response.accessible_name(self.name);
    }
}
