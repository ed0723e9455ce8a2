//! Executable memory. It is writable only while code is being added, and is not executable then.

use dynasmrt::mmap::ExecutableBuffer;
use std::io;

/// Changing a mapping's protection takes longer the larger it is.
const CHUNK_BYTES: usize = 64 << 10;
const ALIGNMENT: usize = 32;

#[derive(Default)]
pub struct Cache {
    chunks: Vec<ExecutableBuffer>,
}

impl Cache {
    pub fn bytes(&self) -> usize {
        self.chunks.iter().map(ExecutableBuffer::size).sum()
    }

    /// Gives the address at which `code` now lies. After an error, no earlier code may be run.
    pub fn add(&mut self, code: &[u8]) -> io::Result<usize> {
        let start = |chunk: &ExecutableBuffer| chunk.len().next_multiple_of(ALIGNMENT);
        let has_room = |chunk: &mut ExecutableBuffer| start(chunk) + code.len() <= chunk.size();
        let chunk = match self.chunks.pop_if(has_room) {
            Some(chunk) => chunk,
            None => ExecutableBuffer::new(CHUNK_BYTES.max(code.len()))?,
        };
        let start = start(&chunk);
        let mut chunk = chunk.make_mut()?;
        chunk.set_len(start + code.len());
        chunk[start..].copy_from_slice(code);
        let chunk = chunk.make_exec()?;
        let address = chunk[start..].as_ptr().expose_provenance();
        self.chunks.push(chunk);
        Ok(address)
    }
}
