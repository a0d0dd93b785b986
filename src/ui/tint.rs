//! Arithmetic on colours.

use crate::defs::Color;

pub const BLACK: Color = Color([0; 3]);
pub const WHITE: Color = Color([255; 3]);

/// So many percent of the way from one to the other.
pub fn mix(from: Color, to: Color, percent: u8) -> Color {
    let blend =
        |at: usize| (u32::from(from.0[at]) * u32::from(100 - percent) + u32::from(to.0[at]) * u32::from(percent)) / 100;
    Color([0, 1, 2].map(|at| blend(at) as u8))
}

/// As it looks in a light.
pub fn lit(color: Color, light: Color) -> Color {
    Color([0, 1, 2].map(|at| (u32::from(color.0[at]) * u32::from(light.0[at]) / 255) as u8))
}

/// With most of its white taken out, so that a pale colour still shows on a ground that is mixed with it.
pub fn deep(color: Color) -> Color {
    let white = (color.0.into_iter().min().unwrap_or(0) / 4 * 3).min(chroma(color).saturating_mul(2));
    Color(color.0.map(|channel| channel - white))
}

pub fn grey(Color([red, green, blue]): Color) -> Color {
    Color([((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10) as u8; 3])
}

/// How far it is from a grey.
pub fn chroma(Color([red, green, blue]): Color) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// As WCAG 2 defines it, from 1 to 21.
pub fn contrast(a: Color, b: Color) -> f64 {
    let (a, b) = (luminance(a) + 0.05, luminance(b) + 0.05);
    a.max(b) / a.min(b)
}

pub fn luminance(color: Color) -> f64 {
    let linear = color.0.map(|channel| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
}

/// In degrees, from red.
pub fn hue(color: Color) -> f64 {
    let [red, green, blue] = color.0.map(f64::from);
    (3f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees()
}
