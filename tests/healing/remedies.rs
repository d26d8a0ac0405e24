use woundbook::model::Instant;
use woundbook::rules::engine::catalog::{AFFLICTIONS, Category};
use woundbook::text::reference;

use super::ward;
use crate::support::game;

/// Something for every remedy to work on.
const WRECK: &str = "
    wound Mira left-arm serious slashing @shock=20\nwound Mira left-leg serious slashing @shock=20
    wound Mira torso moderate bludgeoning damage=9\ndamage Mira 20\ndamage Mira 4 nonlethal
    ability Mira str 2\ncondition Mira fatigued\ncondition Mira confused\ncondition Mira blinded
    afflict Mira spider-venom failed\nafflict Mira filth-fever failed\nset Osk heal=40 bab=0 dex=10";

#[test]
fn every_remedy_and_healing_spell_changes_the_patient_or_tells_the_gm() {
    let wreck = ward(WRECK);
    let heals = |used: &[Instant]| {
        matches!(
            used[..],
            [
                Instant::Cure(..)
                    | Instant::Restore(..)
                    | Instant::Mend(_)
                    | Instant::Dispel(_)
                    | Instant::Heal(_),
                ..
            ]
        )
    };
    let spells = Category::Spell.entries().filter(|(_, it)| heals(&it.used));
    let spells = spells.map(|(name, _)| format!("cast {name} Mira cl=20"));
    for line in spells.chain(Category::Remedy.names().iter().map(|name| format!("use {name} Mira")))
    {
        let mut game = wreck.clone();
        game.play(&format!("{line} by=Osk @save=1"));
        assert!(game.events.len() > 1 || game.encounter != wreck.encounter, "{line}");
        game.play("wait 2d anyway");
    }
}

#[test]
fn every_prosthetic_changes_what_a_lost_part_costs() {
    let healed =
        ward(&format!("{WRECK}\ntreat Mira left-arm bonus=40\ntreat Mira left-leg bonus=40"));
    for (name, it) in Category::Prosthetic.entries() {
        let part = it.fits.map_or("arm", Into::into);
        let mut game = healed.clone();
        game.play(&format!("prosthetic Mira left-{part} {name}"));
        assert_ne!(game.of("Mira"), healed.of("Mira"), "{name}");
    }
}

#[test]
fn every_affliction_does_harm_and_has_an_article() {
    for name in AFFLICTIONS.keys() {
        let mut game =
            ward(&format!("afflict Mira {name} dc=99 failed @duration=1,1\nwait 2w @save=2,2,2"));
        assert!(
            game.of("Mira")["hp"] != 80
                || game.of("Mira")["ability_damage"] != serde_json::json!({}),
            "{name}"
        );
        assert!(reference::articles().iter().any(|it| it.name == **name));
        game.play("wait 1y anyway");
    }
}

#[test]
fn doses_are_counted_down_once_they_are_counted() {
    ward(
        "use barley Mira by=Osk\nsupply Osk barley 2
        use barley party by=Osk\n= Osk: supplies barley=0\n! use barley Mira by=Osk => no barley left",
    );
}

#[test]
fn ferrieleaf_takes_back_twice_what_it_gave() {
    ward(
        "damage Mira 20\nuse ferrieleaf-poultice Mira @healing=4 @duration=1,2\n= Mira: hp 64
        wait 2\n= Mira: hp 64\nwait 1\n= Mira: hp 56",
    );
}

#[test]
fn slow_remedies_work_on_the_clock() {
    ward(
        "damage Mira 40\nuse wake-up-oil Mira\nwait 1h\n= Mira: hp 50
        use dreamweed Mira @save=1\n= Mira: state unconscious\nwait 8h\n= Mira: hp 52, state ok
        use bitterleaf-tea Mira @duration=1\nwait 1\n= Mira: abilities.str 18\nwait 6\n= Mira: conditions fatigued",
    );
}

#[test]
fn a_biomagnet_halves_a_wounds_time_and_silversheen_spares_its_scar() {
    ward(
        "wound Mira torso moderate bludgeoning damage=70\nuse copper-biomagnet Mira\n= Mira: wounds.0.days_left 21
        ! use copper-biomagnet Mira => no wound\nuse silversheen Mira by=Osk @contest=10\nwait 3w @scar=19\n= Mira: wounds -, scars 0",
    );
}

#[test]
fn a_daily_limit_counts_every_dose() {
    game(
        "add Ann hp=9
        add Bo hp=9
        add Doc hp=9
        use healing-tonic Ann,Bo
        uses Bo healing-tonic 0
        ! use healing-tonic Bo => Bo has no use
        uses Bo healing-tonic 1
        use healing-tonic Bo
        use healing-tonic Ann,Bo by=Doc
        ! use healing-tonic Ann,Bo by=Doc => Doc has no use
        use frightening-roar Ann,Bo by=Doc",
    );
}
