//! The monitor: a beam that follows the sync pulses, and the picture that it leaves.

use super::canvas::{Canvas, LINES, Record};
use super::frame::{FRAME_HEIGHT, FRAME_WIDTH, Frame};
use super::nula::Colour;
use super::weave::Weave;
use bytemuck::{Pod, cast_slice_mut};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Room either side of a line for a character that is partly off the picture.
const MARGIN: usize = 16;
const LINE_BYTES: usize = FRAME_WIDTH + 2 * MARGIN;
/// From the middle of the horizontal sync to the picture's left edge, in dots.
const BACK_PORCH: i32 = 144;
/// From the start of the vertical sync to the picture's top, in lines.
const TOP_BLANKING: i32 = 20;
/// With no sync, a monitor flies back by itself, a little late.
const FREE_RUNNING_DOTS: i32 = 1200;
const FREE_RUNNING_LINES: i32 = 380;
/// It also ignores a vertical sync that comes far too soon.
const FEWEST_LINES: i32 = 128;

/// Which of the picture's two rows for a scanline to fill.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rows {
    /// The upper line's dots, twice.
    Doubled,
    /// Each from its own line, though a real monitor would show only the `lower` or the upper.
    Both { lower: bool },
    /// One row from the upper line's dots; the other stays from the field before.
    Woven { lower: bool },
}

/// The two lines under the beam, and the picture so far, in one kind of dot.
#[derive(Clone)]
struct Plane<Dot> {
    lines: [[Dot; LINE_BYTES]; 2],
    painting: Vec<Dot>,
}

impl<Dot: Pod + Default> Plane<Dot> {
    fn new() -> Self {
        Self {
            lines: [[Dot::default(); LINE_BYTES]; 2],
            painting: vec![Dot::default(); FRAME_WIDTH * FRAME_HEIGHT],
        }
    }

    fn bytes(&mut self) -> [&mut [u8]; 2] {
        [self.lines.as_flattened_mut(), &mut self.painting].map(cast_slice_mut)
    }

    /// Moves the lines to the picture, if they are on it.
    #[inline]
    fn end_line(&mut self, line: Option<usize>, rows: Rows, finished: &[Dot]) {
        for y in line.into_iter().flat_map(|line| [2 * line, 2 * line + 1]) {
            let row = y * FRAME_WIDTH..(y + 1) * FRAME_WIDTH;
            let dots = match rows {
                Rows::Woven { lower } if usize::from(lower) != y % 2 => &finished[row.clone()],
                Rows::Both { .. } => &self.lines[y % 2][MARGIN..][..FRAME_WIDTH],
                _ => &self.lines[0][MARGIN..][..FRAME_WIDTH],
            };
            self.painting[row].copy_from_slice(dots);
        }
        self.lines[0].fill(Dot::default());
        if matches!(rows, Rows::Both { .. }) {
            self.lines[1].fill(Dot::default());
        }
    }
}

#[derive(Clone)]
pub struct Monitor {
    pub finished: Frame,
    weave: Weave,
    plain: Plane<u8>,
    /// What the picture so far holds, and then the finished one.
    records: [Record; 2],
    /// Whether anything may have been painted on the lines under the beam.
    is_touched: bool,
    /// Only while a VideoNuLA is fitted.
    deep: Option<Box<Plane<Colour>>>,
    pub rows: Rows,
    x: i32,
    y: i32,
}

/// A [`Monitor`] without its pictures.
#[derive(Clone, Serialize, Deserialize)]
pub struct Beam {
    rows: Rows,
    x: i32,
    y: i32,
}

impl Monitor {
    pub fn beam(&self) -> Beam {
        let Self { rows, x, y, .. } = *self;
        Beam { rows, x, y }
    }

    pub fn move_beam(&mut self, Beam { rows, x, y }: Beam) {
        self.rows = rows;
        self.x = x.clamp(-FREE_RUNNING_DOTS, 2 * FREE_RUNNING_DOTS);
        self.y = y.clamp(-1, FREE_RUNNING_LINES);
    }

    pub fn planes(&mut self) -> Vec<&mut [u8]> {
        self.records
            .iter_mut()
            .for_each(|record| record.forget(0..LINES));
        self.is_touched = true;
        let mut planes = Vec::from(self.plain.bytes());
        planes.extend(self.deep.iter_mut().flat_map(|deep| deep.bytes()));
        planes.extend(self.finished.bytes());
        planes.extend(self.weave.planes());
        planes
    }

    pub fn new() -> Self {
        Self {
            finished: Frame::black(),
            weave: Weave::from(Frame::black()),
            plain: Plane::new(),
            records: [Record::new(), Record::new()],
            is_touched: false,
            deep: None,
            rows: Rows::Doubled,
            x: 0,
            y: FEWEST_LINES,
        }
    }

    /// A monitor that also takes a VideoNuLA's colours.
    pub fn deep() -> Self {
        let mut monitor = Self::new();
        monitor.finished.deep = monitor.deep.insert(Box::new(Plane::new())).painting.clone();
        monitor.weave = Weave::from(monitor.finished.clone());
        monitor
    }

    /// The last picture, with teletext's two fields woven together.
    pub fn woven(&self) -> &Frame {
        self.weave.picture().unwrap_or(&self.finished)
    }

    /// The rest of the upper or lower line, from the beam on. Empty while the beam is off the picture.
    #[inline]
    pub fn ahead(&mut self, half: usize) -> &mut [u8] {
        let start = LINE_BYTES - self.clear_run();
        self.is_touched = true;
        &mut self.plain.lines[half][start..]
    }

    pub fn deep_ahead(&mut self, half: usize) -> &mut [Colour] {
        let start = LINE_BYTES - self.clear_run();
        match &mut self.deep {
            Some(deep) => &mut deep.lines[half][start..],
            None => &mut [],
        }
    }

    #[inline]
    pub fn both_ahead(&mut self) -> [&mut [u8]; 2] {
        let start = LINE_BYTES - self.clear_run();
        self.is_touched = true;
        self.plain.lines.each_mut().map(|line| &mut line[start..])
    }

    #[inline]
    pub fn advance(&mut self, dots: usize) {
        self.x += dots as i32;
        if self.x >= FREE_RUNNING_DOTS {
            self.fly_back(self.x - FREE_RUNNING_DOTS - BACK_PORCH);
        }
    }

    /// Notes that the line has an interlaced bitmap, unless it has teletext already.
    #[inline]
    pub fn weave_line(&mut self, lower: bool) {
        if self.rows == Rows::Doubled {
            self.rows = Rows::Woven { lower };
        }
    }

    /// Goes back along the line, to paint some dots again.
    pub fn retreat(&mut self, dots: usize) {
        self.x -= dots as i32;
    }

    /// How far the beam can go on the picture before anything but painting happens.
    #[inline]
    pub fn clear_run(&self) -> usize {
        usize::try_from(self.x + MARGIN as i32).map_or(0, |start| LINE_BYTES.saturating_sub(start))
    }

    /// The monitor locks to the middle of the pulse, so its width shifts the picture.
    pub fn horizontal_sync(&mut self, width: usize) {
        self.fly_back(-BACK_PORCH - width as i32 / 2);
    }

    /// Where the beam is, if its line is still empty, and if lines with so many dots before and
    /// after the start of a sync so wide would each bring it back there.
    pub fn steady_start(&self, before: usize, after: usize, sync: usize) -> Option<i32> {
        let is_steady = self.x == after as i32 - BACK_PORCH - sync as i32 / 2
            && self.x + (before as i32) < FREE_RUNNING_DOTS;
        (is_steady && self.is_line_empty()).then_some(self.x)
    }

    fn is_line_empty(&self) -> bool {
        !self.is_touched && self.rows == Rows::Doubled
    }

    /// How many of the next `lines` are all on the picture or all off it, and do not end it.
    pub fn lines_alike(&self, lines: usize) -> Option<usize> {
        let edges = [
            TOP_BLANKING,
            TOP_BLANKING + LINES as i32,
            FREE_RUNNING_LINES - 1,
        ];
        let edge = edges.iter().find(|&&edge| edge > self.y);
        edge.map(|edge| lines.min((edge - self.y) as usize))
    }

    /// For how many lines of `dots` the picture will not end for want of a vertical sync.
    pub fn lines_before_running_free(&self, dots: u32) -> u32 {
        (FREE_RUNNING_LINES - 2 - self.y).max(0) as u32 / (dots / FREE_RUNNING_DOTS as u32 + 1)
    }

    fn line(&self) -> Option<usize> {
        usize::try_from(self.y - TOP_BLANKING)
            .ok()
            .filter(|&line| line < LINES)
    }

    fn whole_canvas(&mut self) -> Canvas<'_> {
        Canvas {
            pixels: &mut self.plain.painting,
            record: &mut self.records[0],
        }
    }

    /// The picture so far and the beam's line, while the beam is on it.
    pub fn canvas(&mut self) -> Option<(Canvas<'_>, usize)> {
        self.line().map(|line| (self.whole_canvas(), line))
    }

    /// Moves past lines that have been painted on the canvas.
    pub fn descend(&mut self, lines: usize) {
        self.y += lines as i32;
    }

    pub fn note_teletext(&mut self, lines: Range<usize>, lower: bool) {
        lines.for_each(|line| self.weave.note_row(2 * line + usize::from(lower)));
    }

    fn fly_back(&mut self, x: i32) {
        let line = self.line();
        let lines = line.map_or(0..0, |line| line..line + 1);
        if self.is_line_empty() {
            self.whole_canvas().blacken(lines.clone());
        } else {
            self.plain.end_line(line, self.rows, &self.finished.pixels);
            self.records[0].forget(lines.clone());
        }
        if let Some(deep) = &mut self.deep {
            deep.end_line(line, self.rows, &self.finished.deep);
        }
        if let Rows::Both { lower } = self.rows {
            self.note_teletext(lines, lower);
        }
        (self.rows, self.is_touched) = (Rows::Doubled, false);
        self.x = x;
        self.y += 1;
        if self.y >= FREE_RUNNING_LINES {
            self.vertical_sync(false);
        }
    }

    /// A late field's extra line is not counted, so that the picture does not shake.
    pub fn vertical_sync(&mut self, late: bool) {
        if self.y < FEWEST_LINES {
            return;
        }
        let lines = LINES.min((self.y - TOP_BLANKING) as usize);
        self.whole_canvas().blacken(lines..LINES);
        std::mem::swap(&mut self.plain.painting, &mut self.finished.pixels);
        self.records.swap(0, 1);
        if let Some(deep) = &mut self.deep {
            deep.painting[2 * FRAME_WIDTH * lines..].fill(0);
            std::mem::swap(&mut deep.painting, &mut self.finished.deep);
        }
        self.finished.number += 1;
        let [before, now] = &self.records;
        let is_still = |line| self.deep.is_none() && now.agrees_with(before, line);
        self.weave.add(&self.finished, is_still);
        self.y = -i32::from(late);
    }
}
