//! What a menu shows: an attack's flags, and the odds of attacks, maneuvers, specials and spells.

use woundbook::command::{self, Command, Context};
use woundbook::model::{CreatureId, Maneuver};
use woundbook::rules::combat::attack::offers::offers;
use woundbook::rules::combat::odds::{self, Odds};
use woundbook::text;

use crate::after;
use crate::support::Game;

const ANN: CreatureId = CreatureId(1);
const POST: CreatureId = CreatureId(2);

fn exact(game: &Game, line: &str) -> Odds {
    let context = Context { shelf: &game.stock, subject: None };
    let Ok(Command::Rule(attack)) = command::parse(line, context) else { panic!("{line}") };
    odds::of(&game.encounter, |table| attack.run(table)).unwrap()
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-9, "{got}, and not {wanted}");
}

#[test]
fn a_creature_is_offered_its_own_flags_with_their_figures() {
    let game = after("set Ann features=power-attack,deadly-aim,vital-strike,combat-expertise");
    let ann = &game.encounter[ANN];
    let offered = |attack: usize, flag: &str| {
        let all = offers(ann, &game.encounter.rules, &ann.sheet.attacks[attack]);
        all.iter().find(|it| it.flag == *flag).map(text::odds::offer)
    };
    assert_eq!(offered(0, "power-attack").unwrap(), "-3 attack, +6 damage");
    assert_eq!(offered(0, "vital-strike").unwrap(), "+1d8 damage");
    assert_eq!(offered(0, "combat-expertise").unwrap(), "-3 attack, +3 AC");
    assert_eq!(offered(0, "charge").unwrap(), "+2 attack, -2 AC");
    assert_eq!(offered(1, "deadly-aim").unwrap(), "-3 attack, +6 damage");
    for (attack, flag) in [(0, "deadly-aim"), (0, "cleave"), (1, "power-attack"), (1, "flanking")] {
        assert_eq!(offered(attack, flag), None, "{flag}");
    }
}

#[test]
fn a_full_attack_is_weighed_over_all_its_rolls_by_the_effective_figures() {
    let game = after("set Ann features=power-attack\nbuff Ann haste");
    let odds = exact(&game, "attack Ann Post full power-attack");
    // +10, +10 and +5 against AC 15, for 1d8+10 that threatens on a 19.
    let hits = [0.8, 0.8, 0.55];
    assert_eq!(odds.rolls, 3);
    assert_near(odds.hit, 1.0 - hits.iter().map(|it| 1.0 - it).product::<f64>());
    assert_near(odds.damage, hits.iter().map(|it| 14.5 * it * 1.1).sum());
}

#[test]
fn the_odds_of_a_full_attack_agree_with_rolling_it() {
    const TRIALS: u32 = 1_500;
    let mut game = after(
        r#"set Ann melee="+1 flaming burst rapier +9/+4 (1d6+5/18-20), 2 claws +4 (1d4+2)"
        special Ann sneak-attack damage=2d6
        special Post fortification points=25
        set Post hp=900 dr=3/- resist=fire:2"#,
    );
    let (line, start) = ("attack Ann Post full flanking", game.encounter.clone());
    let (odds, mut dealt) = (exact(&game, line), 0);
    for _ in 0..TRIALS {
        game.encounter = start.clone();
        game.run(line, None).unwrap();
        dealt += start[POST].status.hp - game.encounter[POST].status.hp;
    }
    let seen = f64::from(dealt) / f64::from(TRIALS);
    assert!((odds.damage / seen - 1.0).abs() < 0.05, "{odds:?}, {seen}");
}

#[test]
fn a_maneuver_a_hold_and_an_escape_have_their_chances() {
    let mut game = after("set Post cmd=25");
    let trip = |game: &Game| odds::maneuver(&game.encounter, ANN, POST, Maneuver::Trip);
    assert_eq!(text::odds::contest(&trip(&game).unwrap()), "+12 vs 25, 40%");
    assert_near(trip(game.play("condition Ann shaken")).unwrap().chance, 0.3);
    assert!(trip(game.play("set Post size=huge")).unwrap_err().contains("too large"));

    let encounter = &game.play("maneuver Ann Post grapple total=40").encounter;
    let kept = odds::maintain(encounter, ANN, &encounter[ANN].status.holding[0]).unwrap();
    assert_eq!((kept.bonus, kept.against), (15, 23));
    let escape = odds::escape(encounter, POST, &encounter[POST].status.held_by[0]).unwrap();
    assert_near(escape.chance, 0.05);
}

#[test]
fn a_special_has_a_chance_of_a_failed_save_and_its_damage() {
    let mut game = after("special Ann breath-weapon dc=16 damage=2d6:fire");
    let seen = |game: &Game| odds::outlook_of_special(&game.encounter, ANN, "breath-weapon", POST);
    // Half of 2d6, rounded down, is 3.25.
    assert_near(seen(&game).unwrap().fails.unwrap(), 0.75);
    assert_near(seen(&game).unwrap().damage.unwrap(), 0.75 * 7.0 + 0.25 * 3.25);
    assert_near(seen(game.play("set Post features=evasion")).unwrap().damage.unwrap(), 0.75 * 7.0);
    assert_near(seen(game.play("set Post immune=fire")).unwrap().damage.unwrap_or(0.0), 0.0);
}

#[test]
fn a_spell_must_get_past_resistance_and_immunity_too() {
    let mut game = after("set Ann cl=5 spell-dc=13\nset Post sr=16 type=humanoid");
    let seen = |game: &Game, spell: &str| {
        odds::outlook_of_spell(&game.encounter, ANN, &spell.into(), POST).unwrap()
    };
    let fireball = seen(&game, "fireball");
    assert_near(fireball.reaches, 0.5);
    assert_near(fireball.fails.unwrap(), 0.5 * 0.75);
    assert_near(fireball.damage.unwrap(), 0.5 * (0.75 * 17.5 + 0.25 * 8.5));
    game.play("set Post type=undead con=none");
    assert_eq!(seen(&game, "hold-person").reaches, 0.0);
}
