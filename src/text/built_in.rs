//! The fonts that every scene may use.

use std::borrow::Cow;

/// Gives a built-in font by the name of its file, if there is one of that name.
pub type FontSupply = fn(&str) -> Option<Cow<'static, [u8]>>;

/// Each family's regular, bold, italic and bold italic.
pub const SERIF: [&str; 4] = [
    "LibertinusSerif-Regular.otf",
    "LibertinusSerif-Bold.otf",
    "LibertinusSerif-Italic.otf",
    "LibertinusSerif-BoldItalic.otf",
];
pub const SANS: [&str; 4] =
    ["Arimo-Regular.ttf", "Arimo-Bold.ttf", "Arimo-Italic.ttf", "Arimo-BoldItalic.ttf"];

static SERIF_BYTES: [&[u8]; 4] = [
    include_bytes!("libertinus/LibertinusSerif-Regular.otf"),
    include_bytes!("libertinus/LibertinusSerif-Bold.otf"),
    include_bytes!("libertinus/LibertinusSerif-Italic.otf"),
    include_bytes!("libertinus/LibertinusSerif-BoldItalic.otf"),
];
static SANS_BYTES: [&[u8]; 4] = [
    include_bytes!("arimo/Arimo-Regular.ttf"),
    include_bytes!("arimo/Arimo-Bold.ttf"),
    include_bytes!("arimo/Arimo-Italic.ttf"),
    include_bytes!("arimo/Arimo-BoldItalic.ttf"),
];

/// The usual supply. A program that never names it is linked without the fonts' 1.4 MB.
pub fn embedded_font(file: &str) -> Option<Cow<'static, [u8]>> {
    let mut fonts = SERIF.into_iter().zip(SERIF_BYTES).chain(SANS.into_iter().zip(SANS_BYTES));
    match fonts.find(|(name, _)| *name == file) {
        Some((_, bytes)) => Some(bytes.into()),
        None => ratex_katex_fonts::ttf_bytes(file),
    }
}
