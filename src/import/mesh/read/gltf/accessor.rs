//! A glTF accessor: a typed array within a buffer, read in place.

use super::buffers::Buffers;
use super::json::{Json, required};
use crate::base::Fault;

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    /// By the `componentType` of `owner`, which is one of OpenGL's constants.
    fn of(owner: &Json) -> Result<Self, Fault> {
        Ok(match required(owner, "componentType")? {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            other => return Err(Fault::new(format!("{other} is no `componentType`"))),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The number at the start of `bytes`, and what stands for 1 if it is normalised.
    fn read(self, bytes: &[u8]) -> (f64, f64) {
        let (two, four) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
        match self {
            Self::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            Self::U8 => (bytes[0].into(), u8::MAX.into()),
            Self::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            Self::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            Self::U32 => (u32::from_le_bytes(four()).into(), u32::MAX.into()),
            Self::F32 => (f32::from_le_bytes(four()).into(), 1.0),
        }
    }
}

#[derive(Clone, Copy)]
struct Layout {
    component: Component,
    /// How many components an element has.
    width: usize,
    is_normalized: bool,
}

/// Elements that are known to lie within their bytes.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    layout: Layout,
}

impl<'a> Elements<'a> {
    fn new(
        owner: &Json,
        layout: Layout,
        count: usize,
        buffers: &'a Buffers,
    ) -> Result<Self, Fault> {
        let (bytes, stride) = buffers.view(owner)?;
        let size = layout.width * layout.component.size();
        let stride = stride.unwrap_or(size);
        if count > 0 && (count - 1).saturating_mul(stride).saturating_add(size) > bytes.len() {
            return Err(Fault::new(format!("its {count} elements run past the end of their view")));
        }
        Ok(Self { bytes, stride, layout })
    }

    fn get(&self, at: usize) -> [f64; 4] {
        let Layout { component, width, is_normalized } = self.layout;
        let mut element = [0.0, 0.0, 0.0, 1.0];
        for (place, value) in element[..width].iter_mut().enumerate() {
            let (number, one) =
                component.read(&self.bytes[at * self.stride + place * component.size()..]);
            *value = if is_normalized { (number / one).max(-1.0) } else { number };
        }
        element
    }
}

/// Elements that stand in for some of an accessor's own.
struct Sparse<'a> {
    count: usize,
    /// They rise.
    indices: Elements<'a>,
    values: Elements<'a>,
}

pub struct Accessor<'a> {
    pub count: usize,
    pub width: usize,
    /// Without these, all that is not sparse is zero.
    dense: Option<Elements<'a>>,
    sparse: Option<Sparse<'a>>,
}

impl<'a> Accessor<'a> {
    pub fn new(json: &Json, buffers: &'a Buffers) -> Result<Self, Fault> {
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"].iter().position(|kind| json["type"] == *kind);
        let width = 1 + kind.ok_or_else(|| Fault::new("its `type` is no scalar or vector"))?;
        let is_normalized = json["normalized"] == true;
        let layout = Layout { component: Component::of(json)?, width, is_normalized };
        let count = required(json, "count")?;
        let dense = json.get("bufferView").map(|_| Elements::new(json, layout, count, buffers));
        let sparse = json.get("sparse").map(|sparse| {
            let (count, indices) = (required(sparse, "count")?, &sparse["indices"]);
            let of_indices =
                Layout { component: Component::of(indices)?, width: 1, is_normalized: false };
            let indices = Elements::new(indices, of_indices, count, buffers)?;
            let values = Elements::new(&sparse["values"], layout, count, buffers)?;
            Ok::<_, Fault>(Sparse { count, indices, values })
        });
        Ok(Self { count, width, dense: dense.transpose()?, sparse: sparse.transpose()? })
    }

    /// The element at an index below the count. A fourth component that it lacks is 1.
    pub fn get(&self, at: usize) -> [f64; 4] {
        let replaced = self.sparse.as_ref().and_then(|sparse| sparse.get(at));
        replaced.or_else(|| Some(self.dense.as_ref()?.get(at))).unwrap_or([0.0, 0.0, 0.0, 1.0])
    }
}

impl Sparse<'_> {
    fn get(&self, at: usize) -> Option<[f64; 4]> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.indices.get(middle)[0] as usize).cmp(&at) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(self.values.get(middle)),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
