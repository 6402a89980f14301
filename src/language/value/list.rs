//! Lists, whose items count towards the limit on memory.

use std::sync::Arc;

use super::meter::{Lease, Meter};
use super::{Datings, Value};
use crate::base::Fault;
use crate::base::limits::NESTING;
use crate::language::Result;

pub struct List {
    items: Vec<Value>,
    /// Bounded, since comparing, printing and dropping a list recurse.
    depth: usize,
    datings: Datings,
    /// Only if a program gave it as rows of two or three numbers, which became points.
    pub rows: Option<Box<Rows>>,
    lease: Lease,
}

/// The numbers of a narrow array, which may yet be meant as a grid. A missing one is NaN.
pub struct Rows {
    pub width: usize,
    pub numbers: Box<[f64]>,
}

impl List {
    pub fn empty(meter: &mut Meter) -> Result<Self> {
        Ok(Self {
            items: Vec::new(),
            depth: 1,
            datings: Datings::NONE,
            rows: None,
            lease: meter.lease(0)?,
        })
    }

    pub fn of(items: impl ExactSizeIterator<Item = Value>, meter: &mut Meter) -> Result<Value> {
        let mut list = Self::empty(meter)?;
        list.extend(items, meter)?;
        Ok(list.into())
    }

    pub fn items(&self) -> &[Value] {
        &self.items
    }

    /// Of all the points among its items.
    pub fn datings(&self) -> Datings {
        self.datings
    }

    pub fn extend(
        &mut self,
        items: impl ExactSizeIterator<Item = Value>,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.extend(&mut self.lease, items.len())?;
        self.items.reserve(items.len());
        for item in items {
            if let Value::List(inner) = &item {
                if inner.depth >= NESTING {
                    return Err(Fault::too_deep("this list is"));
                }
                self.depth = self.depth.max(inner.depth + 1);
            }
            self.datings = self.datings.either(item.datings());
            self.items.push(item);
        }
        Ok(())
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(Arc::new(list))
    }
}
