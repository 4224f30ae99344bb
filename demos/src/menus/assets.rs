//! The demo's files, built into the program.

use tickreel::asset::Embedded;

pub(super) fn embedded() -> Embedded {
    macro_rules! embed {
        ($files:expr; $($name:expr),* $(,)?) => {
            $files$(.file($name, &include_bytes!(concat!("../../assets/menus/", $name))[..]))*
        };
    }
    macro_rules! letters {
        ($files:expr; $($folder:literal),*) => {
            embed!($files; $(concat!($folder, "letter.png"), concat!($folder, "letter@2x.png"), concat!($folder, "letter@3x.png")),*)
        };
    }
    embed!(
        letters!(Embedded::new(); "", "locale/de/", "locale/ar/", "locale/ja/");
        "title.xml", "settings.xml", "name.xml", "scores.xml", "quit.xml",
        "owl_ske.json", "owl_tex.json", "owl_tex.png",
        "fonts/NotoSansArabic.ttf", "fonts/Mplus2.otf",
        "locale/en/messages.ftl", "locale/de/messages.ftl",
        "locale/ar/messages.ftl", "locale/ja/messages.ftl",
    )
}
