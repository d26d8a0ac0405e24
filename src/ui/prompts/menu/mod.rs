//! The one menu of what a creature can do. The prompts for a spell and a called shot are parts of it.
//!
//! [`finding`] narrows the creature's repertoire by what is typed, [`calls`] makes a row's command,
//! and [`targets`] says whom it falls on, or asks.

mod attacks;
mod calls;
mod finding;
mod rows;
mod summons;
mod targets;

use super::{Next, Parsed, Prompt, UiState, care, understood};
use crate::command::{Call, Line};
use crate::model::{Creature, CreatureId, Slug};
use crate::rules::combat::powers::Power;
use crate::rules::combat::repertoire::{Aim, Deed, Possibility};
use crate::text::recovery::Care;

#[derive(Clone)]
struct Menu {
    user: CreatureId,
    /// The marked creatures, or else the selected one if that is not simply the user.
    named: Vec<CreatureId>,
    are_marked: bool,
    scope: Scope,
}

#[derive(Clone, PartialEq)]
enum Scope {
    Everything,
    /// Any spell or item that the rules know.
    Magic,
    /// An attack at this part.
    CalledShot(Slug),
}

/// A row of the menu.
#[derive(Clone, PartialEq)]
enum Pick {
    Do(Plan),
    /// Opens the menu again, against this creature.
    Against(CreatureId),
    /// Opens the prompt for first aid on this creature.
    FirstAid(CreatureId),
}

/// Something to do, with what was typed after its name.
#[derive(Clone)]
struct Plan {
    what: Possibility,
    words: String,
}

/// A row stays the same row while more words are typed.
impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        self.what == other.what
    }
}

/// What the active creature can do, or between fights the selected one.
pub fn actions(selected: &Creature, ui: &UiState) -> Next {
    Menu::new(selected, Scope::Everything, ui).open(ui)
}

pub fn magic(selected: &Creature, ui: &UiState) -> Next {
    let mut menu = Menu::new(selected, Scope::Magic, ui);
    if ui.encounter().fight.is_none() && menu.named.is_empty() {
        menu.named.push(selected.id);
    }
    menu.open(ui)
}

pub fn called_shot(user: CreatureId, target: CreatureId, at: Slug, ui: &UiState) -> Next {
    Menu { user, named: vec![target], are_marked: false, scope: Scope::CalledShot(at) }.open(ui)
}

impl Menu {
    fn new(selected: &Creature, scope: Scope, ui: &UiState) -> Self {
        let user = ui.encounter().active().unwrap_or(selected.id);
        let are_marked = !ui.marked.is_empty();
        let named =
            ui.subjects().into_iter().map(|it| it.id).filter(|&id| are_marked || id != user);
        Self { user, named: named.collect(), are_marked, scope }
    }

    fn label(&self, ui: &UiState) -> String {
        let user = ui.encounter()[self.user].label();
        let named = match self.named[..] {
            [] if self.scope == Scope::Magic => return format!("{user} casts"),
            [] => return user,
            [one] => ui.encounter()[one].label(),
            _ => ui.subjects_label(),
        };
        match &self.scope {
            Scope::Everything => format!("{user} on {named}"),
            Scope::Magic => format!("On {named}"),
            Scope::CalledShot(part) => format!("{user} attacks {named}'s {part}"),
        }
    }

    fn open(self, ui: &UiState) -> Next {
        let [lists, previews, accepts] = [(); 3].map(|()| self.clone());
        Prompt::listing(self.label(ui), move |text, ui| lists.find(text, ui))
            .example("its first letters, or {Move(-1)}{Move(1)}")
            .commentary(rows::Rows::new(self))
            .on_accept(move |_, pick, ui| accepts.accept(pick, ui))
            .runs(ui, move |_, pick, ui| previews.preview(pick, ui))
    }

    fn nothing(&self) -> &'static str {
        match self.scope {
            Scope::Everything => {
                "it has nothing of that name. A player's feat follows the totals: 23 11s cleave"
            }
            Scope::Magic => "no spell or item is called that",
            Scope::CalledShot(_) => "that is no attack, and no word that goes with one",
        }
    }

    /// The command, or else what Enter will ask first.
    fn preview(&self, pick: Option<&Pick>, ui: &UiState) -> Parsed<Next> {
        let plan = match pick.ok_or(self.nothing())? {
            Pick::Do(plan) => plan,
            Pick::Against(_) => return Err("then it asks what to do".into()),
            Pick::FirstAid(_) => return Err("then it asks who makes the check".into()),
        };
        match self.step(plan, ui)? {
            Step::Run(line) => Ok(line.into()),
            Step::AskTarget => {
                let calls = self.calls(plan, &targets::likely(&plan.what, ui), ui)?;
                Err(understood(&calls) + "then it asks whom")
            }
            Step::AskCaster(call) if call.verb.name == "use" => {
                Err("then it asks who uses it".into())
            }
            Step::AskCaster(_) => {
                Err("then it asks who casts it; or type the caster level after the name".into())
            }
            Step::AskCreature(_) => Err("then it asks which creature".into()),
        }
    }

    fn accept(&self, pick: Option<&Pick>, ui: &mut UiState) -> Parsed<Next> {
        let plan = match pick.ok_or(self.nothing())? {
            Pick::Do(plan) => plan,
            &Pick::FirstAid(id) => {
                return Ok(care::heal_check(Care::FirstAid, &ui.encounter()[id], ui).instead());
            }
            &Pick::Against(id) => {
                ui.selected = Some(id);
                return Ok(Self { named: vec![id], ..self.clone() }.open(ui).instead());
            }
        };
        Ok(match self.step(plan, ui)? {
            Step::Run(line) => line.into(),
            Step::AskTarget => targets::ask(self.clone(), plan.clone(), ui),
            Step::AskCaster(cast) => targets::ask_caster(cast, ui),
            Step::AskCreature(call) => {
                ui.session.storage.library.refresh();
                summons::ask(call, &plan.what, ui)
            }
        })
    }

    /// Between fights the selected creature is the one who holds a wand or a scroll, so it cannot
    /// also say whom that is for. A potion is for whoever has it.
    fn is_for_anyone(&self, plan: &Plan, ui: &UiState) -> bool {
        let (encounter, what) = (ui.encounter(), &plan.what);
        let is_aimed = |name: &str| name.starts_with("wand") || name.starts_with("scroll");
        let is_for_all = |calls: Vec<Call>| calls.iter().any(|it| it.has_flag("until-healed"));
        matches!(&what.deed, Deed::Carried(name) if is_aimed(name))
            && encounter.fight.is_none()
            && self.named.is_empty()
            && encounter[what.by].in_party()
            && what.aim(encounter) == Aim::Itself
            && !self.calls(plan, &[what.by], ui).is_ok_and(is_for_all)
    }

    fn step(&self, plan: &Plan, ui: &UiState) -> Parsed<Step> {
        let what = &plan.what;
        let settled = self.targets(plan, ui).filter(|_| !self.is_for_anyone(plan, ui));
        let likely = || targets::likely(what, ui);
        let calls = self.calls(plan, &settled.clone().unwrap_or_else(likely), ui)?;
        let Some(first) = calls.first().cloned() else {
            return Err("there is nobody else here".into());
        };
        // A correction has no target, and what is used up is refused before anything is asked.
        let is_spent = !what.supply.is_ready() && !first.has_flag("anyway");
        let is_spell = matches!(what.deed, Deed::Spell(_));
        let summons = (is_spell || matches!(what.deed, Deed::Carried(_)))
            && what.deed.power(&ui.encounter()[what.by]).is_some_and(|it| it.rules.summons);
        // Between fights nobody is up, so a class power such as a channel could be anybody's.
        let is_class_power = |it: Power| it.rules.taken.is_some() && !it.rules.used.is_empty();
        let is_ownerless = matches!(what.deed, Deed::Item(_))
            && ui.encounter().fight.is_none()
            && what.deed.power(&ui.encounter()[what.by]).is_some_and(is_class_power);
        Ok(match () {
            () if first.verb.name == "uses" || is_spent => Step::Run(calls.into_iter().collect()),
            () if settled.is_none() => Step::AskTarget,
            () if is_spell && !first.has("by") && !first.has("cl") => Step::AskCaster(first),
            () if is_ownerless && !first.has("by") => Step::AskCaster(first),
            () if what.deed == Deed::Summon || (summons && !first.has("summons")) => {
                Step::AskCreature(first)
            }
            () => Step::Run(calls.into_iter().collect()),
        })
    }
}

/// What Enter on a row leads to.
enum Step {
    Run(Line),
    AskTarget,
    AskCaster(Call),
    AskCreature(Call),
}
