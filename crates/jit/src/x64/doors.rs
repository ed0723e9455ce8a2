//! The ways from translated code to a device.
//!
//! Reads and writes have a door each for every value of an address's last four bits. The host's code
//! is compiled for each, and so need not work out as it runs which register of a chip is meant.

use super::gateway::Context;
use super::{Assembler, BIAS};
use crate::{Access, Host};
use dynasmrt::{DynasmApi, DynasmLabelApi};
use std::any::Any;
use std::mem::offset_of;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const DOORS: usize = 32;
const FIRST_FOR_WRITING: usize = 16;

/// What a run needs in order to reach the host.
pub struct Visit<'a, H> {
    pub host: &'a mut H,
    pub size: usize,
    pub panic: Option<Box<dyn Any + Send>>,
}

/// Where in the context the door for an access is.
pub fn door(address: u16, writes: bool) -> i32 {
    let door = usize::from(address & 15) + usize::from(writes) * FIRST_FOR_WRITING;
    (offset_of!(Context, doors) + door * size_of::<usize>()) as i32
}

/// Gives the offset of each.
pub fn assemble(code: &mut Assembler) -> [usize; DOORS] {
    std::array::from_fn(|door| {
        let start = code.offset().0;
        asm!(code
            ; push rsi; push rdi; push r8; push r9; push r10; push r11
            ; mov [BYTE context + field!(cycles_left)], cycles
            ; mov rbp, rsp
            ; and rsp, -16
            ; mov rdi, context
            ; mov rsi, [BYTE context + field!(visit)]
            ; mov rax, [BYTE context + field!(serve)]
            ; call QWORD [rax + (door * size_of::<usize>()) as i32]
            ; mov rsp, rbp
            ; mov cycles, [BYTE context + field!(cycles_left)]
            ; mov memory, [BYTE context + field!(memory)]
            ; add memory, BIAS
            ; pop r11; pop r10; pop r9; pop r8; pop rdi; pop rsi
            ; test eax, eax
            ; js >panicked
            ; ret
            ; panicked:
            ; jmp QWORD [BYTE context + field!(way_out)]
        );
        start
    })
}

type Serve<H> = extern "sysv64" fn(&mut Context, &mut Visit<H>, u32, u32, u32) -> u32;

/// Carries out an access. `addresses` has the instruction's over the device's.
extern "sysv64" fn serve<H: Host, const DOOR: usize>(
    context: &mut Context,
    visit: &mut Visit<H>,
    value: u32,
    addresses: u32,
    stack_pointer: u32,
) -> u32 {
    let access = Access {
        address: addresses as u16 & !15 | DOOR as u16 & 15,
        written: (DOOR >= FIRST_FOR_WRITING).then_some(value as u8),
        from: (addresses >> 16) as u16,
        stack_pointer: stack_pointer as u8,
        is_irq_disabled: context.irq_disable != 0,
    };
    let mut allowance = context.allowance();
    // Nothing can unwind through translated code, so a panic is carried round it.
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let value = visit.host.access(access, &mut allowance);
        allowance.cycles_left = allowance.cycles_left.min(context.cycles_left);
        context.take_up(visit, allowance);
        value.into()
    }));
    outcome.unwrap_or_else(|panic| {
        visit.panic = Some(panic);
        u32::MAX
    })
}

pub fn servers<'a, H: Host>() -> &'a [Serve<H>; DOORS] {
    macro_rules! for_doors {
        ($($door:literal)*) => { const { &[$(serve::<H, $door> as Serve<H>),*] } };
    }
    for_doors!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
}
