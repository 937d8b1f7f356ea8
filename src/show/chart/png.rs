//! SVG to PNG with a built-in font, so that a machine with no fonts draws the same picture.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Source;
use resvg::usvg::{Options, Tree};

use crate::show::signature::signed_png;

const SCALE: f32 = 1.5;
/// Its notice is in `LICENSE-FONT`.
const FONT: &str = "DejaVu Sans";

pub(super) fn rasterise(svg: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut options = Options::default();
    let fonts = options.fontdb_mut();
    for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(face)));
    }
    fonts.set_sans_serif_family(FONT);
    let tree = Tree::from_str(svg, &options)?;
    let width = (tree.size().width() * SCALE) as u32;
    let height = (tree.size().height() * SCALE) as u32;
    let mut pixels = Pixmap::new(width, height).ok_or("it is too large")?;
    resvg::render(
        &tree,
        Transform::from_scale(SCALE, SCALE),
        &mut pixels.as_mut(),
    );
    Ok(signed_png(&pixels.encode_png()?))
}
