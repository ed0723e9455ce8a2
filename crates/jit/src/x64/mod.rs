//! The x86-64 back end.
//!
//! | host | holds |
//! | --- | --- |
//! | `bl`, `sil`, `dil`, `r8b` | A, X, Y and S, with their upper bits clear |
//! | `r9d` | Z is set if the low byte is zero, and N if bit 7 or bit 15 is set |
//! | `r10b`, `r11b` | C and V, as 0 or 1 |
//! | `r12` | the cycles left |
//! | `rbp` | the middle of zero page, so that a signed byte reaches all of it |
//! | `r13`, `r14`, `r15` | the blocks' entries, the map of care, and the context |
//! | `rax`, `rcx`, `rdx` | scratch; `eax` is the program counter on the way to another region |
//!
//! D is always clear, and I lives in the context. No code holds an address of the host's.

// The assembler converts each register number, whatever its type.
#![allow(clippy::useless_conversion)]

/// Assembles with the names above.
macro_rules! asm {
    ($code:expr; $($instructions:tt)*) => {
        dynasmrt::dynasm!($code
            ; .arch x64
            ; .alias a8, bl
            ; .alias a32, ebx
            ; .alias s8, r8b
            ; .alias s32, r8d
            ; .alias s64, r8
            ; .alias nz8, r9b
            ; .alias nz32, r9d
            ; .alias c8, r10b
            ; .alias c32, r10d
            ; .alias v8, r11b
            ; .alias cycles, r12
            ; .alias memory, rbp
            ; .alias entries, r13
            ; .alias care, r14
            ; .alias context, r15
            ; $($instructions)*
        )
    };
}

/// How far into the context one of its fields is.
macro_rules! field {
    ($($name:tt)+) => {
        const {
            let offset = std::mem::offset_of!(crate::x64::gateway::Context, $($name)+);
            assert!(offset < 0x78);
            offset as i8
        }
    };
}

mod blocks;
mod doors;
mod flags;
mod gateway;
mod jumps;
mod operands;
mod operations;

pub use blocks::translate;
pub use gateway::{Gateway, Reason, Tables};

type Assembler = dynasmrt::VecAssembler<dynasmrt::x64::X64Relocation>;

/// A host register's number.
type Register = u8;
const RAX: Register = 0;
const RCX: Register = 1;
const RDX: Register = 2;
const A: Register = 3;
const X: Register = 6;
const Y: Register = 7;
const S: Register = 8;
const NZ: Register = 9;

/// How far into the array `rbp` points.
const BIAS: i32 = 0x80;
const STACK: i32 = 0x100 - BIAS;
