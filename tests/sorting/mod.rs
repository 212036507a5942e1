//! The shared sorts, held to the standard library's.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tuxel::sorting::{sort_by, sort_by_key};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_sorts_give_the_standard_stable_order(items: Vec<(u8, u16)>) {
        let key = |item: &(u8, u16)| item.0 % 8;
        let (mut expected, mut by_key, mut by_comparison) = (items.clone(), items.clone(), items);
        expected.sort_by_key(key);
        sort_by_key(&mut by_key, key);
        sort_by(&mut by_comparison, |a, b| key(a).cmp(&key(b)));
        prop_assert_eq!(&by_key, &expected);
        prop_assert_eq!(&by_comparison, &expected);
    }
}
