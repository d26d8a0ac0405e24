//! What barbarians, bards, monks and paladins have besides their plain figures.

use super::stocked;
use crate::support::game;

const ANN: &str = "rules pathfinder
    add Ann hp=90 level=5 side=party ac=10 fort=0 will=0 melee=\"club +0 (1d6)\"";

const PALADIN: &str = "Knight CR 5\nHuman paladin 6\nLG Medium humanoid (dwarf)\nAura courage (10 ft.)\n\
    AC 18\nhp 50 (6d10+12)\nDefensive Abilities defensive training (+4 dodge bonus to AC vs. giants)\n\
    Special Attacks channel positive energy (DC 15, 3d6)\n\
    SQ lay on hands (3d6, 3/day), mercies (sickened, dazed)";

#[test]
fn a_block_that_is_printed_with_a_rage_or_a_spell_gains_no_more_from_it() {
    let block = "Reaver CR 3\nCE Medium humanoid\nAC 14 (+6 armor, -2 rage)\nhp 40 (4d12+14)\n\
        Special Attacks rage (9 rounds/day)\nStr 22, Dex 14, Con 18, Int 8, Wis 10, Cha 8\n\
        Base Statistics Without cat's grace, his statistics are Dex 10; SQ bear's endurance.";
    stocked(ANN, &[block]).play(
        "add Reaver\nuse rage by=Reaver\nbuff Reaver cats-grace
        = Reaver: abilities.str 22, abilities.dex 14, ac 14, hp 40
        buff Reaver bears-endurance
        = Reaver: abilities.con 22",
    );
}

#[test]
fn a_rage_needs_rest_and_at_last_steels_the_will() {
    game(ANN).play(
        "buff Ann rage level=14
        cast hold-person Ann cl=3 dc=30 @save=2
        ~ 2+7
        clear Ann rage
        ! buff Ann rage => too tired",
    );
}

#[test]
fn each_smite_has_its_own_first_blow_and_ends_with_a_nights_rest() {
    game(ANN).play(
        "add Imp hp=90 ac=5 type=outsider subtypes=evil alignment=LE
        add Efreeti hp=90 ac=5 type=outsider alignment=LE
        add Husk hp=90 ac=5 type=undead alignment=NE
        buff Ann smite-evil vs=Imp\nbuff Ann smite-evil vs=Efreeti\nbuff Ann smite-evil vs=Husk
        attack Ann Imp @attack=15 @damage=1\nattack Ann Imp @attack=15 @damage=1
        attack Ann Efreeti @attack=15 @damage=1\nattack Ann Husk @attack=15 @damage=1
        = Imp: hp 73\n= Efreeti: hp 84\n= Husk: hp 79
        rest 8h
        = Ann: conditions -",
    );
}

#[test]
fn a_performance_ends_when_its_bard_falls() {
    game(ANN).play(
        "add Bard hp=9 level=5 side=party
        buff Ann inspire-courage by=Bard
        = Ann: attacks.0.bonus 2
        damage Bard 10
        = Ann: attacks.0.bonus 0",
    );
}

#[test]
fn a_paladins_channel_and_mercies_come_from_laying_on_hands() {
    stocked(ANN, &[PALADIN]).play(
        "add Knight side=party\ncondition Ann sickened\ncondition Ann shaken
        use channel-positive-energy Ann by=Knight
        = Knight: specials.lay-on-hands.left 1
        ! use channel-positive-energy Ann by=Knight => no use of lay-on-hands
        use lay-on-hands Ann by=Knight
        = Ann: conditions shaken",
    );
}

#[test]
fn auras_and_training_count_against_their_own_foes() {
    let angel = "Herald CR 9\nNG Medium outsider (angel)\nAura protective aura\nAC 20\nhp 90";
    stocked(ANN, &[PALADIN, angel]).play(
        "add Knight\nadd Herald\nadd Jotun hp=50 subtypes=giant alignment=CE melee=\"club +10 (1d6)\"
        attack Jotun Knight @attack=11\n~ vs AC 22
        attack Jotun Herald @attack=11\n~ vs AC 24
        attack Ann Herald @attack=11\n~ vs AC 20
        use courage Ann by=Knight
        cast cause-fear Ann by=Knight cl=3 dc=30 @save=2\n~ 2+4
        use protective-aura Ann by=Herald
        attack Jotun Ann @attack=2\n~ vs AC 14",
    );
}

#[test]
fn a_stunning_fist_can_follow_a_players_hit() {
    game(ANN).play(
        "set Ann wis=16\nadd Thug hp=20 fort=0
        use stunning-fist Thug by=Ann @save=14
        ~ vs DC 15
        = Thug: conditions stunned",
    );
}

#[test]
fn a_rage_or_a_song_without_a_time_ends_as_a_long_wait_begins() {
    game(ANN).play(
        "buff Ann rage level=5\nbuff Ann inspire-courage level=5\nwait 3
        = Ann: abilities.str 14
        wait 10m
        = Ann: conditions -, abilities.str 10
        buff Ann rage level=5 for=20m\nwait 10m
        = Ann: abilities.str 14",
    );
}

#[test]
fn a_half_orc_stays_up_for_one_round_a_day() {
    game(ANN).play(
        "add Grask hp=10 con=14 features=orc-ferocity\ninit Ann 20\ninit Grask 10\nstart
        damage Grask 13\nnext @stabilize=2
        = Grask: state ok, conditions last-stand|staggered
        next
        ~ Grask is dying
        heal Grask 10\ndamage Grask 10
        = Grask: state dying",
    );
}

#[test]
fn a_paladins_aura_leaves_the_paladin_fearless() {
    game(ANN).play(
        "add Bo hp=9 side=party\nuse courage Ann,Bo by=Ann\ncondition Ann,Bo shaken
        = Ann: conditions courage|fearless
        = Bo: conditions courage|shaken",
    );
}

#[test]
fn anybody_can_demoralize_a_foe_or_aid_a_friend() {
    game(ANN).play(
        "add Bo hp=9 side=party ac=10 skills=intimidate:5\nadd Oaf hp=30 level=4 wis=12 size=large
        use demoralize Oaf by=Bo @contest=19
        ~ vs DC 19
        ~ shaken for 2 rounds
        use aid-another Bo by=Ann choice=attack
        weapon Bo \"club +0 (1d6)\"\nattack Bo Oaf @attack=5
        ~ 5+2
        attack Bo Oaf @attack=5
        ~ 5+0",
    );
}
