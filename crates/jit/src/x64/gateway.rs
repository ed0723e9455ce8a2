//! The ways into translated code, out of it, and from it to a device.

#![allow(unsafe_code)]

use super::flags::{pack_status, unpack_status};
use super::{Assembler, BIAS};
use crate::cache::Cache;
use crate::{Access, Allowance, Host, Mapping};
use dynasmrt::{DynasmApi, DynasmLabelApi};
use scops_cpu::{Cpu, flag};
use std::any::Any;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Translated code leaves with one of these in the top half of `eax`, over the program counter.
#[derive(Clone, Copy)]
pub enum Reason {
    Untranslated = 0,
    OutOfTime = 1,
    Refused = 2,
    /// No block is for the opcode that is now at a place which the program rewrites.
    NewOpcode = 3,
}

/// What translated code keeps in memory. The addresses are valid only during a run.
#[derive(Default)]
#[repr(C)]
pub struct Context {
    /// A, X, Y, S and the status, between runs.
    registers: [u8; 5],
    /// The status register's I, and no other bit.
    pub irq_disable: u8,
    /// A pulled status is refused if, with I inverted, it has any of these.
    pub refused_flags: u8,
    pub direct_end: u32,
    cycles_left: i64,
    memory: usize,
    size: usize,
    entries: usize,
    care: usize,
    stack: usize,
    visit: usize,
    /// For a read, and for a write.
    serve: [usize; 2],
    /// Where to jump to leave, and what to call for a read and for a write at a device.
    pub way_out: usize,
    pub device: [usize; 2],
    pub mapping: Mapping,
}

/// Each has an entry for every place in the array.
pub struct Tables<'a> {
    pub entries: &'a [usize],
    pub care: &'a [u8],
}

pub struct Gateway {
    context: Context,
    way_in: usize,
    _code: Cache,
}

/// What a run needs in order to reach the host.
struct Visit<'a, H> {
    host: &'a mut H,
    size: usize,
    panic: Option<Box<dyn Any + Send>>,
}

impl Context {
    #[inline]
    fn take_up<H: Host>(&mut self, visit: &mut Visit<H>, allowance: Allowance) {
        self.memory = (visit.host.memory()[..visit.size].as_mut_ptr()).expose_provenance();
        self.cycles_left = allowance.cycles_left;
        self.refused_flags = flag::DECIMAL | (u8::from(allowance.is_irq_waiting) * flag::IRQ_DISABLE);
    }

    #[inline]
    fn allowance(&self) -> Allowance {
        Allowance {
            cycles_left: self.cycles_left,
            is_irq_waiting: self.refused_flags & flag::IRQ_DISABLE != 0,
        }
    }
}

/// Carries out an access. `addresses` has the instruction's over the device's.
extern "sysv64" fn serve<H: Host, const WRITES: bool>(
    context: &mut Context,
    visit: &mut Visit<H>,
    value: u32,
    addresses: u32,
    stack_pointer: u32,
) -> u32 {
    let access = Access {
        address: addresses as u16,
        written: WRITES.then_some(value as u8),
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

impl Gateway {
    pub fn new() -> io::Result<Self> {
        let mut code = Assembler::new(0);
        let registers = field!(registers);
        asm!(code
            ; push rbx; push rbp; push r12; push r13; push r14; push r15
            ; mov context, rdi
            ; mov rdx, rsi
            ; mov [BYTE context + field!(stack)], rsp
            ; mov cycles, [BYTE context + field!(cycles_left)]
            ; mov entries, [BYTE context + field!(entries)]
            ; mov care, [BYTE context + field!(care)]
            ; mov memory, [BYTE context + field!(memory)]
            ; add memory, BIAS
            ; movzx a32, BYTE [BYTE context + registers]
            ; movzx esi, BYTE [BYTE context + registers + 1]
            ; movzx edi, BYTE [BYTE context + registers + 2]
            ; movzx s32, BYTE [BYTE context + registers + 3]
            ; movzx eax, BYTE [BYTE context + registers + 4]
        );
        unpack_status(&mut code);
        asm!(code
            ; again:
            ; call rdx
            // An RTS comes here when its JSR was before this run.
            ; inc ax
            ; mov ecx, eax
            ; shr ecx, 12
            ; mov ecx, [BYTE context + rcx * 4 + field!(mapping)]
            ; add ecx, eax
            ; cmp rcx, [BYTE context + field!(size)]
            ; jae >leave
            ; mov rdx, [entries + rcx * 8]
            ; test rdx, rdx
            ; jnz <again
            ; leave:
        );
        let way_out = code.offset().0;
        asm!(code
            ; mov edx, eax
            ; mov [BYTE context + registers], a8
            ; mov [BYTE context + registers + 1], sil
            ; mov [BYTE context + registers + 2], dil
            ; mov [BYTE context + registers + 3], s8
            ; mov [BYTE context + field!(cycles_left)], cycles
        );
        pack_status(&mut code);
        asm!(code
            ; mov [BYTE context + registers + 4], al
            ; mov eax, edx
            ; mov rsp, [BYTE context + field!(stack)]
            ; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx
            ; ret
        );
        let device = [0, 8].map(|kind| {
        let start = code.offset().0;
        asm!(code
            ; push rsi; push rdi; push r8; push r9; push r10; push r11
            ; mov [BYTE context + field!(cycles_left)], cycles
            ; mov rbp, rsp
            ; and rsp, -16
            ; mov rdi, context
            ; mov rsi, [BYTE context + field!(visit)]
            ; call QWORD [BYTE context + field!(serve) + kind]
            ; mov rsp, rbp
            ; mov cycles, [BYTE context + field!(cycles_left)]
            ; mov memory, [BYTE context + field!(memory)]
            ; add memory, BIAS
            ; pop r11; pop r10; pop r9; pop r8; pop rdi; pop rsi
            ; test eax, eax
            ; js <leave
            ; ret
        );
        start
        });
        let mut cache = Cache::default();
        let way_in = cache.add(&code.finalize().map_err(io::Error::other)?)?;
        let context = Context {
            way_out: way_in + way_out,
            device: device.map(|offset| way_in + offset),
            ..Context::default()
        };
        Ok(Self {
            context,
            way_in,
            _code: cache,
        })
    }

    /// The entry of a place that translated code leads to, while it has no block.
    pub fn way_out(&self) -> usize {
        self.context.way_out
    }

    #[inline]
    pub fn is_code(&self, entry: usize) -> bool {
        entry != 0 && entry != self.context.way_out
    }

    #[inline]
    pub fn map(&mut self, mapping: Mapping) {
        (self.context.mapping, self.context.direct_end) = (mapping, mapping.direct_end.into());
    }

    #[inline]
    pub fn mapping(&self) -> &Mapping {
        &self.context.mapping
    }

    /// Runs from the block at `index`.
    ///
    /// # Safety
    ///
    /// That entry must be a block's. Every entry must be zero, [`Self::way_out`], or executable code
    /// from [`translate`](super::translate) for an array as long as each table, and none that such
    /// code links to may be zero. The allowance may be at most [`LONGEST_RUN`](crate::LONGEST_RUN).
    #[inline]
    pub unsafe fn run<H: Host>(
        &mut self,
        tables: Tables,
        index: usize,
        cpu: &mut Cpu,
        host: &mut H,
        allowance: &mut Allowance,
    ) -> Reason {
        let mut visit = Visit {
            host,
            size: tables.entries.len(),
            panic: None,
        };
        let context = &mut self.context;
        context.registers = [cpu.a, cpu.x, cpu.y, cpu.s, cpu.status()];
        context.size = visit.size;
        context.entries = tables.entries.as_ptr().expose_provenance();
        context.care = tables.care.as_ptr().expose_provenance();
        context.serve = [serve::<H, false> as *const (), serve::<H, true> as *const ()].map(|it| it as usize);
        context.take_up(&mut visit, *allowance);
        context.visit = (&raw mut visit).expose_provenance();
        type WayIn = unsafe extern "sysv64" fn(&mut Context, usize) -> u32;
        // SAFETY: `new` assembled this to the System V convention, and `_code` keeps it mapped.
        let way_in: WayIn = unsafe { std::mem::transmute(self.way_in) };
        // SAFETY: blocks reach the array and the tables only at places that were compared with their
        // length, when translated or as they run. `take_up` has checked the array's, and does so
        // again whenever the host may have moved it.
        let left = unsafe { way_in(context, tables.entries[index]) };
        if let Some(panic) = visit.panic {
            resume_unwind(panic);
        }
        let [a, x, y, s, status] = context.registers;
        (cpu.pc, cpu.a, cpu.x, cpu.y, cpu.s) = (left as u16, a, x, y, s);
        cpu.set_status(status);
        *allowance = context.allowance();
        match left >> 16 {
            0 => Reason::Untranslated,
            1 => Reason::OutOfTime,
            2 => Reason::Refused,
            _ => Reason::NewOpcode,
        }
    }
}
