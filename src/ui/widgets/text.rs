//! Words, in the few styles that the window has.

use egui::{Label, Response, RichText, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::campaign::Subject;
use crate::ui::theme::{Palette, Tone, font, size, space};
use crate::words::capitalised;

pub(crate) trait Texts {
    fn palette(&self) -> &'static Palette;
    /// The name of a page or a dialog.
    fn headline(&mut self, text: impl Into<String>) -> Response;
    /// The name of a card.
    fn title(&mut self, text: impl Into<String>) -> Response;
    /// The small capitals over a group of cards.
    fn section(&mut self, text: &str) -> Response;
    fn bold(&mut self, text: impl Into<String>) -> Response;
    fn muted(&mut self, text: impl Into<String>) -> Response;
    fn caption(&mut self, text: impl Into<String>) -> Response;
    fn toned(&mut self, tone: Tone, text: impl Into<String>) -> Response;
    fn icon(&mut self, icon: Icon, tone: Tone) -> Response;
    /// A subject's icon in its colour, so that colour is never the only sign.
    fn subject_mark(&mut self, subject: Subject) -> Response;
    fn warning(&mut self, text: impl Into<String>);
    fn error(&mut self, text: impl Into<String>);
    fn chip(&mut self, tone: Tone, text: impl Into<String>) -> Response;
    /// A thin bar, filled from 0 to 1.
    fn meter(&mut self, tone: Tone, filled: f32);
}

pub(crate) fn glyph(icon: Icon) -> RichText {
    RichText::new(char::from(icon)).font(font::icon())
}

/// The serif's own line is far taller than its letters.
pub(super) fn serif(text: impl Into<String>, font: egui::FontId) -> RichText {
    RichText::new(text).line_height(Some((font.size * 1.45).round())).font(font)
}

pub(super) fn capitals(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(font::section()).extra_letter_spacing(0.8).weak()
}

fn flagged(ui: &mut Ui, icon: Icon, tone: Tone, text: String) {
    ui.horizontal_top(|ui| {
        ui.icon(icon, tone);
        ui.add(Label::new(RichText::new(text).color(ui.palette().ink(tone))).wrap());
    });
}

impl Texts for Ui {
    fn palette(&self) -> &'static Palette {
        Palette::of(self.visuals())
    }

    fn headline(&mut self, text: impl Into<String>) -> Response {
        self.add(Label::new(serif(text, font::heading())).truncate())
    }

    fn title(&mut self, text: impl Into<String>) -> Response {
        self.add(Label::new(serif(text, font::title())).truncate())
    }

    fn section(&mut self, text: &str) -> Response {
        self.label(capitals(text))
    }

    fn bold(&mut self, text: impl Into<String>) -> Response {
        self.label(RichText::new(text).font(font::strong()))
    }

    fn muted(&mut self, text: impl Into<String>) -> Response {
        self.toned(Tone::Muted, text)
    }

    fn caption(&mut self, text: impl Into<String>) -> Response {
        self.label(RichText::new(text).small().weak())
    }

    fn toned(&mut self, tone: Tone, text: impl Into<String>) -> Response {
        self.label(RichText::new(text).color(self.palette().ink(tone)))
    }

    fn icon(&mut self, icon: Icon, tone: Tone) -> Response {
        let (rect, response) = self.allocate_exact_size(egui::Vec2::splat(space::PAGE), Sense::hover());
        self.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            char::from(icon),
            font::icon(),
            self.palette().ink(tone),
        );
        response
    }

    fn subject_mark(&mut self, subject: Subject) -> Response {
        let icon = match subject {
            Subject::Characters => Icon::User,
            Subject::Healing => Icon::HeartPulse,
            Subject::Combat => Icon::Swords,
            Subject::Crafting => Icon::Anvil,
            Subject::Downtime => Icon::Hourglass,
            Subject::Travel => Icon::Footprints,
            Subject::Experience => Icon::Star,
            Subject::Money => Icon::Coins,
            Subject::Notes => Icon::StickyNote,
            Subject::World => Icon::Globe,
            Subject::Rules => Icon::BookOpen,
        };
        self.icon(icon, subject.into())
    }

    fn warning(&mut self, text: impl Into<String>) {
        flagged(self, Icon::TriangleAlert, Tone::Accent, text.into());
    }

    fn error(&mut self, text: impl Into<String>) {
        flagged(self, Icon::CircleAlert, Tone::Wound, capitalised(&text.into()));
    }

    fn chip(&mut self, tone: Tone, text: impl Into<String>) -> Response {
        let (palette, text) = (self.palette(), text.into());
        let galley = self.painter().layout_no_wrap(text.clone(), font::SMALL, palette.ink(tone));
        let (rect, response) =
            self.allocate_exact_size(vec2(galley.size().x + 2.0 * space::ITEM, size::LINE), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
        self.painter().rect_filled(rect, size::LINE / 2.0, palette.wash(tone));
        self.painter().galley(rect.center() - galley.size() / 2.0, galley, palette.text);
        response
    }

    fn meter(&mut self, tone: Tone, filled: f32) {
        let (track, _) = self.allocate_exact_size(vec2(self.available_width(), size::METER), Sense::hover());
        self.painter().rect_filled(track, size::METER, self.palette().line);
        if filled > 0.0 {
            let bar = track.with_max_x(track.left() + track.width() * filled.min(1.0));
            self.painter().rect_filled(bar, size::METER, self.palette().ink(tone));
        }
    }
}

/// At most `longest` letters. A number at the end is kept, as it tells one of a pack from another.
pub(crate) fn shortened(name: &str, longest: usize) -> String {
    if name.chars().count() <= longest {
        return name.to_owned();
    }
    let number = name.rsplit(' ').next().filter(|word| word.parse::<u16>().is_ok());
    let end = number.map_or_else(|| "…".to_owned(), |number| format!("… {number}"));
    name.chars().take(longest.saturating_sub(end.chars().count())).chain(end.chars()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_name_keeps_its_number() {
        let names = ["Wolf 3", "Crocodile (Large) 12", "Þórr of the North"];
        assert_eq!(names.map(|name| shortened(name, 10)), ["Wolf 3", "Crocod… 12", "Þórr of t…"]);
    }
}
