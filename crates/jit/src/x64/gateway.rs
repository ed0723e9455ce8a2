//! The ways into translated code and out of it.

#![allow(unsafe_code)]

use super::doors::{self, DOORS, Visit};
use super::flags::{pack_status, unpack_status};
use super::{Assembler, BIAS};
use crate::cache::Cache;
use crate::{Allowance, Host, Mapping};
use dynasmrt::{DynasmApi, DynasmLabelApi};
use scops_cpu::{Cpu, flag};
use std::io;
use std::panic::resume_unwind;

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
    pub cycles_left: i64,
    pub memory: usize,
    size: usize,
    entries: usize,
    care: usize,
    stack: usize,
    pub visit: usize,
    /// A table of the functions behind the doors.
    pub serve: usize,
    /// Where to jump to leave.
    pub way_out: usize,
    pub mapping: Mapping,
    /// What to call for an access to a device.
    pub doors: [usize; DOORS],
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

impl Context {
    #[inline]
    pub fn take_up<H: Host>(&mut self, visit: &mut Visit<H>, allowance: Allowance) {
        self.memory = (visit.host.memory()[..visit.size].as_mut_ptr()).expose_provenance();
        self.cycles_left = allowance.cycles_left;
        self.refused_flags =
            flag::DECIMAL | (u8::from(allowance.is_irq_waiting) * flag::IRQ_DISABLE);
    }

    #[inline]
    pub fn allowance(&self) -> Allowance {
        Allowance {
            cycles_left: self.cycles_left,
            is_irq_waiting: self.refused_flags & flag::IRQ_DISABLE != 0,
        }
    }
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
        let doors = doors::assemble(&mut code);
        let mut cache = Cache::default();
        let way_in = cache.add(&code.finalize().map_err(io::Error::other)?)?;
        let context = Context {
            way_out: way_in + way_out,
            doors: doors.map(|offset| way_in + offset),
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
        context.serve = doors::servers::<H>().as_ptr().expose_provenance();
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
