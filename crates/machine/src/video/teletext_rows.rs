//! Numbers each row of teletext that is met, so that two can be compared at a glance.

use super::teletext::Features;

#[derive(Clone, Default)]
pub struct Row {
    pub codes: Vec<u8>,
    pub features: Features,
    /// No row with other codes has this.
    pub serial: u64,
}

/// The codes last met in each row of the screen.
#[derive(Clone, Default)]
pub struct TeletextRows {
    rows: Vec<Row>,
    serials: u64,
}

impl TeletextRows {
    pub fn meet(&mut self, row: u8, codes: &[u8]) -> &Row {
        let row = usize::from(row);
        while self.rows.len() <= row {
            self.rows.push(Row::default());
        }
        let row = &mut self.rows[row];
        if row.codes != codes {
            self.serials += 1;
            codes.clone_into(&mut row.codes);
            (row.features, row.serial) = (Features::of(codes), self.serials);
        }
        row
    }
}
