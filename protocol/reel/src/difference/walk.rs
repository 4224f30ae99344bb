//! Two values of one type, read side by side down to the first field that differs.

use tickreel_protocol::frame::{Vertex, commands};
use tickreel_protocol::resource::{Ledger, plain};
use tickreel_protocol::wire::{Decoder, Encoder, Field, Schema, Wire, WireError};

use crate::text::{Printer, describe};

/// Half a step of 16-bit sound. Decoders build their tables with the platform's own maths.
const SAMPLE_TOLERANCE: f32 = 1.0 / 65536.0;

/// The path to the first field at which two values differ, and what each has there.
///
/// What varies between machines does not count: the sign of zero, the bits of a NaN, and an
/// inaudible change in a sound's samples.
pub fn value_difference<'a, T: Wire<'a>>(
    left: &T,
    right: &T,
    ledger: Option<&Ledger>,
) -> Option<(String, [String; 2])> {
    let encoded = [left, right].map(|value| {
        let mut encoded = Encoder::default();
        value.put(&mut encoded);
        encoded
    });
    if encoded[0] == encoded[1] {
        return None;
    }
    let sides = encoded
        .each_ref()
        .map(|side| Decoder::with_blobs(&side.bytes, &side.blobs));
    let mut walk = Walk {
        sides,
        path: String::new(),
        ledger,
    };
    let values = walk.value(&T::SCHEMA).ok()??;
    match walk.path.trim_start_matches('.') {
        "" => Some((
            String::new(),
            [left, right].map(|value| describe(value, ledger)),
        )),
        path => Some((path.into(), values)),
    }
}

/// Two encodings read side by side. After a difference, `path` leads to it.
struct Walk<'a> {
    sides: [Decoder<'a>; 2],
    path: String,
    ledger: Option<&'a Ledger>,
}

type Found = Result<Option<[String; 2]>, WireError>;

impl Walk<'_> {
    fn value(&mut self, schema: &Schema) -> Found {
        let tags = self
            .sides
            .each_ref()
            .map(|side| side.rest().first().copied());
        match *schema {
            Schema::Struct(_, fields) => self.fields(fields),
            Schema::Enum(_, variants) if tags[0] == tags[1] => {
                let [tag, _] = self.both::<u8>()?;
                self.fields(variants[usize::from(tag)].fields)
            }
            Schema::Option(inner) if tags == [Some(1); 2] => {
                self.both::<u8>().and_then(|_| self.value(inner))
            }
            Schema::Tuple(item, count @ ..=4) => self.parts(count, |index| {
                (format!(".{}", &"xyzw"[index..=index]), item)
            }),
            Schema::List(item) => {
                let counts = self.both::<u32>()?;
                let found = self.parts(counts[0].min(counts[1]) as usize, |index| {
                    (format!("[{index}]"), item)
                })?;
                Ok(found
                    .or((counts[0] != counts[1])
                        .then(|| counts.map(|count| format!("{count} items")))))
            }
            Schema::Blob => {
                let blobs = [self.sides[0].blob()?, self.sides[1].blob()?];
                let field = self.path.rsplit('.').next().unwrap_or_default();
                if blobs[0] == blobs[1] || same_blobs(field, blobs[0], blobs[1]) {
                    return Ok(None);
                } else if blobs[0].len() != blobs[1].len() {
                    return Ok(Some(blobs.map(|blob| format!("{} bytes", blob.len()))));
                }
                let Some(at) = blobs[0]
                    .iter()
                    .zip(blobs[1].iter())
                    .position(|(left, right)| left != right)
                else {
                    return Ok(None);
                };
                self.path += &format!("[{at}]");
                Ok(Some(blobs.map(|blob| format!("{:#04x}", blob[at]))))
            }
            Schema::F32 => self.numbers::<f32>(schema),
            Schema::F64 => self.numbers::<f64>(schema),
            _ => self.printed(schema),
        }
    }

    fn numbers<T: Into<f64> + for<'b> Wire<'b>>(&mut self, schema: &Schema) -> Found {
        let [left, right] = self
            .sides
            .each_ref()
            .map(|side| T::get(&mut Decoder::new(side.rest())));
        if same_number(left?.into(), right?.into()) {
            self.both::<T>().map(|_| None)
        } else {
            self.printed(schema)
        }
    }

    fn printed(&mut self, schema: &Schema) -> Found {
        let mut printers = [Printer::brief(self.ledger), Printer::brief(self.ledger)];
        for (printer, side) in printers.iter_mut().zip(&mut self.sides) {
            printer.value(schema, side)?;
        }
        Ok(Some(printers.map(|printer| printer.text)).filter(|[left, right]| left != right))
    }

    fn fields(&mut self, fields: &'static [Field]) -> Found {
        self.parts(fields.len(), |index| {
            (format!(".{}", fields[index].name), fields[index].schema)
        })
    }

    fn parts(&mut self, count: usize, part: impl Fn(usize) -> (String, &'static Schema)) -> Found {
        let outside = self.path.len();
        for (step, schema) in (0..count).map(part) {
            self.path += &step;
            if let Some(found) = self.value(schema)? {
                return Ok(Some(found));
            }
            self.path.truncate(outside);
        }
        Ok(None)
    }

    fn both<T: for<'b> Wire<'b>>(&mut self) -> Result<[T; 2], WireError> {
        Ok([T::get(&mut self.sides[0])?, T::get(&mut self.sides[1])?])
    }
}

/// Rust lets `min` and `max` return either zero, and a NaN have any bits.
fn same_number(left: f64, right: f64) -> bool {
    left == right || left.is_nan() && right.is_nan()
}

/// Whether the blobs in a field of this name differ only as they may between machines.
fn same_blobs(field: &str, left: &[u8], right: &[u8]) -> bool {
    let pairs = || left.as_chunks::<4>().0.iter().zip(right.as_chunks::<4>().0);
    let floats = |(left, right): (&[u8; 4], &[u8; 4])| [*left, *right].map(f32::from_le_bytes);
    let same_word = |pair: (&[u8; 4], &[u8; 4])| pair.0 == pair.1 || floats(pair) == [0.0; 2];
    let same_length = left.len() == right.len();
    let words_in_vertex = size_of::<Vertex>() / 4;
    match field {
        "samples" => {
            same_length
                && pairs()
                    .map(floats)
                    .all(|[a, b]| (a - b).abs() <= SAMPLE_TOLERANCE)
        }
        // A vertex's last word is its colour.
        "vertices" => {
            same_length
                && pairs().zip(1..).all(|(pair, place)| {
                    pair.0 == pair.1 || place % words_in_vertex != 0 && same_word(pair)
                })
        }
        "morphs" | "influences" => same_length && pairs().all(same_word),
        "commands" => {
            let [left, right] = [left, right].map(|list| plain(list, None));
            let [left, right] =
                [&left, &right].map(|list| commands(list).collect::<Result<Vec<_>, _>>());
            matches!((left, right), (Ok(left), Ok(right)) if value_difference(&left, &right, None).is_none())
        }
        // Saves and HTTP bodies, which are mostly JSON.
        "bytes" | "body" => without_minus_zero(left).eq(without_minus_zero(right)),
        _ => false,
    }
}

fn without_minus_zero(json: &[u8]) -> impl Iterator<Item = u8> {
    let is_sign_of_zero =
        |at: usize| matches!(json[at..], [b'-', b'0', b'.', b'0', b',' | b']' | b'}', ..]);
    (0..json.len())
        .filter(move |&at| !is_sign_of_zero(at))
        .map(|at| json[at])
}
