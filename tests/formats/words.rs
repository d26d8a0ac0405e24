//! Every effect and every worded fact of format 1, and what it is today.

use woundbook::model::{Event, Fact, Instant, Status};
use woundbook::store::{self, format1, text};
use woundbook::text::log;

fn status(fields: &str) -> Status {
    let creature = format!("(id: 1, sheet: (name: \"Ann\", max_hp: 9), status: (hp: 9, {fields}))");
    let save = format!("(version: 1, encounter: (creatures: [{creature}]))");
    store::parse(&save).unwrap().creatures.iter().next().unwrap().status.clone()
}

fn event(fact: &str) -> Event {
    let source = format!("(who: (id: 1, name: \"Ann\"), what: {fact})");
    format1::migrated(&source, format1::event).unwrap().read(&source).unwrap()
}

/// Each line of `rows` is `OLD => NEW`, or only `OLD` if it stays.
fn pairs(rows: &str) -> impl Iterator<Item = (&str, &str)> {
    rows.trim().lines().map(str::trim).map(|row| row.split_once(" => ").unwrap_or((row, row)))
}

#[test]
fn a_lasting_effect_in_a_save_keeps_its_meaning() {
    let rows = r#"
        Modify(-2, [Ac]), Bonus(Luck, 1, [Saves]), Slow(Afoot, 1, 2), Immune(["fire"]), Vulnerable(Cold)
        Bleed("1d4"), As("prone"), Remind("limps"), Brittle(10, 20), Deals(Fire)
        NoDex, Useless, Unhindered, NoRegeneration => Has(NoDex), Has(Useless), Has(Unhindered), Has(NoRegeneration)
        RapidHealing, AlwaysWounds, Subdues => Has(RapidHealing), Has(AlwaysWounds), Has(Subdues)
        Focus, IgnoresArmor, Patchy => Has(Focus), Has(IgnoresArmor), Has(Patchy)
        Skills(2, [Heal]), SkillBonus(Luck, 1, [Fly]) => Modify(2, [Heal]), Bonus(Luck, 1, [Fly])
        ZeroScore(Dex), Divided(Con, 2) => Score(Dex, 0, 1), Score(Con, 1, 2)
        Concealed(20), Misses(50), ThreatTimes(2) => Rated(Concealment, 20), Rated(MissChance, 50), Rated(ThreatTimes, 2)
        If(Vital, [NoDex, Die]) => If(Not(Immune("crit")), [Has(NoDex)])
        If(Headed, [Focus]) => If(Living, [If(HasPart(Head), [Has(Focus)])])
        If(FoeInMail, []), If(Armed, []) => If(Other(Armor(5)), []), If(Armed, [])
        Die, EachTurn([Bleed("1"), Die]), Sever => When(TurnBegins, [Die])
    "#;
    for (old, new) in pairs(rows) {
        let status = status(&format!("ongoing: [(name: \"hex\", effects: Some([{old}]))]"));
        assert_eq!(status.ongoing[0].effects, text::parse_str(&format!("[{new}]")).ok(), "{old}");
    }
}

const STORED_INSTANTS: &str = r#"
    Gain("prone"), Tell("ow"), Spend, Die, Staunch, Foil, Deflect, Wound(Limb, Mild, Slashing)
    Damage("1d6 - 1"), Weaken(Con, "1d3"), Heal("1d8") => Damage("1d6-1"), Weaken(Con, "1d3"), Cure("1d8", [])
    OwnBlow("1d8"), BaseDamage, Leech => Damage("1d8 + str"), Damage("weapon"), Temporary("damage", None)
    Hurt(Roll("2d6"), Acid), Hurt(Slam, Cold) => Damage("2d6 acid"), Damage("slam dice cold")
    Hurt(Rend, Slashing) => Damage("attack dice + other str + 1 per 2 other str slashing")
    For(Rounds("1d4"), "dazed"), For(Minutes("2"), "dazed") => For("1d4 rounds", "dazed"), For("2 minutes", "dazed")
    For(Of("3", "2h"), "dazed"), For(Remainder, "dazed") => For("6 hours", "dazed"), For("the remainder", "dazed")
    For(PerLevels("10m", 2), "dazed") => For("10 minutes per 2 levels", "dazed")
    Check(roll: Shock, test: Save(Fort), dc: 15, fail: [LetGo, NoDex]) => Check(test: Save(Fort), dc: 15, roll: Shock, fail: [Drop])
    Chance([(50, [Scatter]), (100, [Countdown, Sever, Bleeds(Heavy), Lose("1", "teeth")])]) => Chance([(50, [Drop]), (100, [])])
    Modify(1, [Ac]), If(MediumOrSmaller, [Die]) => If(SizeAtMost(Medium), [Die])
"#;

#[test]
fn an_afflictions_effect_keeps_its_meaning() {
    for (old, new) in pairs(STORED_INSTANTS) {
        let malady = format!("(kind: Poison, save: Fort, dc: 12, every: \"1d\", effects: [{old}])");
        let status =
            status(&format!("afflictions: [(name: \"x\", malady: {malady}, next: (clock: 9))]"));
        let wanted: Vec<Instant> = text::parse_str(&format!("[{new}]")).unwrap();
        assert_eq!(status.afflictions[0].course.effects, wanted, "{old}");
    }
}

/// Only the log could hold these, where the GM was left to apply one.
#[test]
fn an_effect_of_the_rule_tables_keeps_its_meaning_in_the_log() {
    let rows = r#"
        Contest(test: Save(Will), dc: Spell, fail: [StartBleed(2)]) => Check(test: Save(Will), fail: [Bleed(2)])
        Contest(test: Save(Ref), dc: Fixed(9), pass: [AddBleed(1)]) => Check(test: Save(Ref), dc: 9, pass: [BleedMore(1)])
        Contest(test: Save(Ref), dc: HalfLevel(Cha)) => Check(test: Save(Ref), dc: "10 + 1 per 2 other hit-dice + other cha")
        Contest(test: Save(Ref), dc: HalfLevel(None)) => Check(test: Save(Ref), dc: "10 + 1 per 2 other hit-dice")
        Contest(test: Ability(Str), dc: Opposed) => Check(test: Ability(Str), dc: "1d20 + other str")
        Graded(Skill(Craft), [(15, [Die])]) => Check(test: Skill(Craft), dc: 0, pass: [If(MadeBy(15), [Die])])
        Maneuver([Ally([Several(3, Rounds("1"), "dazed")])]) => Maneuver([Ally([Several("1 per 3 levels", "1 round", "dazed")])])
        Ray((name: "bolt", count: 5, bonuses: [2], damage: "1d4"), 2) => Other([Repeat(5, [Attack(kind: Ray, plus: 2, damage: "1d4 + 1 per 2 levels")])])
        Ray((name: "bolt", damage: "1d8", types: [Cold]), None) => Other([Repeat(1, [Attack(kind: Ray, damage: "1d8 cold")])])
        Volley("1d4", (name: "quill", bonuses: [3], damage: "1", extra: [(dice: "1", type: Acid)])) => Other([Repeat("1d4", [Attack(kind: Ranged, total: 3, damage: "1", hit: [Damage("1 acid")])])])
        Remedy(Cure(PlusLevel("1d8", 5), [PerLevel(10, 150)])) => Cure("1d8 + 1 per level max 5", ["10 per level max 15"])
        Remedy(Restore(PerHitDie("1d4"))), Remedy(Knit(Modifier(Wis))) => Heal("1d4 times hit-dice"), Mend(Knit("wis"))
        Remedy(Borrow("2", Minutes("1"), "dazed")) => Heal(2), Several("damage", "1 minute", "dazed")
        Remedy(Soothe(None)), Remedy(Strengthen("1d4")) => Restore(Nonlethal, None), Restore(AbilityDamage, "1d4")
        Remedy(Undrain(1)), Remedy(Refresh) => Restore(AbilityDrain, 1), Restore(NegativeLevels, None), Restore(Fatigue, 1)
        Remedy(Temporary(5, "8h")), Remedy(KnitBone(None)), Remedy(Regrow) => Temporary(5, "8 hours"), Mend(KnitBone(None)), Mend(Regrow)
        Remedy(Purge(Poison)), Remedy(Dispel(Disease)), Remedy(Cast("heal", 11)) => Lift(["poison"]), Dispel(Disease), Cast("heal", 11)
    "#;
    for (old, new) in pairs(STORED_INSTANTS).chain(pairs(rows)) {
        let effect = text::parse_str(&format!("Other([{new}])")).unwrap();
        let logged = event(&format!("Unapplied(source: \"hex\", effect: Foe([{old}]))"));
        assert_eq!(logged.what, Fact::Unapplied { source: "hex".into(), effect }, "{old}");
    }
}

#[test]
fn a_fact_that_held_words_reads_as_it_did() {
    let rows = r#"
        Bleeds(rate: "1d4+1 and 2 Con/3r") => Ann is bleeding 1d4+1 and 2 Con/3r
        Bleeds(rate: "1 Con/1m") => Ann is bleeding 1 Con/1m
        Edited(fields: ["AC 17", "notes cleared"]) => Ann: AC 17, notes cleared
        Defaulted(prompt: "The ally who is struck", choice: "Bo") => The ally who is struck: taking "Bo"
        Nursed(Difficulty("left leg +8, critical healing -1 level")) => Ann's DC: left leg +8, critical healing levels -1
        Damaged(amount: 3, damage_type: None, notes: ["half of 7"], hp: (9, 6)) => Ann takes 3 (half of 7), 9 → 6 hp
        OldSchool(Critical(face: 4, result: "a stunning blow")) => Critical, 4 on the chart: a stunning blow
        OldSchool(RolledUnder(what: "Dex", face: 4, score: 9)) => Ann's Dex check: 4 vs 9 or under, made
        OldSchool(RolledUnder(what: "healing", face: 14, score: 9)) => The healing check: 14 vs 9 or under, failed
        Unapplied(source: "hex", effect: Foe([Remedy(Knit(PerLevel(1, -1)))])) => Foe([Remedy(Knit(PerLevel(1, -1
    "#;
    for (old, words) in pairs(rows) {
        let sentence = &log::sentences(&[event(old)])[0].text;
        assert!(sentence.contains(words), "{old}: {sentence}");
    }
}

#[test]
fn prosthetics_spent_uses_and_an_afflictions_conditions_move_to_their_own_fields() {
    let status = status(
        r#"lost: [(part: "left-leg", prosthetic: "peg-leg",
            injury: TornAsunder(entry: "leg", severity: Serious, type: Slashing))],
        ongoing: [
            (name: "corpsecloak-used", effects: [], until: (clock: 50)),
            (name: "sickened", part: "filth-fever"),
            (name: "disarmed", part: "left-arm"),
        ]"#,
    );
    assert_eq!(&*status.prosthetics["left-leg"], "peg-leg");
    let spent = status.spent.iter().map(|it| (&*it.name, it.back.clock.0, it.recharge));
    assert!(spent.eq([("corpsecloak", 50, false)]));
    let causes = status.ongoing.iter().map(|it| (it.part.as_deref(), it.affliction.as_deref()));
    assert!(causes.eq([(None, Some("filth-fever")), (Some("left-arm"), None)]));
}
