//! Spells, specials and holds: the party's own keep their names, and a foe's are only felt.

use woundbook::export::sheets::{Edition, Format};
use woundbook::rules::engine::catalog::Category;
use woundbook::text::tracker_sheet::TrackerSheet;

use super::sitting::Sitting;

const CRYPT: &str =
    "add Ida hp=400 ac=15 str=14 dex=14 con=14 fort=1 ref=1 will=1 cmd=12 type=humanoid side=party
    add Jory hp=30 cl=5 side=party
    add Lich hp=90 cl=13 bab=30 cmb=30 cmd=30 spell-dc=27 alias=Stranger
    add Shade hp=50 cl=13 cmb=30 cmd=30 spell-dc=27 hidden";

#[track_caller]
fn crypt(script: &str) -> Sitting {
    Sitting::new(1, &format!("{CRYPT}\n{script}"))
}

#[test]
fn the_partys_spells_and_class_features_keep_their_names() {
    crypt(
        "cast bless Ida by=Jory
        ~ Bless on Ida, by Jory
        ~ Bless (5 min)
        buff Ida inspire-courage attack=+2 for=3
        ~ Inspire courage (3 rd)
        buff Ida judgment ac=+1
        ~ Ida: judgment
        buff Ida smite-evil vs=Lich
        ~ vs Stranger
        !~ Effect",
    );
}

#[test]
fn a_foes_spell_shows_by_its_conditions_and_figures() {
    crypt(
        "cast hold-person Ida by=Lich @save=1
        ~ Paralyzed
        cast bane Ida by=Shade @save=1
        ~ Unknown effect 1
        !~ Effect-2
        !~ old-person
        !~ old person
        !~ ane
        !~ 13
        wait 1h anyway
        !~ Effect
        !~ ane
        !~ old-person",
    );
}

#[test]
fn no_spell_of_a_foes_is_named_and_each_leaves_the_figures_true() {
    let start = crypt("");
    for spell in Category::Spell.names() {
        let mut sitting = Sitting { game: start.game.clone(), log: Vec::new() };
        if !sitting.attempt(&format!("cast {spell} Ida by=Lich @save=1 @attack=15")) {
            continue;
        }
        let (encounter, scene) = (&sitting.game.encounter, sitting.scene());
        let ida = encounter.creatures.iter().next().unwrap();
        let (gms, theirs) = (TrackerSheet::of(encounter, ida), scene.party().next().unwrap());
        let values = |it: &TrackerSheet| {
            let figures = it.figures.iter().map(|it| format!("{} {}", it.name, it.value));
            (it.hp, figures.collect::<Vec<_>>())
        };
        assert_eq!(values(theirs), values(&gms), "{spell}");

        let page = sitting.export(Format::Markdown, Edition::Players).to_lowercase();
        let words = page.split(|c: char| !c.is_alphanumeric()).collect::<Vec<_>>().join("-");
        // Such a name is also that of a condition, a speed or a skill.
        let is_common = Category::Condition.has(spell) || ["fly", "heal", "bleed"].contains(&spell);
        assert!(is_common || !words.contains(&format!("-{spell}-")), "{spell}:\n{page}");
        let timed = theirs.conditions().into_iter().find(|it| it.timer.starts_with("13"));
        assert!(timed.is_none() && !page.contains("for 13"), "{spell} tells its level:\n{page}");
    }
}

#[test]
fn a_foes_spell_stays_unnamed_in_the_next_encounter() {
    let mut sitting = crypt("cast bane Ida by=Lich @save=1\nremove Lich");
    let ida = sitting.game.encounter.ids()[0];
    sitting.game.encounter[ida].status.cut_ties();
    sitting.play("~ Unknown effect 1\n!~ ane");
}

#[test]
fn a_hold_shows_at_both_ends_by_the_players_names() {
    crypt(
        "maneuver Lich Ida grapple @maneuver=10
        ~ Grappled by Stranger
        ~ Stranger  unhurt, grappled, holds Ida
        ~ Stranger's grapple on Ida works
        ~ Stranger has hold of Ida
        !~ Lich
        !~ vs
        release Lich
        ~ Ida is free of Stranger",
    );
}

#[test]
fn a_hold_by_someone_unseen_is_only_its_condition() {
    for (hold, condition) in [("", "grappled"), ("\nmaintain Shade pin @maneuver=10", "pinned")] {
        let held = crypt(&format!("maneuver Shade Ida grapple @maneuver=10{hold}"));
        let plain = crypt(&format!("condition Ida {condition}"));
        assert!(held.scene().order == plain.scene().order, "{}\n{}", held.view(), plain.view());
        assert!(!held.view().contains("Shade"));
    }
}

#[test]
fn a_timer_that_a_hidden_creature_set_does_not_tick_on_its_turn() {
    for initiative in [25, 15, 5] {
        let order =
            format!("init Ida 20\ninit Jory 12\ninit Lich 10\ninit Shade {initiative}\nstart");
        let mut sitting = crypt(&order);
        let is_unseen = |it: &Sitting| it.game.json()["active"] == "Shade";
        while !is_unseen(&sitting) {
            sitting.play("next");
        }
        sitting.play("condition Ida shaken for=4\n~ Shaken (4 rd)");
        for _ in 0..13 {
            let before = sitting.view();
            sitting.play("next");
            assert!(
                !is_unseen(&sitting) || sitting.view() == before,
                "{before}\n{}",
                sitting.view()
            );
        }
    }
}
