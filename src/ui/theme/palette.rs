//! The colours of the two themes, and what each is for.

use egui::{Color32, CornerRadius, Shadow, Stroke, Visuals};

use super::size;
use crate::campaign::Subject;

pub(crate) struct Palette {
    pub(crate) ground: Color32,
    pub(crate) panel: Color32,
    pub(crate) card: Color32,
    pub(crate) line: Color32,
    pub(crate) text: Color32,
    pub(crate) muted: Color32,
    /// What an empty field says.
    pub(crate) hint: Color32,
    pub(crate) accent: Color32,
    wound: Color32,
    craft: Color32,
    travel: Color32,
    experience: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(super) const DARK: Palette = Palette {
    ground: rgb(0x17181c),
    panel: rgb(0x1e2026),
    card: rgb(0x262932),
    line: rgb(0x343844),
    text: rgb(0xe8e4da),
    muted: rgb(0xa3a5af),
    hint: rgb(0x82848e),
    accent: rgb(0xe0a84e),
    wound: rgb(0xec8a80),
    craft: rgb(0xad99f0),
    travel: rgb(0x66b892),
    experience: rgb(0x6fb0e6),
};

pub(super) const LIGHT: Palette = Palette {
    ground: rgb(0xf4f0e6),
    panel: rgb(0xebe5d6),
    card: rgb(0xfffdf8),
    line: rgb(0xd9d1bd),
    text: rgb(0x29251d),
    muted: rgb(0x686252),
    hint: rgb(0x736c5b),
    accent: rgb(0x8a580a),
    wound: rgb(0xb5392e),
    craft: rgb(0x6448b8),
    travel: rgb(0x22704a),
    experience: rgb(0x25699f),
};

/// What a colour is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Muted,
    Accent,
    Wound,
    Craft,
    Travel,
    Experience,
}

impl From<Subject> for Tone {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Healing | Subject::Combat => Self::Wound,
            Subject::Crafting | Subject::Downtime => Self::Craft,
            Subject::Travel => Self::Travel,
            Subject::Experience => Self::Experience,
            Subject::Money | Subject::Notes | Subject::World => Self::Accent,
            Subject::Characters | Subject::Rules => Self::Muted,
        }
    }
}

impl Palette {
    pub(crate) fn of(visuals: &Visuals) -> &'static Self {
        if visuals.dark_mode { &DARK } else { &LIGHT }
    }

    pub(crate) fn ink(&self, tone: Tone) -> Color32 {
        match tone {
            Tone::Plain => self.text,
            Tone::Muted => self.muted,
            Tone::Accent => self.accent,
            Tone::Wound => self.wound,
            Tone::Craft => self.craft,
            Tone::Travel => self.travel,
            Tone::Experience => self.experience,
        }
    }

    /// A tint to lie behind text of the same tone.
    pub(crate) fn wash(&self, tone: Tone) -> Color32 {
        self.card.lerp_to_gamma(self.ink(tone), 0.12)
    }

    /// A stronger tint, to lie behind plain text.
    pub(crate) fn fill(&self, tone: Tone) -> Color32 {
        self.card.lerp_to_gamma(self.ink(tone), 0.38)
    }

    /// The colour of a terrain on the map.
    pub(crate) fn terrain(&self, terrain: &str) -> Color32 {
        let crate::cartography::Colours { dark, light } = crate::cartography::terrain_colours(terrain);
        rgb(if self.ground == DARK.ground { dark } else { light })
    }

    pub(crate) fn terrain_symbol(&self, terrain: &str) -> Color32 {
        self.terrain(terrain).lerp_to_gamma(self.text, 0.36)
    }

    /// A map's picture is dimmed in the dark, or pale roads and names would be lost on it.
    pub(crate) fn picture_tint(&self) -> Color32 {
        if self.ground == DARK.ground { rgb(0x999999) } else { Color32::WHITE }
    }

    /// The lines between hexes. Over a picture of unknown colours they are grey.
    pub(crate) fn grid(&self, is_over_a_picture: bool) -> Stroke {
        let shade = Color32::from_black_alpha(if self.ground == DARK.ground { 70 } else { 26 });
        Stroke::new(1.0, if is_over_a_picture { rgb(0x484848).gamma_multiply(0.7) } else { shade })
    }

    pub(crate) fn hairline(&self) -> Stroke {
        Stroke::new(1.0, self.line)
    }

    pub(crate) fn outline(&self, tone: Tone) -> Stroke {
        Stroke::new(1.0, self.ink(tone))
    }

    pub(crate) fn bold_line(&self, tone: Tone) -> Stroke {
        Stroke::new(2.0, self.ink(tone))
    }

    pub(super) fn dress(&self, visuals: &mut Visuals) {
        let shadow = Shadow {
            offset: [0, 6],
            blur: 18,
            spread: 0,
            color: Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 40 }),
        };
        visuals.panel_fill = self.ground;
        visuals.window_fill = self.card;
        visuals.window_stroke = self.hairline();
        (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
        (visuals.window_corner_radius, visuals.menu_corner_radius) =
            (CornerRadius::same(size::RADIUS + 2), CornerRadius::same(size::RADIUS + 2));
        visuals.extreme_bg_color = self.ground;
        visuals.faint_bg_color = self.card.lerp_to_gamma(self.panel, 0.5);
        visuals.weak_text_color = Some(self.muted);
        (visuals.hyperlink_color, visuals.warn_fg_color, visuals.error_fg_color) =
            (self.accent, self.accent, self.wound);
        visuals.selection.bg_fill = self.fill(Tone::Accent);
        // It is also the colour of selected text.
        visuals.selection.stroke = self.outline(Tone::Plain);
        visuals.text_cursor.stroke = self.bold_line(Tone::Accent);
        // A blinking cursor would repaint an idle window.
        visuals.text_cursor.blink = false;
        visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
        let widgets = &mut visuals.widgets;
        for (widget, fill, stroke) in [
            (&mut widgets.noninteractive, self.card, self.hairline()),
            (&mut widgets.inactive, self.card, self.hairline()),
            (&mut widgets.hovered, self.wash(Tone::Muted), self.outline(Tone::Muted)),
            (&mut widgets.active, self.wash(Tone::Accent), self.outline(Tone::Accent)),
            (&mut widgets.open, self.wash(Tone::Muted), self.outline(Tone::Accent)),
        ] {
            (widget.weak_bg_fill, widget.bg_fill, widget.bg_stroke) = (fill, self.ground, stroke);
            widget.fg_stroke = self.outline(Tone::Plain);
            widget.corner_radius = CornerRadius::same(size::RADIUS);
            widget.expansion = 0.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |colour: Color32| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
    }

    #[test]
    fn all_text_has_a_contrast_of_at_least_4_5() {
        for palette in [&DARK, &LIGHT] {
            assert!(contrast(palette.hint, palette.ground) >= 4.5);
            for tone in [
                Tone::Plain,
                Tone::Muted,
                Tone::Accent,
                Tone::Wound,
                Tone::Craft,
                Tone::Travel,
                Tone::Experience,
            ] {
                for behind in [palette.ground, palette.panel, palette.card, palette.wash(tone)] {
                    assert!(contrast(palette.ink(tone), behind) >= 4.5, "{tone:?} on {behind:?}");
                }
                assert!(
                    tone == Tone::Plain || contrast(palette.text, palette.fill(tone)) >= 4.5,
                    "text on {tone:?}"
                );
            }
        }
    }
}
