//! A QR code as text, two of its rows to a line.

use qrcode::{Color, EcLevel, QrCode};

/// The light border, in modules. The standard's four would not fit in 24 lines, and phones need less.
const BORDER: usize = 2;
/// Black and white in a terminal's 256 colours, which no theme changes.
pub const BLACK: u8 = 16;
pub const WHITE: u8 = 231;

/// The light modules are the ink, so it is to be drawn in white on black.
pub fn lines(text: &str) -> Vec<String> {
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else { return Vec::new() };
    let (inside, side) = (BORDER..BORDER + code.width(), code.width() + 2 * BORDER);
    let is_dark = |x, y| {
        inside.contains(&x) && inside.contains(&y) && code[(x - BORDER, y - BORDER)] == Color::Dark
    };
    let cell = |x, y| match (is_dark(x, y), is_dark(x, y + 1)) {
        (true, true) => ' ',
        (true, false) => '▄',
        (false, true) => '▀',
        (false, false) => '█',
    };
    (0..side).step_by(2).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect()
}
