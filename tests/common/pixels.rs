use super::{Rgb, WHITE};

/// A decoded raster.
#[derive(Debug, PartialEq)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    pub rgba: Vec<[u8; 4]>,
}

impl Pixels {
    pub fn from_ppm(file: &[u8]) -> Self {
        let mut fields = file.splitn(5, u8::is_ascii_whitespace);
        let mut word = || std::str::from_utf8(fields.next().unwrap()).unwrap();
        assert_eq!(word(), "P6");
        let [width, height, most] = [(); 3].map(|()| word().parse::<usize>().unwrap());
        let samples = fields.next().unwrap();
        assert_eq!((most, samples.len()), (255, 3 * width * height));
        Self { width, height, rgba: samples.chunks(3).map(|s| [s[0], s[1], s[2], 255]).collect() }
    }

    pub fn from_png(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut samples).unwrap();
        let pixel = |s: &[u8]| [s[0], s[1], s[2], s.get(3).copied().unwrap_or(255)];
        let rgba = samples.chunks(info.color_type.samples()).map(pixel).collect();
        Self { width: info.width as usize, height: info.height as usize, rgba }
    }

    pub fn at(&self, x: usize, y: usize) -> Rgb {
        let [r, g, b, _] = self.rgba[y * self.width + x];
        [r, g, b]
    }

    /// The places of all pixels, row by row.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rgba.len()).map(|index| (index % self.width, index / self.width))
    }

    /// The places of the pixels that are not white.
    pub fn inked(&self) -> Vec<(usize, usize)> {
        self.places().filter(|&(x, y)| self.at(x, y) != WHITE).collect()
    }

    /// A line for each row: `.` for white, `#` for anything else.
    pub fn sketch(&self) -> String {
        let sign = |x, y| if self.at(x, y) == WHITE { '.' } else { '#' };
        (0..self.height)
            .flat_map(|y| (0..self.width).map(move |x| sign(x, y)).chain(['\n']))
            .collect()
    }
}
