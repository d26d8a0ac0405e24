//! Defence rolls and the hit points of parts in words.

use serde_json::Value;

use super::Wording;
use crate::model::{AttackRoll, Creature, Encounter, Health, OpposedFact};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::figures::{Derived, Figures, Source};
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::systems::opposed::attack::AVERAGE;
use crate::rules::systems::opposed::{Opposed, parts, surgery};
use crate::text::figure::Listed;
use crate::text::log::{Sentence, Tone, say, shift, sum, to_hit};
use crate::text::recovery::{Danger, Forecast, Outlook};
use crate::text::summary::{StatusLine, left};

pub fn tell(who: &str, fact: &OpposedFact) -> Sentence {
    use Tone::*;
    match fact {
        OpposedFact::Defended(roll) => {
            let remark = match roll.face {
                1 => ", wide open",
                20 => ", a perfect dodge",
                _ => "",
            };
            say!(Plain, "{who}'s defence: {}{remark}", sum(*roll))
        }
        OpposedFact::Critical => say!(Harm, "Critical, as the player confirmed"),
        OpposedFact::Maximal => say!(Plain, "The hit does its most"),
        OpposedFact::TwoTwenties => say!(Notice, "Two 20s cancel out: both roll again"),
        OpposedFact::Confirmation { roll, against, confirmed } => {
            let roll = to_hit(*roll, "");
            match confirmed {
                true => say!(Harm, "Critical, confirmed by {roll} vs {against}"),
                false => say!(Plain, "A threat, not confirmed: {roll} vs {against}"),
            }
        }
        OpposedFact::Part { part, hp } => {
            let change = match (hp.0 > 0, hp.1 > 0) {
                (true, false) => ", disabled",
                (false, true) => ", of use again",
                _ => "",
            };
            let tone = if hp.1 < hp.0 { Harm } else { Relief };
            say!(tone, "{who}'s {}: {} hp{change}", part.spoken(), shift(*hp))
        }
        OpposedFact::Reattached { part } => {
            say!(Relief, "{who}'s {} is reattached", part.spoken())
        }
        OpposedFact::Blackened { part, at } => {
            say!(Harm, "{who}'s {} turned black on {at}, and cannot be put back", part.spoken())
        }
        OpposedFact::Iced { part } => say!(Plain, "{who}'s {} is on ice", part.spoken()),
        OpposedFact::Aims { bonus } => {
            say!(Plain, "{who} takes aim: {bonus:+} to its next shot and its damage")
        }
    }
}

impl Wording for Opposed {
    fn status_lines(&self, encounter: &Encounter, figures: &Figures) -> Vec<StatusLine> {
        let creature = figures.creature;
        let lines = parts::harmed(creature).into_iter().map(|part| {
            let (name, hp) = (part.name.titled(), parts::hp(creature, part));
            let Some(limb) = parts::severed(creature, part.name) else {
                let what = format!("{name} {}", if hp > 0 { "hurt" } else { "disabled" });
                let timer = format!("{hp}/{} hp", parts::max_hp(creature, part.kind));
                return StatusLine::plain(what, timer);
            };
            let time = surgery::blackens(creature, limb) - encounter.clock;
            let urgent = time.0 > 0
                && !creature.status.dead
                && !creature.status.prosthetics.contains_key(part.name);
            let timer = if urgent { format!("black in {}", left(time)) } else { "lost".into() };
            let ice = if limb.iced && urgent { ", on ice" } else { "" };
            StatusLine { what: format!("{name} severed{ice}"), timer, urgent }
        });
        lines.collect()
    }

    /// The AC becomes what is added to the defence roll, and the armour a rating of its own.
    fn restate<'a>(&self, figures: &Figures<'a>, listed: &mut Vec<Listed<'a>>) {
        let Some(ac) =
            listed.first_mut().filter(|_| figures.rules.attack_roll == AttackRoll::Opposed)
        else {
            return;
        };
        let worn = ac.figure.changes.extract_if(.., |it| it.0 == Source::Named("armour"));
        ac.figure.base += worn.map(|it| it.1).sum::<i32>() - AVERAGE;
        (ac.name, ac.signed) = ("Defence".into(), true);
        listed.insert(1, Listed::new("AR", Derived::new(figures.overall_armor())).main(true));
    }

    /// A limb that can still be saved is among the dangers.
    fn forecasts(&self, prognosis: &Prognosis) -> Vec<Forecast> {
        let creature = prognosis.figures.creature;
        let lines = parts::harmed(creature).into_iter().filter_map(|part| {
            let (name, hp) = (part.name.titled(), parts::hp(creature, part));
            if let Some(limb) = parts::severed(creature, part.name) {
                let is_open = surgery::blackens(creature, limb) <= prognosis.now
                    && !creature.status.prosthetics.contains_key(part.name);
                return is_open.then(|| {
                    Forecast::new(format!("{name} lost"), Outlook::Never).by("prosthetic")
                });
            }
            let ends =
                prognosis.rid_of(|later| later.creature.status.parts.contains_key(part.name));
            let most = parts::max_hp(creature, part.kind);
            Some(match hp {
                1.. => Forecast::new(format!("{name} hurt, {hp}/{most} hp"), ends),
                _ => Forecast::new(format!("{name} disabled, at {hp}"), ends).by("splint"),
            })
        });
        lines.collect()
    }

    fn dangers(&self, encounter: &Encounter, figures: &Figures) -> Vec<Danger> {
        let urgent = self.status_lines(encounter, figures).into_iter().filter(|it| it.urgent);
        urgent
            .map(|it| Danger { what: format!("{}, {}", it.what, it.timer), remedy: "reattach" })
            .collect()
    }

    fn describe(&self, value: &mut Value, encounter: &Encounter, creature: &Creature) {
        if encounter.rules.health == Health::Parts || !creature.status.parts.is_empty() {
            let all = Anatomy::of(&creature.sheet.body).parts.into_iter();
            value["parts"] =
                all.map(|part| (part.name.to_string(), parts::hp(creature, part))).collect();
        }
    }
}
