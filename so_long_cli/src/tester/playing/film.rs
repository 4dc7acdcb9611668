//! The pictures of one try: its last one, and an animation of them all.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use image::RgbImage;
use image::imageops::thumbnail;

use crate::output::Failure;
use crate::tester::watch::picture::Picture;

/// An animation is no wider or higher than this.
const LONGEST_SIDE: usize = 640;
/// When an animation has this many frames, every other one is dropped.
const MOST_FRAMES: usize = 400;
/// How long a frame and the last one are shown, in hundredths of a second.
const DELAYS: (u16, u16) = (12, 200);
/// The speed of reducing a frame's colours, from 1 to 30.
const QUANTISING_SPEED: i32 = 20;

pub(super) struct Film {
    last: Option<Picture>,
    /// `None` if no animation is wanted.
    frames: Option<Vec<RgbImage>>,
}

impl Film {
    pub(super) fn new(is_animated: bool) -> Self {
        Self { last: None, frames: is_animated.then(Vec::new) }
    }

    pub(super) fn add(&mut self, picture: Option<&Picture>) {
        let Some(picture) = picture.filter(|&picture| Some(picture) != self.last.as_ref()) else {
            return;
        };
        self.last = Some(picture.clone());
        let Some(frames) = &mut self.frames else { return };
        if frames.len() >= MOST_FRAMES {
            *frames = std::mem::take(frames).into_iter().step_by(2).collect();
        }
        let (width, height) = picture.size();
        let scale = width.max(height).div_ceil(LONGEST_SIDE);
        let size = frames
            .first()
            .map_or(((width / scale) as u32, (height / scale) as u32), RgbImage::dimensions);
        frames.push(thumbnail(&picture.to_image(), size.0, size.1));
    }

    /// Writes the last picture as this PNG, and the animation as a GIF beside it. Returns their paths.
    pub(super) fn keep(&self, png: &Path) -> Result<(Option<PathBuf>, Option<PathBuf>), Failure> {
        let Some(last) = &self.last else { return Ok((None, None)) };
        last.to_image().save(png).map_err(|error| Failure::at(png, error))?;
        let Some(frames) = &self.frames else { return Ok((Some(png.to_owned()), None)) };
        let gif = png.with_extension("gif");
        write_gif(frames, &gif).map_err(|error| Failure::at(&gif, error))?;
        Ok((Some(png.to_owned()), Some(gif)))
    }
}

fn write_gif(frames: &[RgbImage], path: &Path) -> Result<(), gif::EncodingError> {
    let (width, height) = frames.first().map(RgbImage::dimensions).unwrap_or_default();
    let (width, height) = (width as u16, height as u16);
    let mut encoder = gif::Encoder::new(BufWriter::new(File::create(path)?), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for (index, image) in frames.iter().enumerate() {
        let mut frame = gif::Frame::from_rgb_speed(width, height, image, QUANTISING_SPEED);
        frame.delay = if index + 1 == frames.len() { DELAYS.1 } else { DELAYS.0 };
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?.into_inner().map(drop).map_err(std::io::Error::from)?)
}
