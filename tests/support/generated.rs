//! The blocks that the generator can place, by its data. `world::terrain` and `world::jigsaws` hold these lists to what
//! it does place.

use std::collections::BTreeSet;

use glam::ivec3;
use tuxel::content::{Biome, BiomeTerrain, BlockLink, CaveBiome, Content, State, Structure};
use tuxel::space::{DimensionId, Face};

type BlockNames = BTreeSet<&'static str>;

fn names(states: impl IntoIterator<Item = &'static State>) -> BlockNames {
    states.into_iter().map(|state| state.block.name.as_str()).collect()
}

/// A biome's ground, plants and trees, without its veins.
pub fn of_biome(biome: &'static Biome) -> BlockNames {
    let (ground, plants) = (&biome.ground, &biome.plants);
    let mut states = vec![ground.top, ground.soil, ground.bed];
    states.extend(&ground.rock);
    for patches in [&ground.patches, &ground.bed_patches, &ground.water_patches] {
        states.extend(patches.iter().map(|patch| patch.state));
    }
    for list in [&plants.ground, &plants.shore, &plants.water, &plants.cave, &plants.canopy, &plants.hanging] {
        states.extend(list.iter().map(|plant| plant.state));
    }
    states.extend(biome.roof_plants.iter().map(|plant| plant.state));
    for (tree, _) in &biome.trees {
        states.extend([tree.log, tree.leaves].into_iter().chain(tree.fruit));
    }
    names(states)
}

fn of_cave_biome(biome: &'static CaveBiome) -> BlockNames {
    let patches = biome.floor.iter().chain(&biome.lining).chain(&biome.pools).map(|patch| patch.state);
    let plants = biome.plants.iter().chain(&biome.hanging_plants).chain(&biome.wall_plants);
    names(patches.chain(plants.flat_map(|plant| plant.states.iter().copied())))
}

fn of_structure(structure: &'static Structure) -> BlockNames {
    let size = structure.size;
    let offsets = (0..size.element_product()).map(|at| ivec3(at % size.x, at / size.x % size.y, at / size.x / size.y));
    names(offsets.flat_map(|offset| structure.choices(offset)).copied().chain(structure.foundation))
}

/// The blocks that the generator's code names.
fn built_in(terrain: BiomeTerrain) -> &'static str {
    match terrain {
        BiomeTerrain::Classic => "bedrock deepslate stone water lava",
        BiomeTerrain::Natural => {
            "bedrock deepslate stone water lava andesite tuff calcite smooth_basalt amethyst_block budding_amethyst \
             amethyst_cluster"
        }
        BiomeTerrain::Nether => "bedrock netherrack lava",
        BiomeTerrain::End => "bedrock obsidian",
    }
}

/// Every block of a dimension, in a world of natural terrain.
pub fn in_dimension(content: &'static Content, dimension: DimensionId) -> BlockNames {
    let terrain = match dimension {
        DimensionId::Overworld => BiomeTerrain::Natural,
        DimensionId::Nether => BiomeTerrain::Nether,
        DimensionId::End => BiomeTerrain::End,
    };
    let mut blocks = of_land(content, terrain);
    let jigsaws: Vec<_> = content.jigsaw_structures().iter().filter(|one| one.dimension == dimension).collect();
    for piece in jigsaws.iter().flat_map(|structure| &content.pieces_of(structure).pieces) {
        blocks.extend(names(piece.blocks.iter().flat_map(|block| block.states(Face::South)).copied()));
    }
    if dimension == DimensionId::Overworld {
        let is_kept = |structure: &&Structure| jigsaws.iter().all(|one| !one.replaces.contains(&structure.name));
        blocks.extend(content.structures().iter().filter(is_kept).flat_map(of_structure));
        blocks.extend(content.cave_biomes().iter().flat_map(of_cave_biome));
    }
    blocks
}

pub fn in_classic_terrain(content: &'static Content) -> BlockNames {
    let mut blocks = of_land(content, BiomeTerrain::Classic);
    blocks.extend(content.structures().iter().flat_map(of_structure));
    blocks
}

fn of_land(content: &'static Content, terrain: BiomeTerrain) -> BlockNames {
    let mut blocks: BlockNames = built_in(terrain).split(' ').collect();
    for biome in content.biomes().iter().filter(|biome| biome.is_in(terrain)) {
        blocks.extend(of_biome(biome));
        let veins = &biome.ground.veins;
        if terrain == BiomeTerrain::Classic {
            blocks.extend(names(veins.classic.iter().map(|vein| vein.state)));
        } else {
            blocks.extend(names(veins.natural.iter().map(|vein| vein.state)));
        }
        if terrain == BiomeTerrain::Natural {
            let deep_ores = veins.natural.iter().filter_map(|vein| vein.state.block.link(BlockLink::Deepslate));
            blocks.extend(deep_ores.map(|ore| ore.name.as_str()));
        }
    }
    blocks
}
