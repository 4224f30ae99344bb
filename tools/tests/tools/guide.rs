//! Runs the commands of `docs/bug-to-test.md`, and checks that they print what it shows.

use crate::shell::Shell;

const GUIDE: &str = include_str!("../../../docs/bug-to-test.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    GUIDE
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn the_guide_s_commands_do_what_it_says() {
    let shell = Shell::new();
    let steps: Vec<_> = blocks("console")
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    assert!(steps.len() > 8);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let status = command
            .split_once("# exits ")
            .map_or(0, |(_, status)| status.parse().unwrap());
        let said = shell.exits(status, command);
        // An ellipsis stands for anything, and the rest must come in order.
        let mut rest = said.as_str();
        for part in shown.split(['\n', '…']).map(str::trim) {
            rest = rest
                .split_once(part)
                .unwrap_or_else(|| panic!("{command}\nshould print: {part}\nbut printed:\n{said}"))
                .1;
        }
    }
}

#[test]
fn the_guide_s_code_is_the_example_s() {
    let squeezed = |code: &str| code.split_whitespace().collect::<String>();
    let example = squeezed(include_str!("../../examples/gems/main.rs"));
    assert_eq!(
        blocks("rust")
            .filter(|block| example.contains(&squeezed(block)))
            .count(),
        4
    );
}
