//! The shapes of items that are not drawn as blocks.

use glam::Vec3;

use super::{Cuboid, Paint};
use crate::content::{Item, ToolKind};
use crate::screen::Rgb;

const WOOD: Rgb = Rgb::new(134, 98, 52);
const THICKNESS: f32 = 0.1;

/// The sprite of a tool, which is finer than an icon since a tool is in view all day. Rows run from the top: `#` is the
/// item's colour, `+` a darker shade of that colour, and `|` wood.
fn tool_rows(kind: ToolKind) -> &'static str {
    match kind {
        ToolKind::Pickaxe => "..####+. .#+|.... #+|||... #..|||.. #...|||. #....||| +.....|| .......|",
        ToolKind::Axe => "..###... .###|+.. ###|||.. ##+.|||. .+...||| ......|| .......| ........",
        ToolKind::Shovel => "###..... ###+.... ##++.... .++||... ...|||.. ....|||. .....||| ......||",
        ToolKind::Hoe => "...###.. .##+|... #+.|||.. +...|||. .....||| ......|| .......| ........",
        ToolKind::Sword => "##...... ###..... .+##.... ..+##.|. ...+#||. ....||.. ...||.|| ......||",
    }
}

/// A square picture, row by row, and how much of the cube it fills.
fn picture(item: &Item) -> Option<(Vec<Option<Rgb>>, f32)> {
    let Some(tool) = item.tool else {
        return Some((item.icon?.iter().map(|texel| (texel.alpha > 0).then(|| texel.rgb.into())).collect(), 0.55));
    };
    let color = |symbol: u8| match symbol {
        b'#' => Some(item.rgb.into()),
        b'+' => Some(item.rgb.map(|channel| channel / 4 * 3).into()),
        b'|' => Some(WOOD),
        _ => None,
    };
    Some((tool_rows(tool.kind).split(' ').flat_map(str::bytes).map(color).collect(), 1.0))
}

/// A thin upright picture within the cube from 0 to 1, with a box for each run of one colour.
pub(super) fn boxes(item: &Item) -> Vec<Cuboid> {
    let (pixels, size) = picture(item).unwrap_or_else(|| (vec![Some(item.rgb.into())], 0.4));
    let side = pixels.len().isqrt();
    let place = |x: usize, y: usize, z: f32| {
        Vec3::new(x as f32 / side as f32 - 0.5, 0.5 - y as f32 / side as f32, z) * size + 0.5
    };
    let mut boxes = Vec::new();
    for (y, row) in pixels.chunks(side).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(Option::eq) {
            let (min, max) = (place(x, y + 1, -THICKNESS / 2.0), place(x + run.len(), y, THICKNESS / 2.0));
            boxes.extend(run[0].map(|color| Cuboid::new(min, max, Paint::Color(color))));
            x += run.len();
        }
    }
    boxes
}
