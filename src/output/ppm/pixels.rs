//! The bytes of the file, painted a layer at a time.

use crate::base::color::Color;
use crate::output::raster::Raster;

pub struct Pixels {
    pub raster: Raster,
    file: Vec<u8>,
    header_length: usize,
    /// For each pixel, the layer that last painted it. Within a layer the first paint stays, so a
    /// translucent line that crosses itself is no darker there.
    painted_in: Vec<u16>,
    /// Zero until a layer is started, during which time later paint covers earlier.
    layer: u16,
    color: Color,
    opacity: f64,
}

impl Pixels {
    pub fn new(raster: Raster, background: Color) -> Self {
        let count = raster.width as usize * raster.height as usize;
        let mut file = format!("P6\n{} {}\n255\n", raster.width, raster.height).into_bytes();
        let header_length = file.len();
        file.reserve_exact(3 * count);
        file.extend(
            std::iter::repeat_n([background.r, background.g, background.b], count).flatten(),
        );
        let painted_in = vec![0; count];
        Self { raster, file, header_length, painted_in, layer: 0, color: background, opacity: 1.0 }
    }

    pub fn start_layer(&mut self, opacity: f64) {
        if self.layer == u16::MAX {
            self.painted_in.fill(0);
            self.layer = 0;
        }
        self.layer += 1;
        self.opacity = opacity;
    }

    pub fn set_color(&mut self, color: Color) {
        self.color = color;
    }

    pub fn plot(&mut self, x: i64, y: i64) {
        self.span(x, x, y);
    }

    /// Paints from `first` to `last` inclusive, leaving out whatever is off the raster.
    pub fn span(&mut self, first: i64, last: i64, y: i64) {
        let width = i64::from(self.raster.width);
        if !(0..i64::from(self.raster.height)).contains(&y) {
            return;
        }
        for x in first.max(0)..=last.min(width - 1) {
            let index = (y * width + x) as usize;
            if self.layer != 0 && self.painted_in[index] == self.layer {
                continue;
            }
            self.painted_in[index] = self.layer;
            let bytes = &mut self.file[self.header_length + 3 * index..][..3];
            let below = Color { r: bytes[0], g: bytes[1], b: bytes[2], a: 255 };
            let Color { r, g, b, .. } =
                if self.opacity == 1.0 { self.color } else { below.mix(self.color, self.opacity) };
            bytes.copy_from_slice(&[r, g, b]);
        }
    }

    pub fn into_file(self) -> Vec<u8> {
        self.file
    }
}
