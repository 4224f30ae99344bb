use std::io::Write;

use tickreel_kit3d::model::{Encoding, Mdl, MdlError};
use tickreel_logic::draw::Color;
use tickreel_logic::resource::Shape;

fn ball() -> Mdl {
    let mut mdl = Mdl::new(Shape::sphere(3.7, 14).tinted(Color::hex(0x80c040)));
    mdl.diffuse = "é.png".into();
    mdl.lightmap = "light.png".into();
    mdl
}

fn through(mdl: &Mdl, encoding: Encoding) -> Mdl {
    Mdl::decode(&mdl.encode(encoding).unwrap()).unwrap()
}

#[test]
fn exact_encodings_keep_everything() {
    for encoding in [Encoding::Mdl1, Encoding::Mdl2Precise] {
        let read = through(&ball(), encoding);
        assert_eq!(
            (read.shape, read.diffuse, read.lightmap),
            (ball().shape, ball().diffuse, ball().lightmap)
        );
    }
}

#[test]
fn quantising_is_close_and_happens_once() {
    let once = through(&ball(), Encoding::Mdl2);
    for (read, exact) in once.shape.vertices.iter().zip(ball().shape.vertices) {
        assert!(
            read.position.abs_diff_eq(exact.position, 7.4 / 65_535.0)
                && read.normal.dot(exact.normal) > 0.999
        );
    }
    assert_eq!(through(&once, Encoding::Mdl2).shape, once.shape);
    assert_eq!(
        through(&through(&once, Encoding::Mdl1), Encoding::Mdl2).shape,
        once.shape
    );
}

#[test]
fn every_prefix_is_refused_and_no_damage_panics() {
    for encoding in [Encoding::Mdl1, Encoding::Mdl2, Encoding::Mdl2Precise] {
        let bytes = ball().encode(encoding).unwrap();
        for at in 0..bytes.len() {
            assert!(Mdl::decode(&bytes[..at]).is_err(), "{encoding:?} at {at}");
            let mut damaged = bytes.clone();
            damaged[at] ^= 0xa5;
            _ = Mdl::decode(&damaged);
        }
    }
}

#[test]
fn an_index_out_of_range_is_refused() {
    let mut bytes = ball().encode(Encoding::Mdl1).unwrap();
    *bytes.last_mut().unwrap() = 0x7f;
    assert!(matches!(
        Mdl::decode(&bytes),
        Err(MdlError::IndexOutside { .. })
    ));
}

#[test]
fn a_body_that_inflates_past_its_size_is_refused() {
    // Three vertices and three indices take 45 bytes.
    for (size, error) in [
        (45, None),
        (46, Some(MdlError::TooLong)),
        (1 << 20, Some(MdlError::TooLong)),
    ] {
        let mut stream = flate2::write::ZlibEncoder::new(
            b"MDL2\x20\x03\0\x03\0\0\0\0\0".to_vec(),
            flate2::Compression::fast(),
        );
        stream.write_all(&vec![0; size]).unwrap();
        assert_eq!(Mdl::decode(&stream.finish().unwrap()).err(), error);
    }
}
