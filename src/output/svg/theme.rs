//! CSS that takes a figure's theme from the colour of the text round it.
//!
//! Sites name their themes in many ways, and some in none, but in each the text can be read. So a
//! paint is a relative colour `from currentColor`, whose channels weigh its light and dark values by
//! steps in the text's luminance.

use super::style::{SCOPE, hex};
use crate::drawing::{Paint, Palette};

/// Text as pale as this grey is taken for a dark page's. It lies between the two Solarized themes,
/// whose texts are the most alike of any pair in common use.
const PALE_TEXT: u32 = 132;

/// Text between these greys is readable on both black and white, so it says little of the page.
/// The ink then takes the text's own colour, and can be seen wherever that can.
const DOUBTFUL_TEXT: [u32; 2] = [106, 158];

/// The value of `fill` or `stroke` for a paint.
pub fn value(paint: Paint) -> String {
    let [light, dark] = [paint.light, paint.dark].map(|it| [it.r, it.g, it.b].map(i32::from));
    let channels = [0, 1, 2].map(|index| {
        let (light, dark, text) = (light[index], dark[index], ["r", "g", "b"][index]);
        match paint == Palette::THEMED.ink {
            true => {
                format!("calc({light} + ({text} - {light})*var(--a) + ({dark} - {text})*var(--b))")
            }
            false => format!("calc({light} + {}*var(--p))", dark - light),
        }
    });
    let value = format!("rgb(from currentColor {}/1)", channels.join(" "));
    if paint == Palette::THEMED.ink {
        format!("var(--scene-ink,{value})")
    } else if paint == Palette::THEMED.background {
        format!("var(--scene-background,{value})")
    } else {
        value
    }
}

/// The declarations that [`value`] needs on an element, or on one round it.
pub fn variables() -> String {
    // Squaring a channel is near enough to undoing sRGB's curve.
    let luminance = "--y:(.21*r*r + .72*g*g + .07*b*b)";
    let step = |name, grey: u32| format!("--{name}:clamp(0,var(--y) - {},1)", grey * grey);
    let steps = [step('p', PALE_TEXT), step('a', DOUBTFUL_TEXT[0]), step('b', DOUBTFUL_TEXT[1])];
    format!("{luminance};{}", steps.join(";"))
}

/// The sheet round `rules` that use [`value`]. Converters skip it, as do browsers that lack it.
pub fn sheet(rules: &str, inline: bool) -> String {
    // A file by itself has no text round it, and this gives it the reader's.
    let alone = if inline { "" } else { ".§:root{color-scheme:light dark}" };
    // A browser may leave out a dark page's background and darken its text, and CSS cannot tell. So
    // the figure prints light, on a white ground that is left out whenever the page's is.
    let ink = hex(Palette::THEMED.ink.light);
    let print = format!(
        "@media print{{.{SCOPE}{{background:rgb(from currentColor 255 255 255/var(--a))}}\
         .{SCOPE} *{{color:{ink}}}}}"
    );
    format!(
        "@supports (color:rgb(from currentColor r g b)){{\
         .{SCOPE}{{{}}}{alone}{rules}{print}}}",
        variables()
    )
}
