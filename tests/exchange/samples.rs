//! Other people's files, whose sizes and counts come from a separate decoder.

use tuxel::content::Content;
use tuxel::exchange::read_file;

use crate::support;

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn each_sample_has_its_known_size_and_count() {
    let folder = support::samples();
    let samples = [
        ("smallhouse1.schem", [21, 28, 20], 3201),
        ("viking-house1.schematic", [23, 35, 23], 2492),
        ("and.schem", [3, 2, 3], 9),
        ("ADD007_8bit_cca_matt.schem", [17, 19, 4], 691),
        ("4x4x4+1.litematic", [4, 5, 4], 65),
        ("litematic-rose-farm.litematic", [14, 18, 12], 979),
        ("trencher.litematic", [15, 378, 21], 4191),
        ("metal-material.vox", [3, 3, 3], 20),
    ];
    for (name, size, count) in samples {
        let build = read_file(&folder.join(name), Content::builtin(), None).unwrap();
        assert_eq!((build.size().to_array(), build.count()), (size, count), "{name}");
    }
}
