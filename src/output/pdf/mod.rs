//! Vector PDF: one page, the size of the canvas.

mod cff;
mod fonts;
mod text;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use self::fonts::Fonts;
use self::text::Lettering;
use super::outline::{Step, for_each_step, visible_dashes};
use super::{HALO_WIDTH, Theme, backdrop};
use crate::base::geometry::{Path, Vec2};
use crate::drawing::{Cap, Drawing, Label, Mark, Paint};

/// A canvas pixel is a CSS pixel, 96 to the inch.
const POINTS_PER_PIXEL: f32 = 0.75;
const COMPRESSION_LEVEL: u8 = 6;

pub fn write(drawing: &Drawing, theme: Theme) -> Vec<u8> {
    let [width, height] = drawing.exact_size().to_array().map(|side| side as f32);
    let mut page = Stream::new(theme);
    let scale = POINTS_PER_PIXEL;
    page.content.transform([scale, 0.0, 0.0, -scale, 0.5 * scale, (height - 0.5) * scale]);
    page.content.set_line_join(LineJoinStyle::RoundJoin);
    if let Some((paint, opacity)) = backdrop(drawing.background) {
        page.set_opacity(opacity);
        let [r, g, b] = page.rgb(paint);
        page.content.set_fill_rgb(r, g, b).rect(-0.5, -0.5, width, height).fill_nonzero();
    }
    drawing.items.iter().for_each(|item| page.draw(&item.mark));

    let mut pdf = Pdf::new();
    // The first version with transparency. pdfTeX warns of a figure newer than its own output.
    pdf.set_version(1, 4);
    let mut next = Ref::new(1);
    let [catalog, tree, leaf, contents, info] = [(); 5].map(|()| next.bump());
    let layers: Vec<Ref> = page.layers.iter().map(|_| next.bump()).collect();
    let fonts = page.fonts.write(&mut pdf, &mut next);
    let name_fonts = |resources: &mut Resources| {
        if !fonts.is_empty() {
            let mut names = resources.fonts();
            for (index, &font) in fonts.iter().enumerate() {
                names.pair(Name(font_name(index).as_bytes()), font);
            }
        }
    };
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([leaf]).count(1);

    let mut writer = pdf.page(leaf);
    writer.parent(tree).contents(contents);
    writer.media_box(Rect::new(0.0, 0.0, width * scale, height * scale));
    let mut resources = writer.resources();
    let mut states = resources.ext_g_states();
    for &thousandths in &page.opacities {
        let alpha = f32::from(thousandths) / 1000.0;
        (states.insert(Name(opacity_name(thousandths).as_bytes())))
            .start::<pdf_writer::writers::ExtGraphicsState>()
            .stroking_alpha(alpha)
            .non_stroking_alpha(alpha);
    }
    states.finish();
    let mut objects = resources.x_objects();
    for (index, &layer) in layers.iter().enumerate() {
        objects.pair(Name(layer_name(index).as_bytes()), layer);
    }
    objects.finish();
    name_fonts(&mut resources);
    resources.finish();
    writer.finish();

    pdf.stream(contents, &compress(&page.content.finish())).filter(Filter::FlateDecode);
    for (id, content) in layers.into_iter().zip(page.layers) {
        let bytes = compress(&content.finish());
        let mut form = pdf.form_xobject(id, &bytes);
        form.bbox(Rect::new(-0.5, -0.5, width - 0.5, height - 0.5)).filter(Filter::FlateDecode);
        name_fonts(&mut form.resources());
        form.group().transparency().isolated(true).color_space().device_rgb();
    }

    let mut about = pdf.document_info(info);
    about.creator(TextStr("scenec"));
    if let Some(title) = &drawing.title {
        about.title(TextStr(title));
    }
    if let Some(description) = &drawing.description {
        about.subject(TextStr(description));
    }
    about.finish();
    pdf.finish()
}

struct Stream {
    content: Content,
    theme: Theme,
    /// The opacity in force and all that have been used, in thousandths.
    opacity: u16,
    opacities: std::collections::BTreeSet<u16>,
    /// Transparency groups, each painted opaque and laid on the page whole.
    layers: Vec<Content>,
    fonts: Fonts,
}

impl Stream {
    fn new(theme: Theme) -> Self {
        let (opacities, layers, fonts) = Default::default();
        Self { content: Content::new(), theme, opacity: 1000, opacities, layers, fonts }
    }

    fn draw(&mut self, mark: &Mark) {
        match mark {
            Mark::Area(area) => self.as_one_layer(area.opacity, area.fills.len(), |stream| {
                area.fills.iter().for_each(|fill| stream.fill(&fill.path, fill.paint));
            }),
            Mark::Stroke(stroke) => {
                let pen = &stroke.pen;
                self.set_opacity(pen.opacity);
                self.set_pen(pen.paint, pen.width, pen.cap, &pen.dash);
                self.trace(&stroke.path).stroke();
            }
            Mark::Dots(dots) => {
                self.set_opacity(dots.opacity);
                self.set_pen(dots.paint, dots.diameter, Cap::Round, &[]);
                for (x, y) in dots.centers.iter().copied().map(rounded) {
                    self.content.move_to(x, y).line_to(x, y).stroke();
                }
            }
            Mark::Label(label) if label.outlines.is_empty() => {}
            Mark::Label(label) => self.letter(label),
        }
    }

    fn letter(&mut self, label: &Label) {
        let lettering = Lettering::of(label, &mut self.fonts);
        let coats = [label.halo.is_some(), lettering.has_text(), !lettering.paths.is_empty()];
        self.as_one_layer(label.opacity, coats.into_iter().map(usize::from).sum(), |stream| {
            // As a path, or a search would find the text twice.
            if let Some(halo) = label.halo {
                stream.set_pen(halo, HALO_WIDTH, Cap::Round, &[]);
                stream.trace(&label.outlines).stroke();
            }
            if lettering.has_text() {
                let [r, g, b] = stream.rgb(label.paint);
                lettering.show(stream.content.set_fill_rgb(r, g, b));
            }
            if !lettering.paths.is_empty() {
                stream.fill(&lettering.paths, label.paint);
            }
        });
    }

    /// Paints `coats` of paint so that none shows through another.
    fn as_one_layer(&mut self, opacity: f64, coats: usize, paint: impl FnOnce(&mut Self)) {
        self.set_opacity(opacity);
        if opacity == 1.0 || coats < 2 {
            return paint(self);
        }
        let mut layer = Self::new(self.theme);
        paint(&mut layer);
        self.content.x_object(Name(layer_name(self.layers.len()).as_bytes()));
        self.layers.push(layer.content);
    }

    fn set_opacity(&mut self, opacity: f64) {
        let thousandths = (opacity * 1000.0).round() as u16;
        if thousandths != self.opacity {
            self.opacity = thousandths;
            self.opacities.insert(thousandths);
            self.content.set_parameters(Name(opacity_name(thousandths).as_bytes()));
        }
    }

    fn set_pen(&mut self, paint: Paint, width: f64, cap: Cap, dash: &[f64]) {
        let [r, g, b] = self.rgb(paint);
        let cap = if cap == Cap::Round { LineCapStyle::RoundCap } else { LineCapStyle::ButtCap };
        self.content.set_stroke_rgb(r, g, b).set_line_width(width as f32).set_line_cap(cap);
        self.content.set_dash_pattern(visible_dashes(dash).into_iter().map(|on| on as f32), 0.0);
    }

    fn fill(&mut self, path: &Path, paint: Paint) {
        let [r, g, b] = self.rgb(paint);
        self.content.set_fill_rgb(r, g, b);
        self.trace(path).fill_nonzero();
    }

    fn trace(&mut self, path: &Path) -> &mut Content {
        let content = &mut self.content;
        for_each_step(path, |step| {
            match step {
                Step::Move(to) => content.move_to(rounded(to).0, rounded(to).1),
                Step::Line(to) => content.line_to(rounded(to).0, rounded(to).1),
                Step::Cubic(points) => {
                    let [_, a, b, to] = points.map(rounded);
                    content.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1)
                }
                Step::Close(_) => content.close_path(),
            };
        });
        content
    }

    /// Rounded up, so that viewers which truncate and viewers which round find the same byte.
    fn rgb(&self, paint: Paint) -> [f32; 3] {
        let color = self.theme.color(paint);
        [color.r, color.g, color.b].map(|byte| (f32::from(byte) / 0.255).ceil().min(1e3) / 1e3)
    }
}

fn rounded(point: Vec2) -> (f32, f32) {
    let point = (point * 100.0).round() / 100.0 + 0.0;
    (point.x as f32, point.y as f32)
}

fn opacity_name(thousandths: u16) -> String {
    format!("A{thousandths}")
}

fn layer_name(index: usize) -> String {
    format!("L{index}")
}

fn font_name(index: usize) -> String {
    format!("F{index}")
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, COMPRESSION_LEVEL)
}
