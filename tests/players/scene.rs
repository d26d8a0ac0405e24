//! Each way by which a secret could reach the players, and what they are told instead.

use super::sitting::Sitting;

const FORD: &str = "add Ida hp=40 ac=15 side=party melee=\"mace +30 (1d8)\"
    add Reaver hp=60 ac=12 melee=\"axe +9 (1d8)\"
    add Shade hp=50 hidden melee=\"knife +30 (1d4)\"
    init Ida 15
    init Reaver 10";

#[track_caller]
fn ford(script: &str) -> Sitting {
    Sitting::new(1, &format!("{FORD}\n{script}"))
}

#[test]
fn the_party_has_figures_and_a_foe_has_looks() {
    ford(
        "~ Reaver  unhurt
        damage Ida,Reaver 29
        ~ Ida  11/40 hp
        ~ AC 15
        ~ Reaver  hurt
        damage Reaver 1
        wound Reaver left-arm moderate bludgeoning
        ~ Reaver  bloodied, left arm hanging
        condition Reaver prone
        condition Reaver confused
        ~ Reaver is prone
        !~ confused
        set Reaver current=15
        ~ Reaver  failing
        damage Reaver 17
        ~ Reaver  down
        !~ dying",
    );
}

#[test]
fn a_hidden_creatures_turn_changes_nothing() {
    for (initiative, turns) in [(12, 0), (5, 1), (20, 2)] {
        let mut sitting = ford(&format!("init Shade {initiative}\nstart"));
        (0..turns).for_each(|_| sitting.play("next"));
        let before = sitting.view();
        sitting.play("next");
        assert_eq!(sitting.game.json()["active"], "Shade");
        assert_eq!(sitting.view(), before);
    }
}

#[test]
fn a_fight_that_opens_unseen_seems_to_open_with_the_first_in_sight() {
    ford("init Shade 20\nstart\n~ Round 1   Up: Ida   Next: Reaver\nnext\n~ Up: Ida");
}

#[test]
fn the_marker_stays_on_a_creature_that_a_hidden_one_kills() {
    ford("init Shade 5\nstart\nnext\nnext\nkill Reaver\n~ Up: Reaver   Next: Ida");
}

#[test]
fn the_next_is_neither_hidden_nor_gone() {
    ford("init Shade 12\nadd Bo hp=9\ninit Bo 1\nstart\n~ Next: Reaver\nflee Reaver\n~ Next: Bo");
}

#[test]
fn numbers_have_no_gaps_where_copies_hide() {
    ford(
        "add Rat hp=4 count=4
        hide Rat1,Rat2
        damage Rat4 1
        ~ Rat 1  unhurt
        ~ Rat 2 is hurt
        !~ Rat 3
        !~ Rat 4
        hide Rat3
        ~ Rat  hurt
        !~ Rat 1
        reveal Rat*
        ~ Rat 4 is hurt",
    );
}

#[test]
fn the_log_tells_only_of_those_in_sight_both_then_and_now() {
    ford(
        "attack Shade Ida @attack=9 @damage=3
        ~ Ida takes 3
        !~ Shade
        attack Ida Shade @attack=20 @confirm=15
        !~ critical
        reveal Shade
        ~ Shade appears
        !~ hits
        attack Ida Shade @attack=9
        ~ Ida hits Shade
        hide Shade
        !~ Shade
        remove Shade
        !~ Shade
        attack Reaver Ida @attack=9
        remove Reaver
        ~ Reaver appears",
    );
}

#[test]
fn a_foe_that_came_and_went_during_preparation_was_never_there() {
    ford("damage Reaver 3\nremove Reaver\n!~ Reaver");
    ford(
        "init Shade 1\nstart\nadd Ogre\nremove Ogre\n!~ Ogre\nnext\nend\nremove Reaver\n~ Reaver's turn",
    );
}

#[test]
fn no_two_foes_go_by_one_name_and_a_plain_bleed_is_a_bleed() {
    ford("add Goblin\nadd \"Goblin 1\" hp=5\n~ Goblin  unhurt\n~ Goblin 1  unhurt");
    ford("bleed Ida 2\n~ Bleeding 2\n!~ Effect");
}

#[test]
fn a_turncoat_takes_its_figures_with_it_and_a_disguise_holds_in_the_log() {
    ford(
        "damage Ida 7
        set Ida side=foe
        !~ 33
        set Reaver name=Pilgrim
        ~ Pilgrim appears
        !~ Reaver",
    );
}

#[test]
fn the_gms_own_effects_count_but_go_unnamed() {
    ford(
        "buff Ida shades-curse ac=-3
        buff Ida turns-at-dawn for=8h
        set Ida notes=changeling
        ~ AC 12
        ~ Unknown effect 1
        !~ Effect-2
        !~ curse
        !~ dawn
        !~ changeling",
    );
}

#[test]
fn a_carer_is_named_only_as_the_players_know_it() {
    let script = "add Ann hp=40 side=party
        add Lich hp=50 count=2 hidden
        damage Ann 10
        tend Ann by=lich2
        !~ Lich
        !~ ended
        reveal lich2
        ~ Tended by Lich, level 0";
    Sitting::new(1, script);
}

#[test]
fn a_poison_or_a_disease_shows_only_by_its_harm() {
    let mut sitting = Sitting::new(1, "rules physician\nadd Ann hp=40 side=party");
    let healthy = sitting.view();
    sitting.play(
        "afflict Ann mayors-curse dc=23 every=1d con=1 onset=3d failed
        expose Ann dc=90 damage=1 every=1d infected",
    );
    let status = &sitting.game.encounter.creatures.iter().next().unwrap().status;
    assert_eq!((status.afflictions.len(), status.chart.diseases.len()), (1, 1));
    assert_eq!(sitting.view(), healthy);
    sitting.play("wait 3d anyway @save=1\n~ 1 Con damage\n!~ curse\n!~ DC");
}
