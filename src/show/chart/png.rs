//! SVG to PNG with a built-in font, so that a machine with no fonts draws the same picture.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::show::signature::signed_png;

const SCALE: f32 = 1.5;
const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const HEAVIEST_REGULAR: u16 = 500;

/// DejaVu Sans, whatever family is asked for. Its notice is in `LICENSE-FONT`.
struct BuiltInFont;

impl FontResolver for BuiltInFont {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let is_bold = font.weight() > HEAVIEST_REGULAR;
        Some(if is_bold { BOLD } else { REGULAR })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let bytes = if key == BOLD {
            dejavu::sans::bold()
        } else {
            dejavu::sans::regular()
        };
        Some(FontData::new(bytes, 0))
    }
}

pub(super) fn rasterise(svg: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let resolvers = Resolvers {
        font: &BuiltInFont,
        ..Resolvers::default()
    };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers)?;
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
