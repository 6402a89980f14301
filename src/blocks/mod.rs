//! Scene blocks in documentation, whatever the host. Nothing here touches the file system.
//!
//! A host finds a block and says where it was [`Written`]. That reads its options into a [`Block`]
//! and compiles it, and [`html`] wraps what was [`Drawn`] for a page.
//!
//! This module serves scenec's own hosts, and may change in any release.

mod block;
mod failure;
mod figure;
pub mod html;
mod lets;
mod listing;
mod live;
mod module;
mod opening;
mod origin;
mod slider;
mod width;

pub use block::{Block, BlockOption, OPTIONS, is_option};
pub use failure::{Failure, Failures, Mistake, OPENING_LINE, gather};
pub use figure::{Drawn, Written};
pub use listing::highlight_html;
pub use module::{Module, Top};
pub use opening::{Opening, is_scene, opens_scene};
pub use origin::{Originals, Place, ReadText, folder_of, is_blank, is_margin};
pub use width::Width;
