//! Recompiles 6502 and 65C12 code to x86-64, exact to the cycle.
//!
//! Translated code handles plain memory, and loads and stores at devices. It refuses all else before
//! the instruction has changed anything, and knows nothing of interrupts, so its host runs it only
//! for as long as none can come. `docs/recompiler.md` has the design.
//!
//! ```
//! use scops_cpu::{Cpu, Variant};
//! use scops_jit::{Access, Allowance, Exit, Host, Layout, Recompiler, Window};
//!
//! struct Ram(Vec<u8>);
//!
//! impl Host for Ram {
//!     fn memory(&mut self) -> &mut [u8] {
//!         &mut self.0
//!     }
//!     fn access(&mut self, _: Access, _: &mut Allowance) -> u8 {
//!         0xFF
//!     }
//! }
//!
//! let size = 0x1_0000;
//! let window = Window {
//!     addresses: 0..0xFC00,
//!     is_fixed: true,
//!     view: 0,
//!     readable_end: size,
//!     watched_calls: 0..0,
//!     watched_jumps: 0..0,
//! };
//! let (windows, devices) = (vec![window], 0xFC00..0xFF00);
//! let layout = Layout { size, windows, devices, is_watched: |_| false };
//! let mut ram = Ram(vec![0; size]);
//! ram.0[0x900..0x905].copy_from_slice(&[0xA9, 42, 0x85, 0x70, 0x00]); // LDA #42 : STA &70 : BRK
//! let mut cpu = Cpu::default();
//! cpu.pc = 0x900;
//!
//! if let Some(mut recompiler) = Recompiler::new(Variant::Nmos6502, layout, 1) {
//!     let mut allowance = Allowance { cycles_left: 100, is_irq_waiting: false };
//!     assert_eq!(recompiler.run(&mut cpu, &mut ram, &mut allowance), Some(Exit::Refused));
//!     assert_eq!((ram.0[0x70], cpu.pc, allowance.cycles_left), (42, 0x904, 95));
//! }
//! ```

mod host;
mod lookout;

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", any(target_os = "linux", target_os = "windows")))] {
        mod cache;
        mod decode;
        mod history;
        mod recompiler;
        mod region;
        mod timing;
        mod x64;
        use recompiler as back_end;
    } else {
        mod absent;
        use absent as back_end;
    }
}

pub use back_end::{IS_AVAILABLE, Recompiler};
pub use host::{Access, Allowance, Exit, Guard, Host, Layout, Mapping, View, Window};
pub use lookout::Lookout;

/// How many cycles past its allowance translated code may run, by crossing pages.
pub const MOST_OVERRUN: u32 = 3;
/// The most host code that is kept. When there is more, all of it is dropped.
pub const CACHE_BYTES: usize = 8 << 20;
/// The most cycles in one run, since each `JSR` that never returns holds 8 bytes of the host's stack.
pub const LONGEST_RUN: i64 = 1 << 15;
