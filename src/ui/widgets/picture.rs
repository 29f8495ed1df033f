//! Pictures from the campaign, as textures.

use std::sync::Arc;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use crate::picture::Picture;
use crate::refusal::Result;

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

/// Asks for a file; `None` if the user chose none.
pub(crate) fn choose() -> Option<Result<Picture>> {
    crate::ui::file_dialogs::ask(|dialog| dialog.add_filter("Pictures", &["png", "jpg", "jpeg"]).pick_file())
        .map(|path| Picture::read(&path))
}
