//! An item's picture, a few cells large.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::content::{ICON_SIZE, Item, Model, Texel};
use crate::screen::Rgb;
use crate::space::Face;

/// The sizes of icons, in rows. An icon is twice as many columns wide, and so looks square.
pub const SMALL: u16 = 1;
pub const LARGE: u16 = 2;
pub const HUGE: u16 = 4;

/// Draws an icon of `size` rows from the corner of `area`, and cuts it off at that area's edges.
pub fn draw(buffer: &mut Buffer, area: Rect, item: &Item, size: u16, background: Color, plain: bool) {
    let area = Rect { width: size * 2, height: size, ..area }.intersection(area).intersection(buffer.area);
    for (index, place) in (0..).zip(area.rows()) {
        row(item, size, index, background, plain).render(place, buffer);
    }
}

/// One row of an icon: a picture in half blocks, or the item's glyph if `plain` is set or the item has no picture.
fn row(item: &Item, size: u16, row: u16, background: Color, plain: bool) -> Line<'static> {
    let pixels = usize::from(size) * 2;
    let picture = if plain { None } else { picture(item, pixels) };
    let Some((side, texels)) = picture else {
        let glyph: String = item.glyph.0.iter().flat_map(|&symbol| [symbol].repeat(size.into())).collect();
        let lighter = Rgb::from(item.rgb.map(|channel| channel / 4 * 3 + 64));
        return Span::styled(glyph, Style::new().fg(lighter.into()).bg(background)).into();
    };
    let pixel = |x, y| mean(side, texels, x, y, pixels).map_or(background, Color::from);
    let top = usize::from(row) * 2;
    (0..pixels).map(|x| Span::styled("▀", Style::new().fg(pixel(x, top)).bg(pixel(x, top + 1)))).collect()
}

/// An item's small icon, followed by its name.
pub fn named(item: &Item, plain: bool) -> Line<'static> {
    let mut line = row(item, SMALL, 0, super::theme::SURFACE, plain);
    line.push_span(format!(" {}", item.label()));
    line
}

/// The side length and the texels of an item's picture. An icon is not shown in fewer `pixels` than it was drawn for.
fn picture(item: &Item, pixels: usize) -> Option<(usize, &[Texel])> {
    if let Some(icon) = &item.icon {
        return (pixels >= ICON_SIZE).then_some((ICON_SIZE, icon));
    }
    let texture = match &item.places?.default_state().model {
        Model::Cross(texture) => texture,
        Model::Cube(part) => part.faces[Face::North.index()].texture,
        Model::Parts(_) | Model::Fluid(_) | Model::Empty => return None,
    };
    Some((texture.size, &texture.texels))
}

/// The mean colour of one of the `pixels` by `pixels` parts of a picture, or `None` if that part is fully transparent.
fn mean(side: usize, texels: &[Texel], x: usize, y: usize, pixels: usize) -> Option<Rgb> {
    let span = |index: usize| index * side / pixels..((index + 1) * side).div_ceil(pixels);
    let mut count = 0;
    let mut sum = [0; 3];
    for row in span(y) {
        for column in span(x) {
            let texel = texels[row * side + column];
            if texel.alpha > 0 {
                count += 1;
                for (total, channel) in sum.iter_mut().zip(texel.rgb) {
                    *total += u32::from(channel);
                }
            }
        }
    }
    (count > 0).then(|| sum.map(|channel| (channel / count) as u8).into())
}
