//! The allocator, which tells the host when the module's 4 GiB have run out.

use std::alloc::{GlobalAlloc, Layout, System};

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

// SAFETY: every block is the system allocator's.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        reported(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        reported(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        reported(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn reported(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        report_exhaustion();
    }
    block
}

/// Allocates nothing. If the call goes on after all, its own reply replaces this.
#[cold]
pub fn report_exhaustion() {
    const JSON: &[u8] = br#"{"failure":"this scene needs more memory than WebAssembly has here; draw less, or use the scenec program"}"#;
    let mut message = [0; 4 + JSON.len()];
    message[..4].copy_from_slice(&(JSON.len() as u32).to_le_bytes());
    message[4..].copy_from_slice(JSON);
    super::send_message(&message);
}
