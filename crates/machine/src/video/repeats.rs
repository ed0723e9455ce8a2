//! While nothing is drawn and no register changes, the 6845 goes from each edge of its vertical sync
//! to the next just as it did two fields before.

use super::crtc::Crtc;
use super::{LONGEST_LOOK, Video};
use crate::{Cycles, NEVER};

/// The last passage from each edge, in each kind of field.
#[derive(Clone, Default)]
pub struct Repeats([Option<Passage>; 4]);

#[derive(Clone)]
struct Passage {
    /// With no bystanders, and only the bit of its count of fields that timing depends on.
    from: Crtc,
    time: Cycles,
    period: u64,
    to: Crtc,
    took: Cycles,
    next_edge_in: Cycles,
}

impl Repeats {
    /// Catches up without drawing, and gives [`Video::next_sync_event`]. None if the timing has been
    /// `steady_for` too short a time to be worth remembering.
    pub fn catch_up(
        &mut self,
        video: &mut Video,
        now: Cycles,
        steady_for: Cycles,
    ) -> Option<Cycles> {
        if steady_for.0 < LONGEST_LOOK {
            return None;
        }
        let (start, fields) = (video.time, video.crtc.fields & !1);
        let (time, period) = (now.saturating_sub(start), video.ula.cycles_per_character());
        video.crtc.fields &= 1;
        let mut bystanders = Crtc::default();
        video.crtc.swap_bystanders(&mut bystanders);
        let place = usize::from(video.crtc.fields << 1 | u8::from(video.crtc.v_sync_pin));
        let is_repeat =
            |it: &Passage| (it.time, it.period) == (time, period) && it.from == video.crtc;
        let passage = self.0[place].take().filter(is_repeat).unwrap_or_else(|| {
            let from = video.crtc.clone();
            video.catch_up(now, &[], None);
            Passage {
                from,
                time,
                period,
                to: video.crtc.clone(),
                took: video.time - start,
                next_edge_in: match video.next_sync_event(steady_for) {
                    NEVER => NEVER,
                    edge => edge - video.time,
                },
            }
        });
        let passage = self.0[place].insert(passage);
        (video.crtc, video.time) = (passage.to.clone(), start + passage.took);
        video.crtc.fields = video.crtc.fields.wrapping_add(fields);
        video.crtc.swap_bystanders(&mut bystanders);
        Some(video.time.saturating_add(passage.next_edge_in))
    }
}
