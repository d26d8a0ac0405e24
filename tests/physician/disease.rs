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
fn exposure_is_five_in_a_hundred_and_ten_across_species() {
    ward(
        "expose Ann @chance=6
        ~ meets no disease
        expose Ann cross-species @chance=10,1 @save=10
        ~ 10+4 = 14 vs DC 14 (stand-in), made
        expose Ann @chance=5,1 @save=13
        ~ catches minor ailment, DC 14, 1d2 every day (stand-in)
        = Ann: illnesses.0.stand_in true",
    );
}

#[test]
fn con_widens_the_minor_ailments_and_infection_saves_at_14() {
    ward(
        "set Ann con=14
        expose Ann infected @chance=72 @save=2
        expose Ann infected @chance=73 @save=14
        = Ann: illnesses.0.name minor-ailment, illnesses.1 absent
        expose Ann infected @chance=73 @save=13
        = Ann: illnesses.1.name major-ailment",
    );
}

#[test]
fn a_save_negates_the_days_damage_a_one_doubles_it_and_rest_heals_nothing() {
    feverish(
        "rest 1d @save=15,2 @damage=3
        = Ann: hp 97
        rest 1d @save=16,2
        = Ann: hp 97
        rest 1d @save=1,2 @damage=3
        = Ann: hp 91",
    );
}

#[test]
fn a_cure_takes_five_over_the_dc_and_then_the_dc() {
    feverish(
        "set Ann fort=2
        wait 2d @save=19,18,19,19,13
        = Ann: illnesses.0.name fever
        wait 1d @save=19,19,14
        ~ cured of fever on day 4",
    );
}

#[test]
fn a_one_on_the_daily_save_is_a_crisis_that_can_kill() {
    feverish(
        "wait 1d @save=19,1,2,16
        ~ twice its maximum
        wait 1d @save=1,2,2
        ~ succumbs to fever
        = Ann: hp 88, state dead",
    );
}

#[test]
fn a_nurses_better_check_replaces_the_save() {
    feverish(
        "add Doc hp=9 heal=10
        ! nurse Ann by=Doc => lacks treat-disease
        set Ann heal=5 features=treat-disease
        nurse Ann by=Ann
        ~ nursed, at +3
        nurse Ann bonus=10
        wait 1d @save=2,2,2 @check=6,11,6
        ~ cured of fever
        = Ann: hp 100",
    );
}

#[test]
fn a_remedy_cures_up_to_its_dc_and_otherwise_eases_once() {
    feverish(
        "remedy Ann 15 bonus=10 @check=19
        remedy Ann 16 bonus=0 @check=15
        ~ saves at +4
        wait 1d @save=12,2
        = Ann: hp 100
        remedy Ann 16 bonus=0 @check=16
        ~ cured of fever",
    );
}

#[test]
fn a_mutant_takes_a_penalty_and_a_susceptibility_check_except_for_herbs() {
    feverish(
        "set Ann subtypes=mutant
        remedy Ann 17 bonus=10 @check=19 @save=17
        ~ vs DC 18 (stand-in)
        ~ not cured
        remedy Ann 18 bonus=10 @check=19 @save=17
        = Ann: hp 82, illnesses.0.name fever
        remedy Ann 16 herbal bonus=0 @check=16
        !~ susceptibility
        ~ cured of fever",
    );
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
fn plants_have_diseases_and_remedies_of_their_own() {
    ward(
        "add Oak hp=50 type=plant
        expose Oak infected disease=minor-ailment
        ~ immune
        expose Ann infected disease=blight
        ~ immune
        expose Oak infected disease=borers @save=1
        ! spray Oak vinegar bonus=9 => nothing that vinegar treats
        ! remedy Oak 40 bonus=9 => is a plant
        expose Oak infected disease=blight dc=26 @save=1
        spray Oak milk powder bonus=20 @check=10
        spray Oak milk bonus=0 @check=10
        spray Oak vinegar bonus=0 @check=10
        ~ saves at +2
        spray Oak milk bonus=20 @check=10
        ~ cured of blight",
    );
}

#[test]
fn magic_and_the_gm_end_a_disease_and_rest_waits_it_out() {
    feverish("clear Ann fever\n~ cured of fever");
    feverish("cast remove-disease Ann cl=20\n~ cured of fever");
    feverish("set Ann fort=30\nrest fit\n~ cured of fever");
    ward("! expose Ann damage=0 => at least 1\n! expose Ann every=1 => 1 hour apart");
}
