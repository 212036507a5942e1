//! The materials of blocks and the voices of mobs, as data.

use tuxel::content::SoundMaterial::*;
use tuxel::content::{Content, MobVoice};

use crate::support::pack::load_pack;

#[test]
fn built_in_blocks_sound_as_they_look() {
    let expected = [
        (Stone, "stone bricks furnace deepslate_iron_ore piston"),
        (Wood, "oak_log birch_door chest ladder oak_button torch"),
        (Dirt, "dirt farmland clay"),
        (Grass, "grass_block oak_leaves wheat poppy vine hay_block"),
        (Gravel, "gravel"),
        (Sand, "sand red_sand soul_sand"),
        (Snow, "snow snow_block"),
        (Glass, "glass red_stained_glass_pane ice glowstone"),
        (Metal, "iron_block iron_door anvil rail copper_trapdoor"),
        (Wool, "white_wool red_carpet"),
        (Slime, "slime_block honey_block"),
        (Crystal, "amethyst_block small_amethyst_bud"),
    ];
    for (material, names) in expected {
        for name in names.split(' ') {
            assert_eq!(Content::builtin().block(name).unwrap().material(), material, "{name}");
        }
    }
}

#[test]
fn every_built_in_mob_has_a_voice() {
    assert!(Content::builtin().species().iter().all(|species| species.voice != MobVoice::Silent));
}

#[test]
fn a_pack_may_set_materials_and_voices_and_need_not() {
    let blocks = "[gong]\ntexture = 'stone'\nsound = 'metal'\n[beam]\ntexture = 'stone'\ntool = 'axe'\n";
    let part = "parts = [{ box = [-2, 0, -4, 2, 4, 4], paint = '#806040' }]";
    let mobs = format!(
        "[yak]\nvoice = 'moo'\nvoice_pitch = 0.7\n{part}\n[ghoul]\nbehaviour = 'chaser'\nhabits = ['undead']\n{part}\n"
    );
    let content = load_pack(&[("blocks/a.toml", blocks.as_bytes()), ("mobs/a.toml", mobs.as_bytes())]).unwrap();
    assert_eq!(["gong", "beam"].map(|name| content.block(name).unwrap().material()), [Metal, Wood]);
    let voice =
        |name| content.species().iter().find(|species| species.name == name).map(|one| (one.voice, one.voice_pitch));
    assert_eq!(["yak", "ghoul"].map(voice), [Some((MobVoice::Moo, 0.7)), Some((MobVoice::Groan, 1.0))]);
}

#[test]
fn a_wrong_material_voice_or_pitch_is_refused() {
    for (file, text, expected) in [
        ("blocks/a.toml", "[gong]\ntexture = 'stone'\nsound = 'brass'", "`gravel`"),
        ("mobs/a.toml", "[yak]\nlike = 'cow'\nvoice = 'yodel'", "`bleat`"),
        ("mobs/a.toml", "[yak]\nlike = 'cow'\nvoice_pitch = 9.0", "from 0.5 to 2"),
    ] {
        let error = load_pack(&[(file, text.as_bytes())]).err().unwrap();
        assert!(error.contains("a.toml:3") && error.contains(expected), "{error}");
    }
}
