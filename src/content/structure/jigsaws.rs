//! Reading jigsaw structures and their pieces. With no packs, each is read only when it is first needed.

use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::jigsaw::JigsawStructure;
use super::piece_set::PieceSet;
use crate::content::collection::collect;
use crate::content::definition::{Definition, read_all};
use crate::content::registry::{Content, VERIFIED};
use crate::content::source::{AssetKind, Pack};

#[derive(Default)]
pub(in crate::content) struct Jigsaws {
    structures: OnceLock<&'static [JigsawStructure]>,
    /// The definitions of the game's own pieces and palettes.
    builtin_pieces: OnceLock<Vec<Definition>>,
}

impl Content {
    pub fn jigsaw_structures(&self) -> &'static [JigsawStructure] {
        self.jigsaws.structures.get_or_init(|| {
            let definitions = builtin(AssetKind::Jigsaws);
            read_all(&definitions, |_, definition| JigsawStructure::read(definition, self)).expect(VERIFIED)
        })
    }

    /// The names of the structures of both kinds, each once.
    pub fn structure_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (plain, jigsaws) = (self.structures(), self.jigsaw_structures());
        let others = plain.iter().map(|one| &one.name).filter(|&name| jigsaws.iter().all(|one| one.name != *name));
        jigsaws.iter().map(|one| &one.name).chain(others).map(String::as_str)
    }

    /// The pieces that `structure`, which is of this content, can be made of.
    pub fn pieces_of(&self, structure: &'static JigsawStructure) -> &'static PieceSet {
        structure.pieces.get_or_init(|| PieceSet::read(structure, self.builtin_pieces(), self).expect(VERIFIED))
    }

    fn builtin_pieces(&self) -> &[Definition] {
        self.jigsaws.builtin_pieces.get_or_init(|| builtin(AssetKind::Pieces))
    }

    /// Reads every structure and piece of the assets and of `packs`.
    pub(in crate::content) fn read_jigsaws(&self, packs: &[Pack]) -> Result<()> {
        let pieces = collect(packs, AssetKind::Pieces)?;
        let structures = read_all(&collect(packs, AssetKind::Jigsaws)?, |_, definition| {
            let structure = JigsawStructure::read(definition, self)?;
            definition.finish()?;
            let set = PieceSet::read(&structure, &pieces, self).with_context(|| format!("in `{}`", structure.name))?;
            Ok(JigsawStructure { pieces: set.into(), ..structure })
        })?;
        self.jigsaws.structures.get_or_init(|| structures);
        let is_used = |name: &String| {
            structures.iter().any(|structure| {
                structure.palettes.contains(name)
                    || self.pieces_of(structure).pieces.iter().any(|one| one.name == *name)
            })
        };
        // A pack may leave the game's own pieces unused, but one of its own that is never used is a mistake.
        let is_builtin = |name: &String| self.builtin_pieces().iter().any(|own| own.name == *name);
        match pieces.iter().find(|piece| !is_used(&piece.name) && !is_builtin(&piece.name)) {
            Some(unused) => Err(unused.error("pools", "no structure takes pieces from any of them")),
            None => Ok(()),
        }
    }
}

fn builtin(kind: AssetKind) -> Vec<Definition> {
    collect(&[], kind).expect(VERIFIED)
}
