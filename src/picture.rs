//! An image kept inside a campaign.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits};
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result, at_most};
use crate::words::count;

const MOST_BYTES: usize = 32 << 20;
const LONGEST_SIDE: u32 = 8192;

/// The bytes of a PNG or JPEG file; Base64 in JSON.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Picture(pub(crate) Arc<[u8]>);

impl Picture {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let picture = Self(crate::files::read(path, MOST_BYTES)?.into());
        picture.decode().map_err(|refusal| refusal.in_context(path.display()))?;
        Ok(picture)
    }

    /// Upright, whichever way the camera was held.
    pub(crate) fn decode(&self) -> Result<DynamicImage> {
        at_most("bytes in a picture", self.0.len(), MOST_BYTES)?;
        let mut reader =
            ImageReader::new(Cursor::new(&self.0)).with_guessed_format().map_err(Refusal::new)?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
        reader.limits(limits);
        let upright = reader.into_decoder().and_then(|mut decoder| {
            let orientation = decoder.orientation().unwrap_or(image::metadata::Orientation::NoTransforms);
            let mut image = DynamicImage::from_decoder(decoder)?;
            image.apply_orientation(orientation);
            Ok(image)
        });
        upright.map_err(|error| match error {
            image::ImageError::Limits(_) => {
                let limit = count(LONGEST_SIDE.into(), "pixel");
                Refusal::new(format!("the picture is too large: the limit is {limit} a side"))
            }
            _ => Refusal::new(format!("this is no sound PNG or JPEG picture ({error})")),
        })
    }

    /// No larger than `side` pixels either way.
    pub(crate) fn shrunk(&self, side: u32) -> Result<Self> {
        let image = self.decode()?;
        if image.width().max(image.height()) <= side {
            return Ok(self.clone());
        }
        Self::of_pixels(&image.thumbnail(side, side).into_rgba8())
    }

    /// As a PNG.
    pub(crate) fn of_pixels(pixels: &image::RgbaImage) -> Result<Self> {
        let mut png = Cursor::new(Vec::new());
        pixels.write_to(&mut png, image::ImageFormat::Png).map_err(Refusal::new)?;
        Ok(Self(png.into_inner().into()))
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture of {} bytes", self.0.len())
    }
}

impl TryFrom<String> for Picture {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        STANDARD.decode(text).map(|bytes| Self(bytes.into()))
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        STANDARD.encode(picture.0)
    }
}
