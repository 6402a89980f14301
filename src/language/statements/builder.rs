//! Builds one frame's [`Scene`].

use std::sync::Arc;

use super::faces::settle_face;
use super::label::{placement, style_and_caption, style_and_label};
use super::macros::Macros;
use super::panels::Panels;
use super::point_name::typeset_name;
use super::style::read_styles;
use super::{Animation, ArgumentKind, Arguments, Drawn, OptionId, ineffective, values};
use crate::base::geometry::{Affine, Vec3};
use crate::base::recent::Recent;
use crate::base::{Fault, Origin};
use crate::language::Result;
use crate::language::value::{Cascade, Mapping};
use crate::scene::kind::Point;
use crate::scene::{
    Boolean, Inks, Kind, Node, Operation, Placement, Scene, Shape, Style, Text, Values,
};

/// What a frame may still use.
#[derive(Clone, Copy)]
pub struct Budget {
    pub steps: u64,
    /// Faces and segments.
    pub primitives: usize,
    /// How many of those to store; the rest are only counted.
    pub stored: usize,
}

pub fn too_many_primitives() -> Fault {
    Fault::face_limit("this takes the scene")
}

pub struct SceneBuilder {
    /// Its `nodes` are those of the innermost cut or boolean that is open.
    pub scene: Scene,
    pub scope: Scope,
    pub animation: Option<Animation>,
    /// At least this many faces and segments have been drawn.
    pub primitives: usize,
    pub panels: Panels,
    pub macros: Macros,
    budget: Budget,
    outer: Vec<Scope>,
    /// The open cuts and booleans, each holding the nodes that came before it.
    containers: Vec<Node>,
    recent_styles: Recent<Inks, Arc<Style>>,
    shapes: u32,
}

/// What a block passes on to its statements.
#[derive(Clone, Default)]
pub struct Scope {
    pub transform: Arc<Affine>,
    pub cascade: Cascade,
    /// How many cuts, booleans and named groups it is in.
    pub depth: usize,
    caller: Option<Origin>,
    containers: usize,
    is_in_panel: bool,
    /// Where the nodes start that this block gives a boolean as one solid.
    operand: Option<usize>,
    /// How many such blocks it is in. Only two levels matter, as the outer may be the whole body.
    parts: u8,
}

impl SceneBuilder {
    pub fn new(budget: Budget) -> Self {
        Self {
            scene: Scene::default(),
            scope: Scope::default(),
            animation: None,
            primitives: 0,
            panels: Panels::default(),
            macros: Macros::default(),
            budget,
            outer: Vec::new(),
            containers: Vec::new(),
            recent_styles: Recent::default(),
            shapes: 0,
        }
    }

    pub fn finish(mut self) -> Scene {
        // A scene that was only counted, or was left inside a panel by a mistake, is not drawn.
        if self.primitives <= self.budget.stored && !self.panels.is_open() {
            self.panels.fill(&mut self.scene);
        }
        self.scene
    }

    pub fn caller(&self) -> Option<Origin> {
        self.scope.caller
    }

    pub fn enter(&mut self) {
        self.outer.push(self.scope.clone());
        self.scope.operand = None;
    }

    /// Enters a `def`, a transform or a group, all of which a boolean takes as one solid.
    pub fn enter_part(&mut self) {
        self.enter();
        if let Some(Node::Boolean(boolean)) = self.containers.last()
            && boolean.operation != Operation::Union
            && self.scope.parts < 2
        {
            self.scope.parts += 1;
            self.scope.operand = Some(self.scene.nodes.len());
        }
    }

    /// The `def`'s own arguments have been passed.
    pub fn enter_def(&mut self, arguments: &mut Arguments) -> Result<()> {
        let cascade = read_styles(arguments)?;
        self.enter_part();
        self.scope.cascade.add(&cascade);
        self.scope.caller = Some(arguments.origin());
        Ok(())
    }

    /// Enters the panel that was added last.
    pub fn enter_panel(&mut self) {
        self.enter();
        self.scope.is_in_panel = true;
        self.panels.switch(&mut self.scene);
    }

    /// Whether a cut or a boolean is open.
    pub fn is_collecting(&self) -> bool {
        !self.containers.is_empty()
    }

    /// Counts faces and segments towards their limit.
    pub fn spend(&mut self, primitives: usize) -> Result<()> {
        self.primitives = self.primitives.saturating_add(primitives);
        if self.primitives > self.budget.primitives { Err(too_many_primitives()) } else { Ok(()) }
    }

    /// Makes the block that was just entered fill `container`.
    pub fn collect_into(&mut self, mut container: Node) {
        self.swap_children(&mut container);
        self.containers.push(container);
        self.scope.containers += 1;
        (self.scope.operand, self.scope.parts) = (None, 0);
        self.primitives += 1;
    }

    pub fn leave(&mut self) {
        let left = std::mem::replace(&mut self.scope, self.outer.pop().unwrap_or_default());
        if left.is_in_panel && !self.scope.is_in_panel {
            self.panels.switch(&mut self.scene);
        }
        if let Some(first) = left.operand {
            self.unite_from(first);
        }
        if self.containers.len() > self.scope.containers
            && let Some(mut container) = self.containers.pop()
        {
            // A block round the whole of a boolean's body holds its operands rather than being one.
            if let (Node::Boolean(outer), [Node::Boolean(only)]) =
                (&container, &mut self.scene.nodes[..])
                && only.operation == Operation::Union
                && only.origin == outer.origin
            {
                self.scene.nodes = std::mem::take(&mut only.children);
            }
            let is_empty = self.scene.nodes.is_empty();
            self.swap_children(&mut container);
            if !is_empty {
                self.scene.nodes.push(container);
            }
        }
    }

    fn unite_from(&mut self, first: usize) {
        let Some(Node::Boolean(outer)) = self.containers.last() else { return };
        if self.scene.nodes.len() > first + 1 {
            let (style, origin) = (outer.style.clone(), outer.origin);
            let children = self.scene.nodes.split_off(first);
            let union =
                Boolean { operation: Operation::Union, children, label: None, style, origin };
            self.scene.nodes.push(Node::Boolean(Box::new(union)));
        }
    }

    fn swap_children(&mut self, container: &mut Node) {
        match container {
            Node::Cut(cut) => std::mem::swap(&mut cut.children, &mut self.scene.nodes),
            Node::Boolean(boolean) => std::mem::swap(&mut boolean.children, &mut self.scene.nodes),
            Node::Shape(_) => {}
        }
    }

    /// Adds a shape, dressed in the statement's remaining arguments.
    pub fn draw(&mut self, mut kind: Kind, arguments: &mut Arguments) -> Result<()> {
        let values = values::varying(&mut kind, arguments)?;
        let (mut own, mut label) = style_and_label(arguments, Some(&kind))?;
        match &mut kind {
            Kind::Line(_) if self.has_marker(&own) => {
                // An `arrow` is a line, but no series of points.
                let takes_marker =
                    arguments.statement().is_some_and(|it| it.takes(OptionId::Marker));
                own.style.marker = if takes_marker { own.style.marker } else { Some(None) };
            }
            Kind::Point(_) if label.is_none() => {
                let name = arguments.find(ArgumentKind::Name).map(|name| arguments.text(name));
                label = name.transpose()?.map(typeset_name);
            }
            Kind::Inscription(inscription) => {
                inscription.text = label.take().ok_or_else(|| arguments.lacks("a string"))?;
            }
            Kind::Label(_) if label.is_none() => return Err(arguments.lacks("a text")),
            _ => {}
        }
        settle_face(&mut kind, &mut own.style, self.is_in_boolean(), arguments)?;
        // A dimension shows its length unless it has a label, even an empty one.
        label = label.filter(|text| !text.source.is_empty() || matches!(kind, Kind::Dimension(_)));
        let placement = placement(arguments)?;
        match kind {
            Kind::Line(line) if line.points.iter().any(|point| point.is_nan()) => {
                for (part, values) in line.between_gaps(values.as_ref()) {
                    if matches!(part, Kind::Line(_)) || self.has_marker(&own) {
                        self.add(part, values, &own, label.take(), placement, arguments)?;
                    }
                }
                Ok(())
            }
            _ => self.add(kind, values, &own, label, placement, arguments),
        }
    }

    /// Adds shapes that a boolean takes as one. The first has the label.
    pub fn draw_all(&mut self, shapes: Drawn, arguments: &mut Arguments) -> Result<()> {
        if let Some(list) = values::listed(arguments) {
            let fault = list.value.mismatch("a number").at(list.span);
            return Err(fault.hint("a value that varies is a formula in `x`, `y` and `z`"));
        }
        let (mut own, mut label) = style_and_caption(arguments)?;
        let placement = placement(arguments)?;
        self.enter_part();
        let drawn = shapes.into_iter().try_for_each(|(mut kind, values)| {
            settle_face(&mut kind, &mut own.style, self.is_in_boolean(), arguments)?;
            self.add(kind, values, &own, label.take(), placement, arguments)
        });
        self.leave();
        drawn
    }

    fn is_in_boolean(&self) -> bool {
        self.containers.iter().any(|it| matches!(it, Node::Boolean(_)))
    }

    fn has_marker(&self, own: &Cascade) -> bool {
        own.style.marker.or(self.scope.cascade.style.marker).flatten().is_some()
    }

    /// Adds a dot at each point that is not NaN. The first has the label.
    pub fn draw_dots(&mut self, mut points: Vec<Vec3>, arguments: &mut Arguments) -> Result<()> {
        let (own, mut label) = style_and_caption(arguments)?;
        let placement = placement(arguments)?;
        let values = values::at_points(&mut points, arguments)?;
        for (index, at) in points.into_iter().enumerate().filter(|(_, at)| !at.is_nan()) {
            let value = values.as_ref().map(|values| Values::One(values[index]));
            self.add(Kind::Point(Point(at)), value, &own, label.take(), placement, arguments)?;
        }
        Ok(())
    }

    #[inline]
    fn add(
        &mut self,
        kind: Kind,
        values: Option<Values>,
        own: &Cascade,
        label: Option<Text>,
        placement: Placement,
        arguments: &mut Arguments,
    ) -> Result<()> {
        let makeup = kind.makeup();
        let size = self.panels.count(makeup.least_size);
        self.spend(size)?;
        // An animation may well start with a curve that has no length yet.
        let is_empty = match &kind {
            Kind::Curve(curve) => curve.range.start == curve.range.end,
            Kind::Revolve(revolve) => revolve.angle == 0.0,
            _ => false,
        };
        if self.primitives <= self.budget.stored && !is_empty {
            let (style, mapping) = self.style_and_mapping(own, makeup.has_faces);
            let values = values.or_else(|| values::of_mapping(mapping?, &kind, arguments));
            // Another call of a `def` may be engraved, and a boolean's parts share their styles.
            if own.style.spacing.is_some() && self.caller().is_none() && !self.is_in_boolean() {
                ineffective::warn_of_unused_spacing(&style, arguments);
            }
            if makeup.has_faces && matches!(values, Some(Values::One(_))) {
                ineffective::warn_of_covered_value(&style, arguments);
            }
            let (transform, order, origin) =
                (self.scope.transform.clone(), self.shapes, arguments.origin());
            let label = label.map(Box::new);
            let placement = (placement != Placement::default()).then(|| Box::new(placement));
            let shape = Shape { kind, transform, style, values, label, placement, order, origin };
            self.scene.nodes.push(Node::Shape(shape));
            self.shapes += 1;
        }
        Ok(())
    }

    /// The style in force with `own` on top, shared with a recent shape if it is the same.
    pub fn style(&mut self, own: &Cascade, has_faces: bool) -> Arc<Style> {
        self.style_and_mapping(own, has_faces).0
    }

    fn style_and_mapping(
        &mut self,
        own: &Cascade,
        has_faces: bool,
    ) -> (Arc<Style>, Option<Mapping>) {
        let mut cascade = self.scope.cascade.clone();
        cascade.add(own);
        let mapping = cascade.mapping;
        let style = cascade.settle(has_faces);
        let (is_same, new) = (|known: &Arc<Style>| **known == style, || Arc::new(style.clone()));
        (self.recent_styles.find_or_make(style.inks(), is_same, new).clone(), mapping)
    }
}
