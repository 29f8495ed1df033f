//! Pictures from the campaign, as textures.

use std::sync::Arc;

use egui::{ColorImage, Context, Response, TextureHandle, TextureOptions};

use crate::picture::Picture;
use crate::refusal::Result;
use crate::ui::file_dialogs;

/// The texture of the picture last asked for.
#[derive(Default)]
pub(crate) struct Texture(Option<(Picture, Option<TextureHandle>)>);

impl Texture {
    pub(crate) fn of(&mut self, ctx: &Context, picture: &Picture) -> Option<&TextureHandle> {
        self.0.take_if(|(loaded, _)| !Arc::ptr_eq(&loaded.0, &picture.0));
        self.0.get_or_insert_with(|| (picture.clone(), load(ctx, picture))).1.as_ref()
    }
}

fn load(ctx: &Context, picture: &Picture) -> Option<TextureHandle> {
    let (mut image, most) = (picture.decode().ok()?, ctx.input(|input| input.max_texture_side) as u32);
    if image.width().max(image.height()) > most {
        image = image.thumbnail(most, most);
    }
    let pixels = ColorImage::from_rgba_unmultiplied(
        [image.width() as usize, image.height() as usize],
        &image.into_rgba8(),
    );
    Some(ctx.load_texture("picture", pixels, TextureOptions::LINEAR))
}

/// The picture that was chosen after a click on `button`.
pub(in crate::ui) fn choose(button: &Response) -> Option<Result<Picture>> {
    let question = |dialog| file_dialogs::showing(dialog, "Pictures", &["png", "jpg", "jpeg"]).pick_file();
    file_dialogs::ask(button, question).map(|path| Picture::read(&path))
}
