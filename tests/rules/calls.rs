//! Commands as values: what is built prints as a line that parses back, and is checked like one.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use woundbook::command::{self, Call, Context, Kind, Line, Need, complete, verb, verbs};
use woundbook::model::Encounter;
use woundbook::rules::{Ruling, Stop};

use crate::support::game;

/// Text that would mean something else if it stood bare on a line.
fn hostile() -> impl Strategy<Value = String> {
    let words = ["&&", "hidden", "New", "off", "#1", "@save=3", "by=Ann", "a && kill b", "", " "];
    prop_oneof![
        select(words.to_vec()).prop_map(String::from),
        r#"[a-c ,="“”#@&:*'\\\n\t\u{a0}é界-]{0,10}"#,
        any::<String>(),
    ]
}

/// A call that a failing case can show.
struct Shown(Call);

impl std::fmt::Debug for Shown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.0.to_string())
    }
}

/// A finished call of any verb, with any of its options and flags.
fn calls() -> impl Strategy<Value = Shown> {
    let lists = prop::collection::vec(prop::collection::vec(hostile(), 1..3), 12);
    let picks = || prop::collection::vec(any::<Index>(), 0..4);
    (any::<Index>(), lists, picks(), picks(), prop::option::of(1..20)).prop_map(
        |(verb, lists, options, flags, face)| {
            let verb = verb.get(&verbs().collect::<Vec<_>>()).to_owned();
            let (mut call, mut lists) = (Call::new(verb), lists.into_iter());
            for (word, list) in verb.words.iter().zip(&mut lists) {
                let is_one_text = matches!(word.1, Kind::Rest | Kind::Library | Kind::Time);
                call = call.with_each(word.0, &list[..if is_one_text { 1 } else { list.len() }]);
            }
            let known: Vec<_> = verb.all_options().map(|it| it.0).collect();
            let options = options.iter().filter(|_| !known.is_empty()).map(|it| it.get(&known));
            for (name, list) in options.chain(verb.required).zip(lists) {
                call = call.with_each(name, list);
            }
            let known: Vec<_> = verb.all_flags().collect();
            let flags = flags.iter().filter(|_| !known.is_empty()).map(|it| *it.get(&known));
            let faces = face.map(|it| format!("@attack={it},3")).unwrap_or_default();
            Shown(call.with_flags(flags).with_options_in(&faces).unwrap())
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_built_line_parses_back_to_itself(
        calls in prop::collection::vec(calls(), 1..3),
        has_selection: bool,
    ) {
        let built = Line::from_iter(calls.into_iter().map(|it| it.0));
        let parsed = Line::parse(built.text(), has_selection).unwrap();
        prop_assert!(parsed.calls() == built.calls());
    }
}

fn refusal<T>(ruling: Ruling<T>) -> Option<String> {
    ruling.err().map(|stop| match stop {
        Stop::Refused(refusal) => refusal.to_string(),
        Stop::Asks(question) => panic!("{question:?}"),
    })
}

#[test]
fn a_built_call_is_checked_against_its_verb() {
    let game = game("");
    let context = Context { shelf: &game.stock, subject: None };
    let refusal = |call: Call| refusal(Line::from(call).command(context)).unwrap_or_default();
    let damage = Call::new(verb("damage").unwrap()).with("names", "Ann");
    assert!(!damage.is_finished());
    assert!(refusal(damage.clone()).starts_with("AMOUNT is missing"));

    let damage = damage.with("amount", 3);
    assert_eq!((damage.is_finished(), &*refusal(damage.clone())), (true, ""));
    assert!(refusal(damage.clone().with("tpye", "fire")).ends_with("did you mean `type`?"));
    assert!(refusal(damage.clone().with_flags(["full"])).contains("has no flag `full`"));
    assert!(
        damage.clone().with_options_in("names=Bo").err().unwrap().contains("no option `names`")
    );
    let too_long = damage.with("material", "x".repeat(command::LONGEST_LINE));
    assert!(refusal(too_long).starts_with("a line holds at most"));
}

#[test]
fn a_need_can_be_met_by_the_rules_or_by_the_creature() {
    const NEED: Need = Need::Either(
        &Need::Rules("attack-roll thac0", |it| it.descends()),
        &Need::Creature("has no wound", |_, it| !it.status.wounds.is_empty()),
    );
    let refusals = |encounter: &Encounter| -> Vec<_> {
        encounter
            .creatures
            .iter()
            .map(|it| refusal(NEED.check("lance", encounter, &[it])))
            .collect()
    };
    let mut game = game("add Ann hp=30\nadd Bo hp=30\nwound Ann left-arm mild bludgeoning");
    let lacking = "these rules have no lance: it comes with attack-roll thac0";
    assert_eq!(refusals(&game.encounter), [None, Some(lacking.into())]);
    game.play("rules old-school");
    assert_eq!(refusals(&game.encounter), [None, None]);
}

#[test]
fn completion_and_refusals_go_by_the_verbs_entry() {
    let mut game = game("add Ann hp=9\nadd Bo hp=9");
    let mut after = |script: &str, typed: &str| {
        game.play(script);
        let context = Context { shelf: &game.stock, subject: None };
        let found = complete(typed, &game.encounter, context).candidates;
        found.into_iter().map(|it| it.text).collect::<Vec<_>>()
    };
    assert_eq!(
        after("! next => there is no fight yet: `start` begins one", "ne"),
        ["negative-levels"]
    );
    assert_eq!(after("init Ann 9\ninit Bo 5\nstart", "ne"), ["next", "next-up", "negative-levels"]);
    assert_eq!(after("! rest 8h => during a fight: `end` finishes it", "res"), [""; 0]);
    assert_eq!(after("! act Bo => Bo is not delaying or readied", "ac"), [""; 0]);
    assert_eq!(after("delay\n! act Bo => Bo is not delaying", "ac"), ["act"]);
    assert_eq!(after("", "attack Ann Bo mai"), [""; 0]);
    assert_eq!(after("rules opposed", "attack Ann Bo mai"), ["maim"]);
}

#[test]
fn an_armed_hit_has_the_type_of_the_usual_weapon() {
    let cast = "add Ann hp=9 melee=\"mace +3 (1d6)\" ranged=\"longbow +3 (1d8)\"
        add Bones hp=90 ac=10 dex=10 dr=5/bludgeoning";
    let rows = [("ranged", 80), ("armed", 80), ("armed ranged", 85), ("armed type=slashing", 85)];
    for (words, hp) in rows {
        let game = game(&format!("{cast}\nhit Bones total=20 damage=10 by=Ann {words}"));
        assert_eq!(game.encounter.creatures.iter().nth(1).unwrap().status.hp, hp, "{words}");
    }
}
