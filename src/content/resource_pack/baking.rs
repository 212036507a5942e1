//! Turning a pack's models into boxes that the renderer can draw.
//!
//! The renderer's boxes are upright, lie within their block, and have textures that span the whole block. So each face
//! gets a texture of its own, painted with what the model shows at each place.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::MAX_PARTS;
use super::blockstates::PlacedModel;
use super::files::PackFiles;
use super::models::{Element, Lineage};
use super::sprite::{self, Sprite};
use super::tints::Dye;
use crate::content::{FaceTexture, Model, ModelPart, Texel, Texture};
use crate::sorting::sort_by;
use crate::space::{Aabb, Face, Rotation};

pub const TEXTURE_SIZE: usize = 16;
pub const MAX_TEXTURES: usize = 16_384;
/// A flat element becomes a box this thick, in blocks.
const SHEET: f64 = 1.0 / 64.0;

/// The textures that have been made, each of them once.
pub struct BakedTextures {
    first_index: usize,
    known: FxHashMap<&'static [Texel], &'static Texture>,
}

impl BakedTextures {
    pub fn new(first_index: usize) -> Self {
        Self { first_index, known: FxHashMap::default() }
    }

    /// Paints `layers` over each other, the first lowest. Each gives the texel for a place, in sixteenths of the block.
    /// With `fills_holes` the result is opaque. `None` once there are too many textures.
    pub fn paint(&mut self, layers: &[&dyn Fn(DVec2) -> Texel], fills_holes: bool) -> Option<&'static Texture> {
        let texel = |index: usize| {
            let corner = DVec2::new((index % TEXTURE_SIZE) as f64, (index / TEXTURE_SIZE) as f64);
            layers.iter().fold(Texel::default(), |below, layer| over(layer(corner), below))
        };
        let mut texels: Vec<Texel> = (0..TEXTURE_SIZE * TEXTURE_SIZE).map(texel).collect();
        if fills_holes {
            let ground = Texel { alpha: u8::MAX, ..Texture::of_texels(0, texels.clone()).mean };
            for texel in &mut texels {
                *texel = over(*texel, ground);
            }
        }
        if let Some(known) = self.known.get(texels.as_slice()) {
            return Some(known);
        }
        let index = Some(self.known.len()).filter(|&count| count < MAX_TEXTURES)? + self.first_index;
        let texture: &'static Texture = Box::leak(Box::new(Texture::of_texels(index, texels)));
        self.known.insert(&texture.texels, texture);
        Some(texture)
    }
}

fn over(above: Texel, below: Texel) -> Texel {
    let (own, shown) = (u32::from(above.alpha) * 255, u32::from(below.alpha) * u32::from(255 - above.alpha));
    let mixed =
        |index: usize| (u32::from(above.rgb[index]) * own + u32::from(below.rgb[index]) * shown) / (own + shown).max(1);
    Texel {
        rgb: [0, 1, 2].map(|index| mixed(index) as u8),
        alpha: ((own + shown) / 255) as u8,
        tint: if own >= shown && own > 0 { above.tint } else { below.tint },
    }
}

/// The texel whose top left corner is at `corner`, where `place` gives the picture's place for a place on the face.
pub fn sampled(picture: &Sprite, dye: Dye, corner: DVec2, place: impl Fn(DVec2) -> DVec2) -> Texel {
    let steps = picture.side.div_ceil(TEXTURE_SIZE);
    let within = |index: usize| (DVec2::new((index % steps) as f64, (index / steps) as f64) + 0.5) / steps as f64;
    dye.applied_to(sprite::mean((0..steps * steps).map(|index| picture.at(place(corner + within(index))))))
}

/// An element of a model that has been turned into its place.
struct PlacedElement {
    /// In blocks. It may be flat, and may reach out of the block.
    bounds: Aabb,
    /// By [`Face::index`], after the turn.
    faces: [Option<PaintedFace>; 6],
    /// Whether it is a sheet that stands askew, and is drawn straight.
    is_askew: bool,
}

struct PaintedFace {
    picture: Arc<Sprite>,
    dye: Dye,
    /// Takes a point of the block to a place in the picture.
    place: Box<dyn Fn(DVec3) -> DVec2>,
}

pub struct Baker<'a> {
    files: &'a mut PackFiles,
    textures: &'a mut BakedTextures,
    dye: Dye,
}

impl<'a> Baker<'a> {
    pub fn new(files: &'a mut PackFiles, textures: &'a mut BakedTextures, dye: Dye) -> Self {
        Self { files, textures, dye }
    }

    /// `None` if the model or a picture is missing, or the renderer cannot draw it.
    pub fn model(&mut self, placed: &PlacedModel) -> Option<Model> {
        let elements = self.elements(placed)?;
        if elements.iter().all(|element| element.is_askew) {
            let sheet = elements.first()?;
            let size = sheet.bounds.max - sheet.bounds.min;
            let faces = if size.x > size.z { [Face::South, Face::North] } else { [Face::West, Face::East] };
            let PaintedFace { picture, dye, .. } = faces.iter().find_map(|face| sheet.faces[face.index()].as_ref())?;
            return self
                .textures
                .paint(&[&|corner| sampled(picture, *dye, corner, |place| place)], false)
                .map(Model::Cross);
        }
        let mut parts = Vec::new();
        for alike in elements.chunk_by(|a, b| a.bounds == b.bounds) {
            let Some(bounds) = within_block(alike[0].bounds) else { continue };
            let faces = self.faces(|_| alike.iter().collect(), false)?;
            parts.push(&*Box::leak(Box::new(ModelPart { bounds, faces })));
        }
        match parts[..] {
            [] => None,
            [whole] if whole.bounds == Aabb::UNIT => Some(Model::Cube(whole)),
            _ => Some(Model::Parts(parts.leak())),
        }
    }

    /// A cube, each side of which shows what is seen of the models from there.
    pub fn opaque_cube(&mut self, placed: &[PlacedModel]) -> Option<Model> {
        let elements: Vec<Vec<_>> = placed.iter().map(|one| self.elements(one)).collect::<Option<_>>()?;
        let elements: Vec<&PlacedElement> = elements.iter().flatten().collect();
        let has_every_side = (0..6).all(|face| elements.iter().any(|element| element.faces[face].is_some()));
        if elements.len() > MAX_PARTS || !has_every_side {
            return None;
        }
        let far_to_near = |face: Face| {
            let nearness = |element: &PlacedElement| match face.is_positive() {
                true => element.bounds.max[face.axis()],
                false => -element.bounds.min[face.axis()],
            };
            let mut sorted = elements.clone();
            sort_by(&mut sorted, |a, b| nearness(a).total_cmp(&nearness(b)));
            sorted
        };
        let faces = self.faces(far_to_near, true)?;
        Some(Model::Cube(Box::leak(Box::new(ModelPart { bounds: Aabb::UNIT, faces }))))
    }

    /// The six faces of a box, on each of which the elements that `layers` gives are painted in order.
    fn faces<'e>(
        &mut self,
        layers: impl Fn(Face) -> Vec<&'e PlacedElement>,
        is_cube: bool,
    ) -> Option<[FaceTexture; 6]> {
        let clear = self.textures.paint(&[], false)?;
        let mut faces = [FaceTexture::upright(clear, Face::Up); 6];
        for face in Face::ALL {
            let art = FaceTexture::upright(clear, face);
            let point_at = move |place: DVec2, element: &PlacedElement| {
                let mut point = element.bounds.min;
                for (way, along) in [(art.right, place.x / 16.0), (art.down, place.y / 16.0)] {
                    point[way.axis()] = if way.is_positive() { along } else { 1.0 - along };
                }
                point
            };
            let paint = |element: &'e PlacedElement| {
                let painted = element.faces[face.index()].as_ref()?;
                // Beyond the element a texture shows only when it is blurred, and so goes on as the element's edge is.
                // An opaque picture goes on as it is instead, so that many boxes share one texture.
                let (min, max) = (element.bounds.min + 1e-4, element.bounds.max - 1e-4);
                let within =
                    move |point: DVec3| if painted.picture.is_opaque { point } else { point.min(max).max(min) };
                Some(move |corner: DVec2| {
                    let middle = point_at(corner + 0.5, element);
                    if is_cube && element.bounds.distance_to(middle) > 0.0 {
                        return Texel::default();
                    }
                    sampled(&painted.picture, painted.dye, corner, |place| {
                        (painted.place)(within(point_at(place, element)))
                    })
                })
            };
            let painters: Vec<_> = layers(face).into_iter().filter_map(paint).collect();
            let painters: Vec<&dyn Fn(DVec2) -> Texel> = painters.iter().map(|painter| painter as _).collect();
            faces[face.index()] = FaceTexture { texture: self.textures.paint(&painters, is_cube)?, ..art };
        }
        Some(faces)
    }

    fn elements(&mut self, placed: &PlacedModel) -> Option<Vec<PlacedElement>> {
        let lineage = Lineage::of(&placed.model, self.files)?;
        if lineage.elements().len() > MAX_PARTS || placed.z != 0 {
            return None;
        }
        lineage.elements().iter().map(|element| self.element(element, &lineage, placed)).collect()
    }

    fn element(&mut self, element: &Element, lineage: &Lineage, placed: &PlacedModel) -> Option<PlacedElement> {
        let (from, to) =
            (DVec3::from(element.from).min(element.to.into()), DVec3::from(element.from).max(element.to.into()));
        let is_askew = match element.rotation.angles() {
            [0.0, 0.0, 0.0] => false,
            [0.0, _, 0.0] if from.x == to.x || from.z == to.z => true,
            _ => return None,
        };
        let turn = turn_of(placed);
        let mut faces = [const { None }; 6];
        for face in Face::ALL {
            let Some(art) = element.faces.get(face.name()) else { continue };
            let picture = self.files.sprite(lineage.picture(&art.texture)?)?;
            let (start, end) =
                (projected(face, from).min(projected(face, to)), projected(face, from).max(projected(face, to)));
            let (first, last) =
                art.uv.map_or((start, end), |[u, v, last_u, last_v]| (DVec2::new(u, v), DVec2::new(last_u, last_v)));
            let (quarters, turned_face) = (art.rotation.rem_euclid(360) / 90, turn.face(face));
            let back = turn.inverse();
            let is_locked = placed.uvlock && turn != Rotation::NONE;
            let place = move |point: DVec3| {
                if is_locked {
                    return projected(turned_face, point * 16.0);
                }
                let share = (projected(face, back.point(point) * 16.0) - start) / (end - start).max(DVec2::splat(1e-6));
                let share = (0..quarters).fold(share, |share, _| DVec2::new(share.y, 1.0 - share.x));
                first + (last - first) * share
            };
            let dye = if art.tintindex.is_some_and(|index| index >= 0) { self.dye } else { Dye::NONE };
            faces[turned_face.index()] = Some(PaintedFace { picture, dye, place: Box::new(place) });
        }
        Some(PlacedElement { bounds: Aabb { min: from / 16.0, max: to / 16.0 }.rotated(turn), faces, is_askew })
    }
}

fn turn_of(placed: &PlacedModel) -> Rotation {
    let repeated = |step, degrees: i32| std::iter::repeat_n(step, degrees.rem_euclid(360) as usize / 90);
    let steps =
        repeated(Rotation::north_to(Face::Down), placed.x).chain(repeated(Rotation::north_to(Face::East), placed.y));
    steps.fold(Rotation::NONE, Rotation::then)
}

/// Where a point falls on a picture that covers a face of the block, as Minecraft lays it. Both are in sixteenths.
fn projected(face: Face, DVec3 { x, y, z }: DVec3) -> DVec2 {
    DVec2::from(match face {
        Face::Down => (x, 16.0 - z),
        Face::Up => (x, z),
        Face::North => (16.0 - x, 16.0 - y),
        Face::South => (x, 16.0 - y),
        Face::West => (z, 16.0 - y),
        Face::East => (16.0 - z, 16.0 - y),
    })
}

/// The part of a box that is in its block, made no thinner than a sheet.
fn within_block(Aabb { min, max }: Aabb) -> Option<Aabb> {
    let (min, max) = (min.max(DVec3::ZERO), max.min(DVec3::ONE));
    let thickened = min.min(DVec3::splat(1.0 - SHEET));
    min.cmple(max).all().then(|| Aabb { min: thickened, max: max.max(thickened + SHEET) })
}
