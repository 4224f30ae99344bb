//! How many triangles a frame asks for.

use tickreel_protocol::frame::{Command, Topology, commands};
use tickreel_protocol::resource::Ledger;

pub(crate) fn count_triangles(frame: &[u8], ledger: &Ledger) -> usize {
    let solid =
        |topology, indices: usize| usize::from(topology == Topology::Triangles) * indices / 3;
    let count = |command: Command<'_>| match command {
        Command::Sprites { .. } | Command::SpriteBatch { .. } => command.draws() * 2,
        Command::Triangles { indices, .. } => indices.len() / 3,
        Command::Geometry {
            topology, indices, ..
        } => solid(topology, indices.len()),
        Command::Meshes { mesh, places, .. } => ledger.mesh(mesh).map_or(0, |it| {
            solid(it.topology, it.indices.items().len()).saturating_mul(places.len())
        }),
        Command::Skinned { skin, .. } => ledger
            .skin(skin)
            .map_or(0, |it| it.indices.items().len() / 3),
        Command::List { list } => ledger
            .list(list)
            .map_or(0, |it| count_triangles(&it.commands, ledger)),
        _ => 0,
    };
    commands(frame)
        .map_while(Result::ok)
        .map(count)
        .fold(0, usize::saturating_add)
}
