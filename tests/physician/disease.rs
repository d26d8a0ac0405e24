//! Exposure, the daily saves, and remedies.

use super::ward;
use crate::support::Game;

/// Ann has the GM's own fever: DC 16, and 1d6 a day.
#[track_caller]
fn feverish(script: &str) -> Game {
    ward(&format!(
        "expose Ann infected disease=fever kind=major dc=16 damage=1d6 @save=2\n!~ stand-in\n{script}"
    ))
}

#[test]
fn entropy_grows_with_a_remedys_strength() {
    for (dc, worst) in [(18, 1), (19, 2), (30, 2), (31, 3)] {
        feverish(&format!(
            "remedy Ann {dc} old bonus=20 @check={worst}
            = Ann: hp {}
            remedy Ann {dc} old bonus=20 @check={}
            ~ cured of fever",
            100 - dc,
            worst + 1
        ));
    }
}

#[test]
fn magic_and_the_gm_end_a_disease_and_rest_waits_it_out() {
    feverish("clear Ann fever\n~ cured of fever");
    feverish("cast remove-disease Ann cl=20\n~ cured of fever");
    feverish("set Ann fort=30\nrest fit\n~ cured of fever");
    ward("! expose Ann damage=0 => at least 1\n! expose Ann every=1 => 1 hour apart");
}
