//! Any bytes, as a mesh in each format.
#![no_main]

use std::io::Write;

use scenec_fuzz::{Memory, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Few changes to an archive would pass its checksum, so the bytes are also packed as a model.
    let packed = packed(bytes).unwrap();
    let plain = ["3mf", "gltf", "obj", "off", "ply", "stl"].map(|extension| (extension, bytes));
    for (extension, bytes) in plain.into_iter().chain([("3mf", &packed[..])]) {
        let mesh = format!("mesh \"part.{extension}\"");
        let statement = match bytes.len() % 4 {
            0 => format!("cut (0.5,0.5,0.5) normal=(1,0,1) {{ {mesh} }}"),
            1 => format!("difference {{ {mesh}; box (0,0,0) (0.5,0.5,2) }}"),
            _ => mesh,
        };
        check(
            format!("canvas 60 60\n{statement}"),
            &Memory(&[(extension, bytes), (".bin", bytes)]),
        );
    }
});

fn packed(model: &[u8]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    let (mut entry, config) = archive.new_file("3D/3dmodel.model").start()?;
    let mut writer = config.wrap(&mut entry);
    writer.write_all(model)?;
    let (_, descriptor) = writer.finish()?;
    entry.finish(descriptor)?;
    archive.finish()
}
