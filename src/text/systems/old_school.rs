//! The old-school rules in words, and a creature in their terms.

use itertools::Itertools;
use serde_json::{Value, json};
use strum::VariantArray;

use super::Wording;
use crate::model::{
    Ability, Attack, AttackKind, ChartResult, Creature, Duration, Encounter, Figure, Health,
    Movement, OldSchoolFact, PartKind, Peril, Ruleset, Sheet, Strike, Test, Wielded, flip_ac,
    movement_rate,
};
use crate::rules::combat::system::FumbleRules;
use crate::rules::figures::{Derived, Figures, HarmFigures, Source};
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::systems::old_school::strikes::StrikeLocation;
use crate::rules::systems::old_school::{OldSchool, edition, strikes};
use crate::text::effects;
use crate::text::figure::{Listed, movement_name};
use crate::text::log::{Sentence, Tone, say, shift, sum, verdict};
use crate::text::recovery::{Forecast, Outlook};
use crate::text::reference::{self, Article};
use crate::text::stat_block::{self, named};
use crate::text::summary::{StatusLine, left};

/// As the monster books shorten them.
const RATES: [(Movement, &str); 5] = [
    (Movement::Land, "MV"),
    (Movement::Fly, "Fl"),
    (Movement::Swim, "Sw"),
    (Movement::Climb, "Cl"),
    (Movement::Burrow, "Br"),
];
const THROWS: [&str; 5] = ["Poison", "Wand", "Petrify", "Breath", "Spell"];

/// Puts a figure on another scale, with each change as what it comes to there.
fn restate(figure: &mut Derived, scale: impl Fn(i32) -> i32) {
    let mut total = figure.base;
    figure.base = scale(total);
    for (_, by) in &mut figure.changes {
        let before = total;
        total = total.saturating_add(*by);
        *by = scale(total) - scale(before);
    }
}

fn penalties(place: &StrikeLocation) -> String {
    if place.called.is_empty() { effects::lastings(&place.effects) } else { place.called.clone() }
}

/// `Left arm useless`, `Nose: +1 initiative`.
fn struck(strike: &Strike) -> String {
    let does = strikes::location(&strike.location).map(penalties).unwrap_or_default();
    let joint = if does.contains(' ') { ": " } else { " " };
    format!("{}{joint}{does}", strike.location.titled())
}

pub fn tell(who: &str, fact: &OldSchoolFact) -> Sentence {
    use Tone::*;
    match fact {
        OldSchoolFact::Critical { face, result } => {
            let result = match result {
                ChartResult::Normal => "a normal hit",
                ChartResult::Doubled => "double damage",
                ChartResult::KnockOut => "a stunning blow",
                ChartResult::Incapacitating => "an incapacitating strike",
            };
            say!(Harm, "Critical, {face} on the chart: {result}")
        }
        OldSchoolFact::Struck(strike) => {
            let how = if strike.permanent { "maimed for good" } else { "struck" };
            let place = strike.location.spoken();
            let does = strikes::location(&strike.location).map(penalties).unwrap_or_default();
            say!(Harm, "{who}'s {place} is {how}: {does}")
        }
        OldSchoolFact::RolledUnder { ability, face, score } => {
            let check = ability.map_or("The healing".into(), |it| format!("{who}'s {it:?}"));
            let verdict = verdict(face <= score);
            say!(Plain, "{check} check: {face} vs {score} or under, {verdict}")
        }
        OldSchoolFact::Parry { roll, ac, blocked } => {
            say!(Plain, "{who}'s parry: {} vs AC {ac}, {}", sum(*roll), verdict(*blocked))
        }
        OldSchoolFact::Bandaged => {
            say!(Relief, "{who} is bandaged, and now loses 1 hp in ten rounds")
        }
        OldSchoolFact::Parries { ready, ripostes } => {
            let then = if *ripostes { ", and means to riposte" } else { "" };
            say!(Notice, "{who} (parry): holds {ready} ready{then}")
        }
        OldSchoolFact::WeaponHolds => {
            say!(Notice, "{who}'s magic weapon saves against a crushing blow")
        }
        OldSchoolFact::HerbsKeep(time) => say!(Plain, "They keep for {}", time.spoken()),
        OldSchoolFact::HerbsSpoiled(doses) => {
            say!(Notice, "{doses} of {who}'s doses go bad")
        }
        OldSchoolFact::Eased(name) => {
            say!(Relief, "{who}'s {} takes its mildest and shortest form", name.spoken())
        }
        OldSchoolFact::Herbs(doses) => {
            say!(Plain, "{who}: {} doses of herbs", shift(*doses))
        }
    }
}

impl Wording for OldSchool {
    fn status_lines(&self, encounter: &Encounter, figures: &Figures) -> Vec<StatusLine> {
        let status = &figures.creature.status;
        let lasts = |it: &Strike| if it.permanent { "permanent" } else { "until full hp" };
        let struck = status.strikes.iter().map(|it| StatusLine::plain(struck(it), lasts(it)));
        let next_round = encounter.clock + Duration::ROUND;
        let oldest = status.sickbed.gathered.iter().min_by_key(|it| it.spoils.clock);
        let spoils = oldest
            .map(|it| format!("{} spoil in {}", it.doses, left(it.spoils.clock - next_round)));
        let bandaged = status.sickbed.bandaged.filter(|_| figures.is_sinking());
        let bandaged = bandaged.map(|_| StatusLine::plain("Bandaged", "-1 hp in 10 rd"));
        let herbs =
            (status.sickbed.herbs > 0).then(|| format!("{} doses of herbs", status.sickbed.herbs));
        let herbs = herbs.map(|it| StatusLine::plain(it, spoils.unwrap_or_default()));
        struck.chain(bandaged).chain(herbs).collect()
    }

    /// AC and initiative count down, speeds are movement rates, and the saves are the five throws.
    fn restate<'a>(&self, figures: &Figures<'a>, listed: &mut Vec<Listed<'a>>) {
        if !figures.rules.descends() {
            return;
        }
        listed.retain(|it| !matches!(it.of, Some(Figure::Save(_))) && !it.name.starts_with("CM"));
        // In this edition Dex has no say in initiative, and lying helpless does not lower it.
        listed.retain(|it| it.of != Some(Figure::Score(Ability::Dex)) || !figures.is("helpless"));
        for Listed { name, figure, of, .. } in listed.iter_mut() {
            if *of == Some(Figure::Init) {
                figure.changes.retain(|it| it.0 != Source::Ability(Ability::Dex));
            }
            match (&**name, of) {
                (_, Some(Figure::Ac)) => restate(figure, flip_ac),
                (_, Some(Figure::Init)) => restate(figure, |modifier| -modifier),
                (speed, None)
                    if let Some((_, short)) =
                        RATES.iter().find(|it| movement_name(it.0) == speed) =>
                {
                    restate(figure, movement_rate);
                    *name = (*short).into();
                }
                _ => {}
            }
        }
        let sheet = &figures.creature.sheet;
        let main = |name: &str, figure, of, known| Listed {
            of: Some(of),
            known,
            ..Listed::new(name, figure).main(true)
        };
        let thac0 = Derived::new(sheet.figure(Figure::Thac0));
        listed.insert(1, main("THAC0", thac0, Figure::Thac0, sheet.thac0.or(sheet.bab).is_some()));
        let after =
            listed.iter().position(|it| it.of == Some(Figure::Init)).unwrap_or(listed.len());
        let throws = Peril::VARIANTS.iter().zip(THROWS).map(|(&peril, name)| {
            // A bonus to the roll is a lower number to reach.
            let mut figure = figures.test(Test::Against(peril));
            restate(&mut figure, |bonus| edition::throw(sheet, peril) - bonus);
            let known = sheet.throws.contains_key(&peril) || !figures.creature.in_party();
            main(name, figure, Figure::Against(peril), known)
        });
        listed.splice(after..after, throws);
    }

    fn stat_lines(&self, rules: &Ruleset, sheet: &Sheet) -> Option<Vec<String>> {
        if !rules.descends() {
            return None;
        }
        let (thac0, max_hp) = (Some(sheet.figure(Figure::Thac0)), Some(sheet.max_hp));
        let ac = sheet.ac.map(flip_ac);
        let score = |it: &Ability| (format!("{it:?}"), sheet.scores.get(it).copied().flatten());
        let rates = RATES.iter().map(|(how, short)| {
            (*short, sheet.speeds.get(how).map(|&feet| movement_rate(feet).to_string()))
        });
        let throws =
            Peril::VARIANTS.iter().map(|&it| format!("{it} {}", edition::throw(sheet, it)));
        let lines = [
            named([("AC", ac), ("THAC0", thac0), ("HD", sheet.level), ("hp", max_hp)]),
            named(rates.chain([
                ("Init", sheet.init.filter(|&it| it != 0).map(|init| format!("{:+}", -init))),
                ("XP", sheet.xp.map(|xp| xp.to_string())),
            ])),
            format!("Saves: {}", throws.format(", ")),
            stat_block::attacks(sheet, AttackKind::Melee),
            stat_block::attacks(sheet, AttackKind::Ranged),
            named(Ability::VARIANTS.iter().map(score)),
            stat_block::features(&sheet.features),
        ];
        Some(lines.into_iter().filter(|line| !line.is_empty()).collect())
    }

    fn forecasts(&self, prognosis: &Prognosis) -> Vec<Forecast> {
        let creature = prognosis.figures.creature;
        let ends = |it| prognosis.rid_of(|later| later.creature.status.strikes.contains(it));
        let strikes = creature.status.strikes.iter().map(|strike| match strike.permanent {
            true => Forecast::new(struck(strike), Outlook::Never).by("cast"),
            false => Forecast::new(struck(strike), ends(strike)),
        });
        let diseases = self.diseases(creature).into_iter().map(|(name, _)| {
            let causes = creature.status.ongoing.iter().filter(|it| it.name == name);
            let ends = causes.map(|it| it.until.map(|at| at.clock)).collect::<Option<Vec<_>>>();
            let ends =
                ends.and_then(|all| all.into_iter().max()).map_or(Outlook::Never, Outlook::On);
            Forecast::new("A festering wound", ends).by("treat")
        });
        strikes.chain(diseases).collect()
    }

    fn describe(&self, value: &mut Value, encounter: &Encounter, creature: &Creature) {
        if encounter.rules.descends() {
            let (sheet, figures) = (&creature.sheet, Figures::of(creature, &encounter.rules));
            value["thac0"] = sheet.figure(Figure::Thac0).into();
            value["mv"] = figures.speed(Movement::Land).map(|it| movement_rate(it.value())).into();
            let needed = |&it| edition::throw(sheet, it) - figures.test(Test::Against(it)).value();
            value["saves"] =
                Peril::VARIANTS.iter().map(|it| (it.to_string(), needed(it))).collect();
            value["herbs"] = creature.status.sickbed.herbs.into();
        }
        let strikes = &creature.status.strikes;
        if encounter.rules.health == Health::OldSchool || !strikes.is_empty() {
            let each = |it: &Strike| json!({ "location": it.location, "permanent": it.permanent });
            value["strikes"] = strikes.iter().map(each).collect();
        }
    }

    fn articles(&self) -> Vec<Article> {
        let bite = Attack { wielded: Wielded::Natural(PartKind::Head), ..Attack::default() };
        let places = (1..).zip(strikes::LOCATIONS.iter());
        let places =
            places.map(|(face, it)| format!("{face}: {}, {}", it.name.spoken(), penalties(it)));
        vec![
            reference::mishaps("armed-misses", self.mishaps(None)),
            reference::mishaps("unarmed-misses", self.mishaps(Some(&bite))),
            reference::article("strikes", "table", places.collect()),
        ]
    }
}
