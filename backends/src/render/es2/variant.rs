//! The variants of the one shader, and their sources.

/// What follows a custom shader. A definition must have its prototype's precision, so `main` calls
/// this, which leaves the custom function free to choose its own.
pub(super) const EPILOGUE: &str = "\nprecision TR_PRECISION float; vec4 tr_effect(vec4 tr_a, vec2 tr_b) { return effect(tr_a, tr_b); }";

/// Where a variant's vertices come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// A batch of 2D triangles, over this many textures: 1, 2, 4 or 8.
    Flat(usize),
    /// Instanced sprites of one look.
    Run,
    /// Instanced sprites that each have their own, over this many textures.
    Records(usize),
    Mesh,
    Skin,
}

impl Form {
    /// Its attributes, in order of location.
    pub(super) fn attributes(self) -> &'static [&'static str] {
        match self {
            Self::Flat(_) => &["tr_position", "tr_uv_slot", "tr_vertex_color"],
            Self::Run => &["tr_corner", "tr_motion", "tr_tint"],
            Self::Records(_) => &[
                "tr_corner",
                "tr_motion",
                "tr_tint",
                "tr_angles",
                "tr_quad",
                "tr_region",
                "tr_sheet",
            ],
            Self::Skin => &[
                "tr_position",
                "tr_uvs",
                "tr_vertex_color",
                "tr_vertex_normal",
                "tr_pullers",
                "tr_weights",
            ],
            Self::Mesh => &[
                "tr_position",
                "tr_uvs",
                "tr_vertex_color",
                "tr_vertex_normal",
                "tr_row0",
                "tr_row1",
                "tr_row2",
                "tr_tint",
            ],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) form: Form,
    pub(super) textured: bool,
    pub(super) upside_down: bool,
    /// Whether any of its textures is padded.
    pub(super) padded: bool,
    pub(super) lightmapped: bool,
    pub(super) lit: bool,
    pub(super) lamps: bool,
    pub(super) fogged: bool,
    /// Whether fog is multiplied by alpha.
    pub(super) translucent: bool,
    pub(super) cutout: bool,
    pub(super) solid: bool,
    pub(super) turns_backs: bool,
    pub(super) glows: bool,
    pub(super) glow_textured: bool,
    pub(super) shadowed: bool,
    pub(super) casting: bool,
}

impl Variant {
    /// Textured and nothing more.
    pub(super) const fn plain(form: Form) -> Self {
        Self {
            form,
            textured: true,
            upside_down: false,
            padded: false,
            lightmapped: false,
            lit: false,
            lamps: false,
            fogged: false,
            translucent: false,
            cutout: false,
            solid: false,
            turns_backs: false,
            glows: false,
            glow_textured: false,
            shadowed: false,
            casting: false,
        }
    }

    /// The number of samplers that it declares.
    pub(super) fn images(self) -> usize {
        match self.form {
            Form::Flat(slots) | Form::Records(slots) => slots,
            _ => 1 + usize::from(self.lightmapped),
        }
    }

    /// The vertex and fragment shaders. A custom function goes at the end of the second.
    pub(super) fn sources(self, custom: Option<&str>) -> [String; 2] {
        let slots = if let Form::Flat(slots) | Form::Records(slots) = self.form {
            slots
        } else {
            0
        };
        let switches = [
            ("FLAT", matches!(self.form, Form::Flat(_))),
            ("RECORDS", matches!(self.form, Form::Records(_))),
            ("SKIN", self.form == Form::Skin),
            ("RUN", self.form == Form::Run),
            ("MESH", matches!(self.form, Form::Mesh | Form::Skin)),
            ("SLOTS_2", slots >= 2),
            ("SLOTS_4", slots >= 4),
            ("SLOTS_8", slots >= 8),
            ("TEXTURED", self.textured),
            ("UPSIDE_DOWN", self.upside_down),
            ("LIGHTMAPPED", self.lightmapped),
            ("LIT", self.lit),
            ("LAMPS", self.lamps),
            ("FOGGED", self.fogged),
            ("TRANSLUCENT", self.translucent),
            ("CUTOUT", self.cutout),
            ("SOLID", self.solid),
            ("TURNS_BACKS", self.turns_backs),
            ("GLOWS", self.glows),
            ("GLOW_TEXTURED", self.glow_textured),
            ("SHADOWED", self.shadowed),
            ("CASTING", self.casting),
            ("NORMALS", self.lit || custom.is_some()),
            ("EFFECT", custom.is_some()),
            ("PADDED", self.padded),
        ];
        let names = switches.iter().filter(|(_, on)| *on).map(|(name, _)| name);
        // Each is defined as the number of images, which `PADDED` needs.
        let defines: String = names
            .clone()
            .map(|name| format!("#define {name} {}\n", self.images()))
            .collect();
        let undefines: String = names.map(|name| format!("#undef {name}\n")).collect();
        let head = format!("#version 100\n{defines}");
        let tail = custom.map_or(String::new(), |custom| undefines + custom + EPILOGUE);
        [
            format!("{head}{}", include_str!("vertex.glsl")),
            format!("{head}{}{tail}", include_str!("fragment.glsl")),
        ]
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Every variant that the pipeline can ask for, and whether it has a custom function.
    fn all() -> Vec<(Variant, bool)> {
        let mut all: Vec<_> = [1, 2, 4, 8]
            .map(|slots| (Variant::plain(Form::Flat(slots)), false))
            .into();
        all.extend([1, 2, 4, 8].map(|slots| (Variant::plain(Form::Records(slots)), slots == 1)));
        all.extend([
            (Variant::plain(Form::Run), false),
            (Variant::plain(Form::Run), true),
        ]);
        all.extend([false, true].map(|upside_down| {
            (
                Variant {
                    upside_down,
                    ..Variant::plain(Form::Flat(1))
                },
                true,
            )
        }));
        for bits in 0..256 {
            let [
                textured,
                lightmapped,
                lit,
                lamps,
                fogged,
                translucent,
                cutout,
                custom,
            ] = std::array::from_fn(|bit| bits >> bit & 1 == 1);
            if (lit || !lamps) && (fogged || !translucent) && (textured || !custom) {
                all.push((
                    Variant {
                        textured,
                        lightmapped,
                        lit,
                        lamps,
                        fogged,
                        translucent,
                        cutout,
                        solid: cutout && !fogged,
                        turns_backs: lit && !lightmapped,
                        glows: fogged == lamps,
                        glow_textured: fogged == lamps && textured,
                        shadowed: (lit || lightmapped) && cutout == custom,
                        casting: !(lit || lightmapped || fogged || custom),
                        ..Variant::plain(Form::Mesh)
                    },
                    custom,
                ));
            }
        }
        let meshes = all.iter().filter(|it| it.0.form == Form::Mesh);
        let form = Form::Skin;
        all.extend(Vec::from_iter(
            meshes.map(|it| (Variant { form, ..it.0 }, it.1)),
        ));
        let padded = all.iter().map(|&(variant, custom)| {
            (
                Variant {
                    padded: true,
                    ..variant
                },
                custom,
            )
        });
        padded.chain(all.iter().copied()).collect()
    }

    #[test]
    fn every_variant_is_valid_glsl_es_100() {
        let folder = tempfile::tempdir().unwrap();
        let custom = "precision lowp float; vec4 effect(vec4 color, vec2 uv) { return color * params + texel(uv) * extra; }\n";
        let mut validator = Command::new("glslangValidator");
        for (number, (variant, has_custom)) in all().into_iter().enumerate() {
            for (source, stage) in variant
                .sources(has_custom.then_some(custom))
                .iter()
                .zip(["vert", "frag"])
            {
                let path = folder.path().join(format!("{number}.{stage}"));
                std::fs::write(&path, source).unwrap();
                validator.arg(path);
            }
        }
        let output = validator
            .output()
            .expect("glslangValidator, from glslang-tools, is needed");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stdout)
        );
    }
}
