//! The three kinds of sparring.

use super::{VITALITY, after};

#[test]
fn one_that_is_always_staggered_still_catches_its_breath() {
    after(
        VITALITY,
        "option sparring medium
        set Oaf con=none
        condition Oaf staggered
        damage Oaf 30
        wait 100y
        = Oaf: hp 1",
    );
}
