//! The command that a row of the menu stands for, and the words that can follow its name.

use strum::VariantNames;

use super::{Menu, Plan, Scope};
use crate::command::{Call, call};
use crate::model::{Creature, CreatureId, Fact, Metamagic, Slug};
use crate::rules::combat::powers::{Power, items, spell_lists};
use crate::rules::combat::presumed;
use crate::rules::combat::repertoire::{self, Deed, Possibility, Supply};
use crate::rules::engine::catalog::{Definition, Taken};
use crate::ui::prompts::shorthand::{self, Keyword, Meaning};
use crate::ui::prompts::{Parsed, UiState};

/// What the latest step cost this creature, which is the likely reason for it to concentrate.
pub fn latest_hurt(id: CreatureId, ui: &UiState) -> Option<i32> {
    let events = ui.session.save.latest()?.events.iter();
    let own = events.filter(|it| it.who.as_ref().is_some_and(|who| who.id == id));
    let amounts = own.filter_map(|it| match it.what {
        Fact::Damaged { amount, .. } | Fact::Nonlethal { amount, .. } => Some(amount),
        _ => None,
    });
    amounts.reduce(i32::saturating_add)
}

/// Reads the words. A number alone among them is the value of the option `bare`.
fn read(call: Call, words: &str, vocabulary: Vec<Keyword>, bare: Option<&str>) -> Parsed<Call> {
    let flags = shorthand::flags(call.verb.all_flags());
    let (call, amounts) = shorthand::read(call, words, flags.chain(vocabulary))?;
    amounts.into_iter().try_fold(call, |call, amount| {
        let is_bonus = amount.starts_with(['+', '-']);
        let option = if is_bonus {
            call.verb.all_options().map(|it| it.0).find(|it| *it == "bonus")
        } else {
            bare
        };
        let option = option.filter(|it| !call.has(it) && amount.parse::<i64>().is_ok());
        Ok(call.with(option.ok_or_else(|| format!("`{amount}` means nothing here"))?, amount))
    })
}

impl Menu {
    /// It makes none if it needs a target and is given none.
    pub(super) fn calls(
        &self,
        plan: &Plan,
        targets: &[CreatureId],
        ui: &UiState,
    ) -> Parsed<Vec<Call>> {
        use Deed::*;
        let (Plan { what, words }, encounter) = (plan, ui.encounter());
        let user = &encounter[what.by];
        let named: Vec<&Creature> = targets.iter().map(|&id| &encounter[id]).collect();
        let rules = what.deed.power(user).map_or(Definition::unknown(), |it| it.rules);
        let mut vocabulary = Vec::from_iter(shorthand::forms(rules));
        let (call, bare) = match &what.deed {
            Attack(_) | FullAttack(_) | RestOfAttack | CoupDeGrace | Opportunity(_) => {
                return self.attacks(plan, targets, ui);
            }
            Maneuver(kind) => {
                let call = read(
                    call!("maneuver").on([user]).with("kind", kind),
                    words,
                    vocabulary,
                    Some("total"),
                )?;
                return Ok(named.iter().map(|it| call.clone().with("target", it.name())).collect());
            }
            Feint => {
                let call = read(call!("feint").on([user]), words, vocabulary, Some("total"))?;
                return Ok(Vec::from_iter(named.first().map(|it| call.with("target", it.name()))));
            }
            Maintain(aim, held) => {
                let call = call!("maintain").on([user]).with("on", encounter[*held].name());
                let call = read(call, words, vocabulary, Some("total"))?;
                return Ok(vec![call.with_flags([(*aim).into()])]);
            }
            BeforeCombat => {
                let each = repertoire::preparations(user).into_iter().map(|deed| {
                    let what = Possibility::new(encounter, what.by, deed);
                    self.calls(&Plan { what, words: words.clone() }, &[user.id], ui)
                });
                return Ok(each.collect::<Parsed<Vec<_>>>()?.concat());
            }
            DazzlingDisplay => {
                let call = call!("dazzling-display").on(named).with("by", user.name());
                return Ok(vec![read(call, words, vocabulary, Some("total"))?]);
            }
            PickUp => (call!("clear").on([user]).with("condition", "disarmed"), None),
            Release => (call!("release").on([user]), None),
            Escape => (call!("escape").on([user]), Some("total")),
            Reverse => (call!("escape").on([user]).with_flags(["reverse"]), Some("total")),
            Dismiss(name) => (call!("dismiss").with("spell", name), None),
            Summon => (call!("summon"), None),
            Modifier(name) => {
                vocabulary.push(shorthand::number("level"));
                let call = call!("buff").with("modifier", name);
                let call = match rules.taken {
                    Some(Taken::AgainstFoe) => {
                        call.on([user]).with_each("vs", named.first().map(|it| it.name()))
                    }
                    _ => call.on(named),
                };
                (call, Some("level"))
            }
            Special(name) | Item(name) | Ongoing(name) => {
                vocabulary.extend(named.first().into_iter().flat_map(|it| shorthand::wounds(it)));
                (call!("use").with("item", name).on(named), rules.takes_total().then_some("total"))
            }
            Carried(name) => {
                // `uses` can give a creature an item that it does not have yet.
                let own = || self.wounds(ui).chain([shorthand::number("left")]).collect::<Vec<_>>();
                vocabulary.extend(own());
                let call = read(call!("use").with("item", name), words, own(), Some("cl"));
                // With nobody marked, that is for the whole of its user's side.
                let is_for_all =
                    !self.are_marked && call.is_ok_and(|it| it.has_flag("until-healed"));
                let named = named.into_iter().filter(|_| !is_for_all);
                (call!("use").with("item", name).on(named), Some("cl"))
            }
            Spell(name) => {
                let metamagic = Metamagic::VARIANTS
                    .iter()
                    .map(|&it| (it.into(), Meaning::Value("metamagic", it.into())));
                let hurt = ("hurt".into(), Meaning::Number("hurt", latest_hurt(what.by, ui)));
                vocabulary.extend(
                    self.wounds(ui)
                        .chain([shorthand::number("dc"), shorthand::number("total"), hurt])
                        .chain(metamagic),
                );
                let held = (user.status.turn.charge.as_ref() == Some(name)).then_some("held");
                (call!("cast").with("spell", name).on(named).with_flags(held), Some("cl"))
            }
        };
        let is_counted = what.supply != Supply::default();
        vocabulary.extend(is_counted.then(|| shorthand::number("left")));
        let mut call = read(call, words, vocabulary, bare)?;
        if let (
            Some(left),
            Special(name) | Item(name) | Spell(name) | Carried(name) | Modifier(name),
        ) = (call.get("left"), &what.deed)
        {
            return Ok(vec![call!("uses").on([user]).with("power", name).with("left", left)]);
        }
        if let Some(kinds) = call.take("metamagic") {
            let spell = format!("{kinds} {}", call.take("spell").unwrap_or_default());
            call = call.with("spell", Slug::new(&spell));
        }
        if let (Spell(name), &[one]) = (&what.deed, targets)
            && presumed::is_personal(&Power::spell(name).name)
        {
            call = call.or("by", Some(encounter[one].name()));
        }
        let has_user =
            call.verb.all_options().any(|it| it.0 == "by") && self.is_by_user(plan, &call, ui);
        Ok(vec![call.or("by", has_user.then(|| user.name()))])
    }

    /// The wounds of the creature in view, which a cure may name.
    fn wounds<'u>(&self, ui: &'u UiState) -> impl Iterator<Item = Keyword> + 'u {
        shorthand::wounds(&ui.encounter()[self.named.first().copied().unwrap_or(self.user)])
    }

    /// Whether the command names its user. At the prompt for magic, a spell or an item may be a
    /// stranger's or come from a bottle; and a stance has no level for its user to give it.
    fn is_by_user(&self, Plan { what, .. }: &Plan, call: &Call, ui: &UiState) -> bool {
        let user = &ui.encounter()[what.by];
        // A stat block has all of its spells, so any other is somebody else's.
        let is_foreign = matches!(&what.deed, Deed::Spell(name) if !spell_lists::names(&user.sheet).any(|it| it == name));
        let is_up =
            ui.encounter().active() == Some(what.by) && (self.is_unlisted(ui) || !is_foreign);
        let is_on_another = is_up && call.all("names").all(|it| it != user.name());
        match &what.deed {
            Deed::Modifier(_) => {
                what.deed.power(user).is_some_and(|it| it.rules.taken != Some(Taken::Stance))
            }
            _ if self.scope != Scope::Magic || is_on_another || call.has_flag("until-healed") => {
                true
            }
            Deed::Spell(name) => {
                !call.has("cl") && (is_up || spell_lists::names(&user.sheet).any(|it| it == name))
            }
            Deed::Carried(name) => is_up || items::left(&user.sheet, name).is_some(),
            deed => matches!(deed, Deed::Special(_)),
        }
    }
}
