//! What the recompiler needs to know of a machine, and what it tells it.

use std::ops::Range;

/// The machine's memory is one array. This says how addresses lead into it.
///
/// Zero page and the stack are always the first 512 bytes, and each byte has at most one address.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The array's length.
    pub size: usize,
    /// Code is translated only where it lies in one of these.
    pub windows: Vec<Window>,
    /// Addresses that go to [`Host::access`]. From their start up, nothing is reached by an index.
    pub devices: Range<u16>,
    /// Whether an opcode is to be refused wherever it is.
    pub is_watched: fn(u8) -> bool,
}

/// Addresses that are mapped as one.
#[derive(Clone, Debug)]
pub struct Window {
    pub addresses: Range<u32>,
    /// Whether paging leaves it alone.
    pub is_fixed: bool,
    /// Which of [`Mapping::views`] its code sees.
    pub view: usize,
    /// Its code may read only the array below this.
    pub readable_end: usize,
    /// Its direct `JSR`s and `JMP`s to these are refused.
    pub watched_calls: Range<u16>,
    /// So are its jumps to these through a pointer in zero page.
    pub watched_jumps: Range<u16>,
}

/// For each 4K of addresses, what to add to find them in the array. An access that lands outside the
/// array is refused.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct View {
    pub reads: [u32; 16],
    pub writes: [u32; 16],
}

/// How memory is paged at present.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Mapping {
    /// Instructions are fetched through the first.
    pub views: [View; 2],
    /// Below this, in both views, an address is its own place in the array.
    pub direct_end: u16,
}

/// The last cycle of a load or a store whose absolute address is a device's.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub address: u16,
    /// None for a read.
    pub written: Option<u8>,
    /// Where the instruction is.
    pub from: u16,
    pub stack_pointer: u8,
    pub is_irq_disabled: bool,
}

/// What may change while translated code runs.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// No instruction starts once this is negative, and it goes no lower than minus
    /// [`MOST_OVERRUN`](crate::MOST_OVERRUN) unless the host makes it.
    pub cycles_left: i64,
    /// While this is set, an instruction that would enable interrupts is refused.
    pub is_irq_waiting: bool,
}

pub trait Host {
    /// The array that the [`Layout`] describes.
    fn memory(&mut self) -> &mut [u8];

    /// Carries out an access, and gives the byte read. `allowance` has been charged for its cycle,
    /// and may be lowered but never raised. If the paging changes, it must be made negative.
    fn access(&mut self, access: Access, allowance: &mut Allowance) -> u8;
}

/// Why translated code stopped. The processor is between two instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// What comes next is not yet worth translating.
    Untranslated,
    /// The next few instructions need more cycles than are left.
    OutOfTime,
    /// The next instruction needs the full bus.
    Refused,
}

/// A reason for refusing writes to a range of the array. Each covers one range at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Screen,
    Vectors,
}
