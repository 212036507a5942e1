//! The game's own textures, blocks and items are only skimmed at the start. The slow twin is the TOML parser.

use tuxel::content::{AssetKind, Pack, collect};

#[test]
fn skimming_the_assets_finds_what_parsing_them_does() {
    let assets_as_a_pack = Pack::read_all(&[concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into()]).unwrap();
    for kind in [AssetKind::Textures, AssetKind::Blocks, AssetKind::Items] {
        let (skimmed, parsed) = (collect(&[], kind).unwrap(), collect(&assets_as_a_pack, kind).unwrap());
        assert_eq!(skimmed.len(), parsed.len(), "{kind:?}");
        for (skimmed, parsed) in skimmed.iter().zip(&parsed) {
            assert!(parsed.is_replacement && skimmed == parsed, "`{}` is not laid out as `skim` expects", skimmed.name);
        }
    }
}
