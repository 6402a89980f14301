//! The small module has no fonts of its own. It asks its host for each when a label first needs it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

#[link(wasm_import_module = "scenec")]
unsafe extern "C" {
    /// The length of the font in this file, or 0 if there is none. If the host has yet to fetch it,
    /// this never returns, and the request comes again to a new instance.
    fn font_length(file: *const u8, length: usize) -> usize;
    /// Writes the font that was last asked for.
    fn write_font(buffer: *mut u8);
}

thread_local! {
    static FONTS: RefCell<BTreeMap<String, &'static [u8]>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn from_host(file: &str) -> Option<Cow<'static, [u8]>> {
    let fetch = || {
        // SAFETY: the host only reads the name, and writes as many bytes as it announced.
        unsafe {
            let font = vec![0; font_length(file.as_ptr(), file.len())].leak();
            write_font(font.as_mut_ptr());
            &*font
        }
    };
    let font = FONTS.with_borrow_mut(|fonts| *fonts.entry(file.into()).or_insert_with(fetch));
    (!font.is_empty()).then_some(font.into())
}
