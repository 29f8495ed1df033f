//! Things to press and to type in.

use egui::{Button, Key, Label, Margin, Response, RichText, Role, Sense, TextEdit, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::Texts;
use super::text::{capitals, glyph, serif};
use crate::ui::theme::{Tone, font, size, space};
use crate::words::Keyword;

pub(crate) trait Controls {
    /// A [`Self::compact`] button among many of its label, told apart by what it acts on.
    fn act_on(&mut self, label: &str, what: &str) -> bool {
        self.compact(label).accessible_name(format!("{label}: {what}")).clicked()
    }
    /// A menu closes after a choice by keyboard too.
    fn menu_item(&mut self, text: &str) -> Response;
    /// The one button that a screen or dialog is there for.
    fn primary(&mut self, text: &str) -> Response;
    fn secondary(&mut self, text: impl Into<String>) -> Response;
    /// A button that fits in a line of text.
    fn compact(&mut self, text: &str) -> Response;
    fn icon_button(&mut self, icon: Icon, name: &str) -> Response;
    /// One of several buttons of which some are chosen.
    fn option(&mut self, is_chosen: bool, text: impl Into<String>) -> Response;
    /// A row of options for a keyword; returns whether it changed.
    fn options<K: Keyword>(&mut self, value: &mut K) -> bool;
    /// The parts of a screen, of which one is shown.
    fn tabs<K: Keyword>(&mut self, current: &mut K) -> bool {
        self.tabs_among(K::ALL, current)
    }
    fn tabs_among<K: Keyword>(&mut self, tabs: &[K], current: &mut K) -> bool {
        self.titled_tabs(tabs, current, K::label)
    }
    fn titled_tabs<T: Copy + PartialEq>(
        &mut self,
        tabs: &[T],
        current: &mut T,
        title: fn(T) -> &'static str,
    ) -> bool;
    fn some_tabs<K: Keyword>(&mut self, current: &mut K, is_offered: impl Fn(K) -> bool) -> bool {
        let offered: Vec<K> = K::ALL.iter().copied().filter(|&tab| is_offered(tab)).collect();
        *current = offered.first().filter(|_| !offered.contains(current)).copied().unwrap_or(*current);
        self.tabs_among(&offered, current)
    }
    /// Options of which any number are chosen.
    fn toggles<K: Keyword>(&mut self, offered: &[K], chosen: &mut Vec<K>) {
        for candidate in offered {
            match (
                chosen.contains(candidate),
                self.option(chosen.contains(candidate), candidate.label()).clicked(),
            ) {
                (true, true) => chosen.retain(|other| other != candidate),
                (false, true) => chosen.push(*candidate),
                (_, false) => {}
            }
        }
    }
    /// A count between a minus and a plus, named `[fewer, more]`. Laid out from the right.
    fn stepper(&mut self, count: &mut i64, names: [String; 2]);
    /// A name that leads to the thing named.
    fn name_link(&mut self, text: impl Into<String>) -> Response;
    fn title_link(&mut self, text: &str) -> Response;
    fn section_link(&mut self, text: &str) -> Response;
    fn text_box(&mut self, text: &mut String, hint: &str) -> Response;
    fn search_box(&mut self, query: &mut String, name: &str) -> Response;

    fn focus_ring(&self, response: &Response);
}

/// Whether Enter has just ended the typing in a field.
pub(crate) fn was_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

fn tall(button: Button<'_>) -> Button<'_> {
    button.min_size(vec2(size::CONTROL, size::CONTROL))
}

fn link(ui: &mut Ui, text: RichText) -> Response {
    let name = text.text().to_owned();
    let response = ui
        .add(Label::new(text).truncate().sense(Sense::click()))
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, &name));
    if response.hovered() {
        ui.painter().hline(
            response.rect.x_range(),
            response.rect.bottom(),
            ui.palette().outline(Tone::Accent),
        );
    }
    response
}

impl Controls for Ui {
    fn primary(&mut self, text: &str) -> Response {
        let palette = self.palette();
        let response = self.add(tall(
            Button::new(RichText::new(text).font(font::strong()).color(palette.ground)).fill(palette.accent),
        ));
        self.focus_ring(&response);
        response
    }

    fn secondary(&mut self, text: impl Into<String>) -> Response {
        self.add(tall(Button::new(text.into())))
    }

    fn compact(&mut self, text: &str) -> Response {
        let padding =
            std::mem::replace(&mut self.spacing_mut().button_padding, vec2(space::ITEM, space::HAIR));
        let response =
            self.add(Button::new(RichText::new(text).small()).wrap_mode(egui::TextWrapMode::Extend));
        self.spacing_mut().button_padding = padding;
        response
    }

    fn icon_button(&mut self, icon: Icon, name: &str) -> Response {
        let padding = std::mem::replace(
            &mut self.spacing_mut().button_padding,
            vec2(space::SMALL + space::HAIR, space::SMALL),
        );
        let response = self.add(Button::new(glyph(icon)).frame_when_inactive(false));
        self.spacing_mut().button_padding = padding;
        response.accessible_name(name).on_hover_text(name)
    }

    fn menu_item(&mut self, text: &str) -> Response {
        let item = self.button(text);
        if item.clicked() {
            self.close();
        }
        item
    }

    fn option(&mut self, is_chosen: bool, text: impl Into<String>) -> Response {
        let (palette, text) = (self.palette(), text.into());
        let button = match is_chosen {
            true => Button::new(RichText::new(&text).color(palette.accent))
                .fill(palette.wash(Tone::Accent))
                .stroke(palette.outline(Tone::Accent)),
            false => Button::new(&text),
        };
        let response = self.add(tall(button).wrap_mode(egui::TextWrapMode::Extend));
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &text));
        self.focus_ring(&response);
        response
    }

    fn options<K: Keyword>(&mut self, value: &mut K) -> bool {
        let before = *value;
        for &keyword in K::ALL {
            if self.option(keyword == before, keyword.label()).clicked() {
                *value = keyword;
            }
        }
        *value != before
    }

    fn titled_tabs<T: Copy + PartialEq>(
        &mut self,
        tabs: &[T],
        current: &mut T,
        title: fn(T) -> &'static str,
    ) -> bool {
        let (palette, before) = (self.palette(), *current);
        let row = self.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for &tab in tabs {
                let text =
                    RichText::new(title(tab)).color(if tab == before { palette.text } else { palette.muted });
                let response = ui.add(
                    tall(Button::new(text)).frame_when_inactive(false).wrap_mode(egui::TextWrapMode::Extend),
                );
                response.widget_info(|| WidgetInfo::selected(Role::Tab, true, tab == before, title(tab)));
                if tab == before {
                    ui.painter().hline(
                        response.rect.x_range().shrink(space::ITEM),
                        response.rect.bottom(),
                        palette.bold_line(Tone::Accent),
                    );
                }
                *current = if response.clicked() { tab } else { *current };
            }
        });
        self.painter().hline(
            self.max_rect().x_range(),
            row.response.rect.bottom() + space::HAIR,
            palette.hairline(),
        );
        self.add_space(space::SMALL + space::HAIR);
        *current != before
    }

    fn stepper(&mut self, count: &mut i64, [fewer, more]: [String; 2]) {
        *count += i64::from(self.icon_button(Icon::Plus, &more).clicked());
        self.add_sized([space::PAGE, size::LINE], Label::new(count.to_string()));
        *count -= i64::from(self.icon_button(Icon::Minus, &fewer).clicked());
    }

    fn name_link(&mut self, text: impl Into<String>) -> Response {
        link(self, RichText::new(text))
    }

    fn title_link(&mut self, text: &str) -> Response {
        link(self, serif(text, font::title()))
    }

    fn section_link(&mut self, text: &str) -> Response {
        link(self, capitals(text))
    }

    fn text_box(&mut self, text: &mut String, hint: &str) -> Response {
        let margin = Margin::from(vec2(space::ITEM, space::SMALL + space::HAIR));
        let (field, ink) = (TextEdit::singleline(text).hint_text(hint).margin(margin), self.palette().hint);
        let muted = self.visuals_mut().weak_text_color.replace(ink);
        let response = self.add(field.desired_width(self.available_width()));
        self.visuals_mut().weak_text_color = muted;
        response
    }

    fn search_box(&mut self, query: &mut String, name: &str) -> Response {
        self.text_box(query, &format!("{name}…")).accessible_name(name)
    }

    fn focus_ring(&self, response: &Response) {
        if response.has_focus() {
            let ring = self.palette().bold_line(Tone::Plain);
            self.painter().rect_stroke(response.rect, size::RADIUS, ring, egui::StrokeKind::Inside);
        }
    }
}
