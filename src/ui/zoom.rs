//! How large things are drawn: as the user wishes, as far as the window has room for the screens.

use egui::{Context, Id, Vec2};

use super::theme::size;

/// The size that was asked for, and the one that was last given.
type Sizes = (f32, f32);

fn id() -> Id {
    Id::unique("zoom")
}

fn sizes(ctx: &Context) -> Option<Sizes> {
    ctx.data_mut(|data| data.get_persisted(id()))
}

pub(super) fn wished(ctx: &Context) -> f32 {
    sizes(ctx).map_or(ctx.zoom_factor(), |(wished, _)| wished)
}

pub(super) fn wish(ctx: &Context, wished: f32) {
    let given = wished.min(room_for(ctx.content_rect().size() * ctx.zoom_factor()));
    ctx.data_mut(|data| data.insert_persisted(id(), (wished, given)));
    ctx.set_zoom_factor(given);
}

/// Call at the start of a frame.
pub(super) fn fit(ctx: &Context) {
    // Any size but the one given came from egui's own Ctrl+Plus and Ctrl+Minus.
    let unchanged = sizes(ctx).filter(|&(_, given)| given == ctx.zoom_factor());
    wish(ctx, unchanged.map_or(ctx.zoom_factor(), |(wished, _)| wished));
}

/// In steps of 5%, so that dragging the window's edge does not redraw every letter.
fn room_for(window: Vec2) -> f32 {
    let most = (window.round() / Vec2::from(size::SMALLEST_WINDOW)).min_elem();
    ((most * 20.0).floor() / 20.0).max(1.0)
}

/// A title bar and the desktop's panel.
const FRAME: Vec2 = Vec2::new(0.0, 80.0);

/// Shrinks a first window that would leave no room for its title bar and the desktop's panel.
pub(super) fn fit_the_screen(ctx: &Context) {
    if ctx.cumulative_pass_nr() > 0 {
        return;
    }
    let viewport = ctx.input(|input| input.viewport().clone());
    let fills_it = viewport.maximized == Some(true) || viewport.fullscreen == Some(true);
    let Some(screen) = viewport.monitor_size.filter(|_| !fills_it) else {
        return;
    };
    let window = ctx.viewport_rect().size();
    let fitted = window.min(screen - FRAME).max(least_size());
    if fitted.y < window.y {
        ctx.send_viewport_cmd(egui::ViewportCommand::InnerSize(fitted));
    }
}

/// A screen of the smallest size has to hold the title bar too.
pub(super) fn least_size() -> Vec2 {
    const TITLE_BAR: Vec2 = Vec2::new(0.0, 28.0);
    Vec2::from(size::SMALLEST_WINDOW) - TITLE_BAR
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screens_keep_the_room_of_the_smallest_window() {
        let windows = [[800.0, 600.0], [1024.0, 640.0], [1280.0, 800.0], [1440.0, 900.0], [1920.0, 1080.0]];
        assert_eq!(windows.map(|window| room_for(window.into())), [1.0, 1.0, 1.25, 1.4, 1.65]);
    }
}
