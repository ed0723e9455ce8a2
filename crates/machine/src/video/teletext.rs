//! The SAA5050 teletext character generator.
//!
//! It has no registers. Codes 0 to 31 in a row set how the rest of that row looks.
//!
//! Modelled: colours, contiguous and separated graphics, hold, double height, flash, conceal, and
//! rounding. Not: boxing, the reveal input, and the chip's own glyphs, since these are drawn for
//! Scops.

use super::glyphs::{BLANK_ROW, Shape, Shapes};
use serde::{Deserialize, Serialize};

const LINES_PER_ROW: u8 = 10;
const WHITE: u8 = 7;
const FLASH: u8 = 0x08;
const DOUBLE_HEIGHT: u8 = 0x0D;

/// What the control codes so far in a line have set.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Attributes {
    foreground: u8,
    background: u8,
    graphics: bool,
    separated: bool,
    flashing: bool,
    concealed: bool,
    double_height: bool,
    holding: bool,
    held: Shape,
}

impl Default for Attributes {
    fn default() -> Self {
        Self {
            foreground: WHITE,
            background: 0,
            graphics: false,
            separated: false,
            flashing: false,
            concealed: false,
            double_height: false,
            holding: false,
            held: Shape::BLANK,
        }
    }
}

/// How a shape is drawn on the present scanline.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Look {
    colours: [u8; 16],
    /// The shape's row for each field.
    rows: [u8; 2],
}

impl Look {
    #[inline(always)]
    fn dots(&self, shapes: &Shapes, shape: Shape) -> [[u8; 16]; 2] {
        let dots = |field: usize| {
            let coverage = shapes.coverage(shape, self.rows[field]);
            std::array::from_fn(|dot| coverage[dot] | self.colours[dot])
        };
        [dots(0), dots(1)]
    }
}

/// The codes in a row that make it depend on the field, or affect the next row.
#[derive(Clone, Copy, Default)]
pub struct Features {
    flashes: bool,
    has_double_height: bool,
}

impl Features {
    pub fn of(bytes: &[u8]) -> Self {
        let has = |code| {
            bytes
                .iter()
                .fold(false, |has, byte| has | (byte & 0x7F == code))
        };
        Self {
            flashes: has(FLASH),
            has_double_height: has(DOUBLE_HEIGHT),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Teletext {
    attributes: Attributes,
    /// Follows from the attributes, and changes only at a control code.
    look: Look,
    line: u8,
    row_has_double_height: bool,
    in_lower_row: bool,
    flash_off: bool,
}

impl Teletext {
    /// Flashing text is hidden for 16 fields in 64.
    pub fn start_field(&mut self, fields: u8) {
        *self = Self {
            flash_off: fields % 64 < 16,
            ..Self::default()
        };
        self.look = self.look_after(&self.attributes);
    }

    /// For one that has come from a file.
    pub fn within_row(self) -> Self {
        let line = self.line % LINES_PER_ROW;
        Self { line, ..self }
    }

    pub fn is_between_lines(&self) -> bool {
        self.attributes == Attributes::default() && self.look == self.look_after(&self.attributes)
    }

    /// All that a whole line's dots depend on, besides its codes.
    pub fn place(&self, features: Features) -> u16 {
        let is_flashed = self.flash_off && features.flashes;
        u16::from(self.line) << 2 | u16::from(self.in_lower_row) << 1 | u16::from(is_flashed)
    }

    /// Ends a whole line, whether or not its characters have been through the chip.
    #[inline]
    pub fn pass_line(&mut self, features: Features) {
        self.row_has_double_height |= features.has_double_height;
        self.end_line();
    }

    #[inline]
    pub fn end_line(&mut self) {
        self.attributes = Attributes::default();
        self.line += 1;
        if self.line == LINES_PER_ROW {
            self.line = 0;
            self.in_lower_row =
                std::mem::take(&mut self.row_has_double_height) && !self.in_lower_row;
        }
        self.look = self.look_after(&self.attributes);
    }

    /// The next character's dots, in each field.
    #[inline(always)]
    pub fn next_character(&mut self, shapes: &Shapes, byte: u8) -> [[u8; 16]; 2] {
        let code = byte & 0x7F;
        let (shape, look) = if code < 0x20 {
            self.control_character(code)
        } else {
            (self.printable(code), self.look)
        };
        look.dots(shapes, shape)
    }

    /// As `next_character` for each byte, keeping what plain letters need out of memory.
    #[inline(never)]
    pub fn next_characters(&mut self, shapes: &Shapes, bytes: &[u8], fields: [&mut [[u8; 16]]; 2]) {
        let [upper, lower] = fields;
        let (mut look, mut graphics) = (self.look, self.attributes.graphics);
        for ((upper, lower), &byte) in upper.iter_mut().zip(lower).zip(bytes) {
            if byte & 0x60 != 0 && !graphics {
                [*upper, *lower] = look.dots(shapes, Shape::letter(byte & 0x7F));
            } else {
                [*upper, *lower] = self.next_character(shapes, byte);
                (look, graphics) = (self.look, self.attributes.graphics);
            }
        }
    }

    #[inline(never)]
    fn control_character(&mut self, code: u8) -> (Shape, Look) {
        let before = self.attributes;
        let shape = self.obey(code);
        self.look = self.look_after(&self.attributes);
        (shape, self.look_after(&before))
    }

    /// Colours, flashing and revealing start after their code; steady and conceal start at it.
    #[inline]
    fn look_after(&self, before: &Attributes) -> Look {
        let now = &self.attributes;
        let hidden = (before.flashing && now.flashing && self.flash_off)
            || before.concealed
            || now.concealed
            || (self.in_lower_row && !now.double_height);
        let rows = match (hidden, now.double_height) {
            (true, _) => [BLANK_ROW; 2],
            (false, true) => [self.line + if self.in_lower_row { LINES_PER_ROW } else { 0 }; 2],
            (false, false) => [2 * self.line, 2 * self.line + 1],
        };
        Look {
            colours: [now.background | before.foreground << 3; 16],
            rows,
        }
    }

    #[inline(always)]
    fn printable(&mut self, code: u8) -> Shape {
        let attributes = &mut self.attributes;
        if attributes.graphics && code & 0x20 != 0 {
            attributes.held = Shape::mosaic(code, attributes.separated);
            return attributes.held;
        }
        Shape::letter(code)
    }

    #[inline(always)]
    fn obey(&mut self, code: u8) -> Shape {
        let before = self.attributes;
        let attributes = &mut self.attributes;
        match code {
            0x01..=0x07 | 0x11..=0x17 => {
                attributes.foreground = code & 7;
                attributes.graphics = code & 0x10 != 0;
                attributes.concealed = false;
            }
            FLASH | 0x09 => attributes.flashing = code == FLASH,
            0x0C | DOUBLE_HEIGHT => {
                attributes.double_height = code == DOUBLE_HEIGHT;
                self.row_has_double_height |= attributes.double_height;
            }
            0x18 => attributes.concealed = true,
            0x19 | 0x1A => attributes.separated = code == 0x1A,
            0x1C => attributes.background = 0,
            0x1D => attributes.background = attributes.foreground,
            0x1E | 0x1F => attributes.holding = code == 0x1E,
            _ => {}
        }
        // Unlike the broadcast standard, this chip forgets the held shape at any code that it does
        // not cover (beebjit's teletext.c).
        let covers = before.graphics
            && (before.holding || attributes.holding)
            && before.double_height == attributes.double_height;
        if !covers {
            attributes.held = Shape::BLANK;
        }
        attributes.held
    }
}
