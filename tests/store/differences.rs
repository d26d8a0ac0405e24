//! The laws of differences and merges.

use std::collections::BTreeMap;
use std::fmt::Debug;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use woundbook::app::examples::EXAMPLES;
use woundbook::model::{Diff, Encounter, Misfit, Way, dialect};

use super::fixture::varied;

/// A change, read back from its text, leads either way. Merging with no change is no change.
#[track_caller]
fn obeys_the_laws<T: Diff + Eq + Debug>(before: &T, after: &T) {
    let Some(change) = before.diff(after) else { return assert_eq!(before, after) };
    let change = dialect().from_str(&dialect().to_string(&change).unwrap()).unwrap();
    for way in [Way::Forward, Way::Backward] {
        let (mut value, wanted) = way.ends(before.clone(), after.clone());
        assert_eq!((value.patch(&change, way), value), (Ok(()), wanted));
    }
    for (ours, theirs) in [(before, after), (after, before), (after, after)] {
        let mut merged = ours.clone();
        assert_eq!((merged.merge(before, theirs), &merged), (Ok(()), after));
    }
}

#[test]
fn any_two_lists_or_maps_obey_them() {
    let mut rng = Pcg32::seed_from_u64(2);
    for _ in 0..2_000 {
        let [a, b]: [Vec<u8>; 2] =
            [(); 2].map(|()| (0..rng.random_range(0..9)).map(|_| rng.random_range(0..4)).collect());
        obeys_the_laws(&a, &b);
        // As with ability scores, a key that holds nothing differs from one that is absent.
        let [a, b]: [BTreeMap<_, _>; 2] =
            [a, b].map(|it| (0_u8..).zip(it).map(|(key, n)| (key, n.checked_sub(1))).collect());
        obeys_the_laws(&a, &b);
    }
}

#[test]
fn any_two_encounters_obey_them() {
    let mut rng = Pcg32::seed_from_u64(3);
    let mut all: Vec<_> = EXAMPLES.iter().map(|it| it.encounter().unwrap()).collect();
    all.extend(
        std::iter::successors(Some(Encounter::default()), |it| Some(varied(it, &mut rng))).take(25),
    );
    for (before, after) in itertools::iproduct!(&all, &all) {
        obeys_the_laws(before, after);
    }
}

#[test]
fn a_change_does_not_fit_another_value() {
    let change = vec![1, 2, 3].diff(&vec![1, 3]).unwrap();
    assert_eq!(vec![1, 9, 3].patch(&change, Way::Forward), Err(Misfit));
    assert_eq!(vec![].patch(&change, Way::Backward), Err(Misfit));
}

#[test]
fn lists_merge_by_what_each_side_added_and_removed() {
    for (ours, theirs, merged, agree) in [
        ("abcx", "ac", "acx", true),
        ("bc", "abcy", "bcy", true),
        ("abcx", "aBc", "aBcx", true),
        ("c", "ac", "c", true),
        ("abcxy", "abcy", "abcxy", true),
        ("aXc", "aYc", "aYc", false),
        ("aXc", "ac", "ac", false),
    ] {
        let mut list = ours.as_bytes().to_vec();
        let outcome = list.merge(&b"abc".to_vec(), &theirs.as_bytes().to_vec());
        assert_eq!((str::from_utf8(&list).unwrap(), outcome.is_ok()), (merged, agree));
    }
}
