//! What the menu says of the rows in sight: figures, uses and odds, and what can be typed next.

use crate::rules::combat::powers::items;
use std::cell::RefCell;

use itertools::Itertools;

use super::{Menu, Pick, Plan, Scope, attacks, calls, targets};
use crate::command::{Line, call};
use crate::model::CreatureId;
use crate::rules::combat::attack::{has_sneak_attack, offers};
use crate::rules::combat::powers::{self, spell_lists};
use crate::rules::combat::repertoire::{Deed, Supply};
use crate::rules::engine::catalog::{Category, Taken};
use crate::text::reference::Article;
use crate::text::repertoire as words;
use crate::ui::list::Row;
use crate::ui::progress::Abandoned;
use crate::ui::prompts::{Choice, Commentary, UiState};
use crate::ui::theme;

/// Odds are slow, so the key is drawn first and they follow. Each is worked out once.
pub struct SlowOdds {
    menu: Menu,
    asked: RefCell<Vec<AskedOdds>>,
}

struct AskedOdds {
    plan: Plan,
    targets: Vec<CreatureId>,
    /// Empty where there are none.
    answer: Option<String>,
}

impl SlowOdds {
    pub(super) fn new(menu: Menu) -> Self {
        Self { menu, asked: RefCell::default() }
    }

    /// `None` until [`Self::catch_up`] has been called, and where there are none.
    pub(super) fn of(&self, plan: &Plan, targets: &[CreatureId]) -> Option<String> {
        let mut asked = self.asked.borrow_mut();
        let is_same = |it: &&AskedOdds| {
            it.plan == *plan && it.plan.words == plan.words && it.targets == targets
        };
        if let Some(earlier) = asked.iter().find(is_same) {
            return earlier.answer.clone().filter(|it| !it.is_empty());
        }
        // Those for a text that has since been typed over are no longer wanted.
        asked.retain(|it| it.answer.is_some() || it.plan != *plan || it.targets != targets);
        asked.push(AskedOdds { plan: plan.clone(), targets: targets.to_vec(), answer: None });
        None
    }

    pub fn is_behind(&self) -> bool {
        self.asked.borrow().iter().any(|it| it.answer.is_none())
    }

    /// It stops after an attack's, which are the slowest, so that each is drawn as it comes.
    pub fn catch_up(&self, ui: &UiState) {
        for it in self.asked.borrow_mut().iter_mut().filter(|it| it.answer.is_none()) {
            it.answer =
                self.work_out(&it.plan, &it.targets, ui).ok().map(Option::unwrap_or_default);
            if it.plan.what.deed.is_attack() {
                break;
            }
        }
    }

    fn work_out(
        &self,
        plan: &Plan,
        targets: &[CreatureId],
        ui: &UiState,
    ) -> Result<Option<String>, Abandoned> {
        let (what, encounter) = (&plan.what, ui.encounter());
        if !what.deed.is_attack() {
            // With a total or a DC of the GM's, the sheet's odds are not the real ones.
            let is_plain = !plan.words.contains(|c: char| c.is_ascii_digit());
            return Ok(is_plain.then(|| words::odds(encounter, what, targets)).flatten());
        }
        let calls = self.menu.calls(plan, targets, ui).unwrap_or_default();
        // Odds from a figure that is yet to be given would be a guess.
        let is_known = targets.first().is_some_and(|&id| encounter[id].sheet.ac.is_some());
        match calls.into_iter().exactly_one() {
            Ok(call) if is_known && call.verb.has_odds => {
                Ok(ui.odds(&Line::from(call), None)?.map(|it| words::of_attack(&it)))
            }
            _ => Ok(None),
        }
    }
}

pub struct Rows {
    menu: Menu,
    odds: SlowOdds,
}

impl Rows {
    pub(super) fn new(menu: Menu) -> Self {
        Self { odds: SlowOdds::new(menu.clone()), menu }
    }

    /// With no target yet, they are those against the likeliest, whose tag follows.
    fn odds(&self, plan: &Plan, ui: &UiState) -> Option<String> {
        if let Some(targets) = self.menu.targets(plan, ui) {
            return self.odds.of(plan, &targets);
        }
        let likely = targets::likely(&plan.what, ui);
        let tag = likely.iter().exactly_one().ok().and_then(|&id| ui.encounter()[id].status.tag);
        Some(self.odds.of(plan, &likely)? + &tag.map(|it| format!(" on {it}")).unwrap_or_default())
    }

    /// The words that go with an attack, its own feats first.
    fn attack_words(&self, plan: &Plan, ui: &UiState) -> Vec<String> {
        let (attacker, rules) = (&ui.encounter()[plan.what.by], &ui.encounter().rules);
        let weapon = attacks::weapon(&plan.what.deed, attacker).unwrap_or(0);
        let attack =
            attacker.sheet.attacks.get(weapon).filter(|_| plan.what.deed != Deed::Attack(None));
        let Some(attack) = attack else {
            return match plan.what.deed {
                Deed::CoupDeGrace => vec!["the damage, not yet multiplied: 9s".into()],
                _ => {
                    let added = call!("hit").verb.added_flags(ui.encounter(), &[attacker]);
                    let added = added.into_iter().filter(|it| *it != "coup");
                    let usual = ["ranged", "touch", "magic", "unarmed", "bleed2", "{Accept} rolls"];
                    let sneak = has_sneak_attack(&attacker.sheet).then_some("sneak");
                    let all =
                        ["23 11s, 18 9s 4 fire"].into_iter().chain(sneak).chain(added).chain(usual);
                    all.map(String::from).collect()
                }
            };
        };
        let feats = offers::offers(attacker, rules, attack).into_iter().filter(|it| it.is_tactic);
        let is_own = |flag: &str| {
            let mut tags = Category::Tactic.get(flag).into_iter().flat_map(|it| &it.1.tags);
            attacker.sheet.features.iter().any(|it| it.contains(flag))
                || tags.any(|it| attacker.sheet.has(it))
        };
        let feats = feats.map(|it| it.flag.to_string()).filter(|it| is_own(it));
        let kept = attacks::kept_tactics(attacker, ui);
        let feats = feats
            .map(|it| if kept.iter().any(|own| *own == *it) { format!("no-{it}") } else { it });
        let riders = powers::riders(&attacker.sheet, attack);
        let has_choice = riders.iter().any(|it| it.1.as_ref().is_some_and(|it| it.rules.optional));
        let added = call!("attack").verb.added_flags(ui.encounter(), &[attacker]);
        let usual = match self.menu.scope {
            Scope::CalledShot(_) => "moved · focus · aimed · a player's: 23 11s",
            _ => "f full · fl flanking · c cover · cha charge · +2 · 23 11s",
        };
        let flags = added
            .into_iter()
            .filter(|it| *it != "coup")
            .chain(has_choice.then_some("no-riders"))
            .chain((attacker.in_party() && has_sneak_attack(&attacker.sheet)).then_some("sneak"))
            .chain([usual]);
        feats.chain(flags.map(String::from)).collect()
    }

    fn spell_words(&self, plan: &Plan, name: &str, ui: &UiState) -> Vec<String> {
        let (encounter, caster) = (ui.encounter(), plan.what.by);
        let hurt =
            calls::latest_hurt(caster, ui).map_or("hurt12".into(), |it| format!("hurt (by {it})"));
        let is_listed = !spell_lists::ways(&encounter[caster].sheet, name).is_empty();
        let patient = &encounter[self.menu.named.first().copied().unwrap_or(caster)];
        let words = [
            (name.contains("cure-") && !patient.status.wounds.is_empty())
                .then(|| "a wounded part, for fewer hit points".into()),
            (!is_listed).then(|| "a caster level · dc15".into()),
            (!is_listed && powers::Power::spell(name).rules.takes_total())
                .then(|| "total24 to hit".into()),
            encounter.fight.map(|_| format!("defensively · {hurt}")),
        ];
        words.into_iter().flatten().collect()
    }
}

impl Commentary<Pick> for Rows {
    fn row(&self, Choice { shown, value, .. }: &Choice<Pick>, ui: &UiState) -> Row {
        let Pick::Do(plan @ Plan { what, .. }) = value else {
            return (shown.text.clone(), shown.detail.clone()).into();
        };
        let supply = Some(words::supply(what.supply)).filter(|it| !it.is_empty());
        let supply = supply.or(what.is_due.then(|| "due".into()));
        let style = match what.supply.is_ready() {
            true if what.is_due => theme::NOTICE,
            true => theme::PLAIN,
            false => theme::FAINT,
        };
        let aside = self.odds(plan, ui).into_iter().chain(supply).join(" · ");
        Row { name: shown.text.clone(), detail: words::figures(ui.encounter(), what), aside, style }
    }

    fn example(&self, choice: &Choice<Pick>, ui: &UiState) -> Option<String> {
        let Pick::Do(plan @ Plan { what, .. }) = &choice.value else { return None };
        let rules = what.deed.power(&ui.encounter()[what.by]).map(|it| it.rules);
        let own = match &what.deed {
            deed if deed.is_attack() => {
                let is_mobile = |id: CreatureId| ui.encounter()[id].sheet.has("mobility");
                let passing = matches!(*deed, Deed::Opportunity(target) if is_mobile(target));
                let passing = passing.then(|| "passing, if it moved (Mobility)".to_owned());
                return Some(passing.into_iter().chain(self.attack_words(plan, ui)).join(" · "));
            }
            Deed::Maneuver(_) => vec!["a player's total: 24 · +2 · fl flanking".into()],
            deed if deed.takes_total(&ui.encounter()[what.by]) => {
                vec!["a player's total: 24".into()]
            }
            Deed::Modifier(_) if rules?.taken != Some(Taken::Stance) => {
                vec!["another level: 5".into()]
            }
            Deed::Carried(_) => {
                let heals =
                    what.deed.item(&ui.encounter()[what.by]).is_some_and(|it| items::heals(&it));
                let again = heals.then_some("until-healed");
                again
                    .into_iter()
                    .chain(["a caster level", "left50 gives it charges"])
                    .map(Into::into)
                    .collect()
            }
            Deed::Spell(name) => self.spell_words(plan, name, ui),
            _ => Vec::new(),
        };
        let forms =
            rules.filter(|it| !it.choices.is_empty()).map(|it| it.choices.iter().take(5).join("/"));
        let rest = [
            (!what.supply.is_ready()).then_some("anyway"),
            (what.supply != Supply::default() && !matches!(what.deed, Deed::Ongoing(_)))
                .then_some("left2 corrects"),
            Some("{Rule} in full"),
        ];
        Some(
            forms
                .into_iter()
                .chain(own)
                .chain(rest.into_iter().flatten().map(String::from))
                .join(" · "),
        )
    }

    fn article(&self, choice: &Choice<Pick>, ui: &UiState) -> Option<Article> {
        let Pick::Do(plan) = &choice.value else { return None };
        Some(words::article(ui.encounter(), &plan.what))
    }

    fn kept(&self, picked: &Pick, text: &str, ui: &UiState) -> Option<Choice<Pick>> {
        let Pick::Do(Plan { what, .. }) = picked else { return None };
        let plan = Plan { what: what.clone(), words: text.to_owned() };
        // Words that make another row of it, as `f` does of an attack, have listed that one.
        let is_same = attacks::restated(plan.clone(), ui) == plan;
        (is_same && self.menu.takes(&plan, ui)).then(|| self.menu.choice(plan, ui))
    }

    fn is_behind(&self) -> bool {
        self.odds.is_behind()
    }

    fn catch_up(&self, ui: &UiState) {
        self.odds.catch_up(ui);
    }
}
