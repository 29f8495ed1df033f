//! Line charts.

use egui::Ui;
use egui_plot::{GridMark, HLine, Line, LineStyle, Plot, PlotPoints, VLine};

use super::Texts;
use crate::ui::theme::{Tone, size};

pub(crate) struct Chart<'a> {
    pub(crate) name: &'a str,
    pub(crate) height: f32,
    pub(crate) lines: Vec<(String, Vec<[f64; 2]>)>,
    /// Heights worth a line across the chart, with their names.
    pub(crate) levels: Vec<(String, f64)>,
    pub(crate) marker: Option<f64>,
    /// Names a place on the horizontal axis.
    pub(crate) x_label: &'a dyn Fn(f64) -> String,
}

impl Chart<'_> {
    pub(crate) fn show(self, ui: &mut Ui) {
        const TONES: [Tone; 5] = [Tone::Wound, Tone::Experience, Tone::Travel, Tone::Craft, Tone::Accent];
        const STYLES: [LineStyle; 3] =
            [LineStyle::Solid, LineStyle::Dashed { length: 8.0 }, LineStyle::Dotted { spacing: 5.0 }];
        let (palette, x_label) = (ui.palette(), self.x_label);
        let tone = |index: usize| TONES[index % TONES.len()];
        ui.horizontal_wrapped(|ui| {
            for (index, (name, _)) in self.lines.iter().enumerate() {
                ui.chip(tone(index), name);
            }
        });
        let all = self.lines.iter().flat_map(|(_, points)| points).map(|[_, y]| *y);
        let heights = spaced_out(self.levels.iter().map(|(_, y)| *y).collect(), all, self.height);
        let plot = Plot::new(self.name)
            .height(self.height)
            .show_background(false)
            .show_grid(false)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .x_axis_formatter(|mark, _| x_label(mark.value));
        let named_heights =
            |_| heights.iter().map(|&value| GridMark { value, step_size: f64::from(f32::MAX) }).collect();
        let name_of = |mark: GridMark, _: &_| {
            self.levels
                .iter()
                .find(|(_, y)| *y == mark.value)
                .map(|(name, _)| name.clone())
                .unwrap_or_default()
        };
        let plot = if heights.is_empty() {
            plot
        } else {
            plot.y_grid_spacer(named_heights).y_axis_formatter(name_of)
        };
        let shown = plot.show(ui, |plot| {
            for &y in heights.iter() {
                plot.hline(HLine::new("", y).color(palette.line));
            }
            if let Some(x) = self.marker {
                plot.vline(VLine::new("", x).color(palette.accent));
            }
            for (index, (name, points)) in self.lines.into_iter().enumerate() {
                plot.line(
                    Line::new(name, PlotPoints::new(points))
                        // As a band, a sudden step would be drawn as a wedge.
                        .allow_band(false)
                        .width(2.0_f32)
                        .color(palette.ink(tone(index)))
                        .style(STYLES[index % STYLES.len()]),
                );
            }
        });
        shown.response.accessible_name(self.name);
    }
}

/// Those of the rising `levels` whose names do not overlap, on a chart that also shows `others`.
fn spaced_out(mut levels: Vec<f64>, others: impl Iterator<Item = f64>, chart_height: f32) -> Vec<f64> {
    let (low, high) = others
        .chain(levels.iter().copied())
        .fold((f64::MAX, f64::MIN), |(low, high), y| (low.min(y), high.max(y)));
    let line = (high - low) * f64::from(size::LINE / chart_height);
    levels.dedup_by(|level, kept| *level - *kept < line);
    levels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_less_than_a_line_apart_are_left_out() {
        // Ten lines of text span 1,000, so one spans 100.
        let kept = spaced_out(vec![0.0, 60.0, 120.0, 180.0, 400.0], [1000.0].into_iter(), size::LINE * 10.0);
        assert_eq!(kept, [0.0, 120.0, 400.0]);
    }
}
