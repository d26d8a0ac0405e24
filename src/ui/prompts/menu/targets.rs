//! Whom a row of the menu falls on, and the prompt that asks when that is not plain.

use itertools::Itertools;

use super::rows::SlowOdds;
use super::{Menu, Plan, Scope};
use crate::command::{Call, Line};
use crate::model::{Creature, CreatureId, Figure, Side, short_name};
use crate::rules::combat::repertoire::{Aim, Deed, Possibility};
use crate::rules::combat::{attack, powers, turns};
use crate::text::repertoire as words;
use crate::ui::list::Row;
use crate::ui::prompts::{Choice, Commentary, Next, Parsed, Prompt, UiState, creature};

impl Menu {
    /// `None` if the GM has to be asked.
    pub(super) fn targets(
        &self,
        Plan { what, .. }: &Plan,
        ui: &UiState,
    ) -> Option<Vec<CreatureId>> {
        let (encounter, aim) = (ui.encounter(), what.aim(ui.encounter()));
        let is_meant = self.are_marked || self.scope == Scope::Magic;
        match (aim, &self.named[..]) {
            // A player who is named may be casting on itself out of turn. A foe in view is not.
            (Aim::At(_), &[one])
                if self.scope == Scope::Magic
                    && matches!(what.deed, Deed::Spell(_))
                    && encounter[one].in_party() =>
            {
                Some(vec![one])
            }
            (Aim::At(id), _) => Some(vec![id]),
            (Aim::Nobody, _) if !self.are_marked => Some(Vec::new()),
            (_, named @ [_, ..]) if is_meant && takes_a_crowd(&what.deed) => Some(named.to_vec()),
            (Aim::Foe, named) if is_meant => {
                let others = named.iter().copied().filter(|&id| id != what.by).collect_vec();
                Some(others).filter(|it| it.len() == 1 || (it.len() > 1 && !is_on_one(&what.deed)))
            }
            // A song is for all who hear it, whoever happens to be selected.
            (Aim::Allies, _) if matches!(what.deed, Deed::Modifier(_)) => None,
            // An area takes in whoever is there, and not whoever was last attacked.
            (Aim::Foes, _) => None,
            // Between fights the selected creature is the caster, so it cannot also say whom.
            (Aim::Itself, [])
                if encounter.fight.is_none()
                    && matches!(what.deed, Deed::Spell(_))
                    && encounter[what.by].in_party() =>
            {
                None
            }
            (_, &[one]) if what.suits(encounter, &encounter[one]) => Some(vec![one]),
            (Aim::Nobody, _) => Some(Vec::new()),
            (Aim::Itself, _) => Some(vec![what.by]),
            _ => None,
        }
    }
}

/// It can be on any number of creatures, its user among them, or on none.
fn takes_a_crowd(deed: &Deed) -> bool {
    use Deed::*;
    matches!(
        deed,
        Special(_) | Item(_) | Carried(_) | Ongoing(_) | Spell(_) | Modifier(_) | DazzlingDisplay
    )
}

fn is_on_one(deed: &Deed) -> bool {
    matches!(deed, Deed::FullAttack(_) | Deed::RestOfAttack | Deed::CoupDeGrace)
}

/// Everybody whom it might be on, the likeliest first.
fn candidates<'u>(what: &Possibility, ui: &'u UiState) -> Vec<&'u Creature> {
    let (encounter, user) = (ui.encounter(), &ui.encounter()[what.by]);
    let aim = what.aim(encounter);
    let is_friendly = matches!(aim, Aim::Allies | Aim::Friend | Aim::Itself);
    let is_linked =
        |id| user.status.holding.iter().chain(&user.status.held_by).any(|it| it.other == id);
    let all = encounter.creatures.iter().filter(|it| it.id != user.id || takes_a_crowd(&what.deed));
    let rank = |it: &&Creature| {
        let is_down = (it.status.hp < 0) != (what.deed == Deed::CoupDeGrace);
        let is_unlikely = (it.status.side == user.status.side) != is_friendly;
        (
            !turns::takes_turns(it),
            is_unlikely,
            (it.id == user.id) != (aim == Aim::Itself) && aim != Aim::Allies,
            !is_linked(it.id),
            is_down,
        )
    };
    all.sorted_by_key(rank).collect()
}

/// Those of a side, or of both, who are in the fight. The user is among them only if it helps.
fn side(what: &Possibility, side: Option<Side>, ui: &UiState) -> Vec<CreatureId> {
    let is_friendly = what.aim(ui.encounter()) == Aim::Allies;
    let all = ui.encounter().creatures.iter().filter(|it| turns::takes_turns(it));
    let all = all.filter(|it| side.is_none_or(|side| it.status.side == side));
    all.map(|it| it.id).filter(|&id| is_friendly || id != what.by).collect()
}

/// The side that it is most often on, and then the other.
fn sides(what: &Possibility, ui: &UiState) -> [Side; 2] {
    let is_on_party =
        ui.encounter()[what.by].in_party() == (what.aim(ui.encounter()) == Aim::Allies);
    if is_on_party { [Side::Party, Side::Foe] } else { [Side::Foe, Side::Party] }
}

/// Those whom a lingering spell holds or last fell on.
fn again(what: &Possibility, ui: &UiState) -> Vec<CreatureId> {
    match &what.deed {
        Deed::Ongoing(spell) => powers::likely_targets(ui.encounter(), what.by, spell),
        _ => Vec::new(),
    }
}

/// The creature that the GM selected before choosing an area, which is surely in it.
fn chosen(what: &Possibility, ui: &UiState) -> Option<CreatureId> {
    // An aura or a death throe is aimed at nobody, and falls on all around its owner.
    let power = what.deed.power(&ui.encounter()[what.by]);
    let is_aimed = power.is_some_and(|it| !it.figures.aura && it.figures.when.is_none());
    let is_area = is_aimed && what.aim(ui.encounter()) == Aim::Foes && again(what, ui).is_empty();
    // Whoever is up is selected without the GM's doing.
    let is_picked = |id| id != what.by && Some(id) != ui.encounter().active();
    ui.creature().filter(|it| is_area && is_picked(it.id) && !it.status.dead).map(|it| it.id)
}

/// A flask is thrown at one creature, though others may be named for its splash.
fn is_flask(what: &Possibility, ui: &UiState) -> bool {
    what.deed.power(&ui.encounter()[what.by]).is_some_and(|it| attack::splashes(it.rules))
}

/// Those whom Enter takes when the GM is asked.
pub fn likely(what: &Possibility, ui: &UiState) -> Vec<CreatureId> {
    let again = again(what, ui);
    match what.aim(ui.encounter()) {
        Aim::Foes if !again.is_empty() => again,
        Aim::Foes if let Some(id) = chosen(what, ui) => vec![id],
        Aim::Foes | Aim::Allies if !is_flask(what, ui) => side(what, Some(sides(what, ui)[0]), ui),
        _ => Vec::from_iter(candidates(what, ui).first().map(|it| it.id)),
    }
}

fn choices(what: &Possibility, text: &str, ui: &UiState) -> Vec<Choice<Vec<CreatureId>>> {
    let names = |ids: &[CreatureId]| {
        ids.iter().take(20).map(|&id| short_name(ui.encounter()[id].name())).join(", ")
    };
    let group = |name: &str, ids: Vec<CreatureId>| Choice::new(name, names(&ids), ids);
    let tags = text.chars().filter(|c| !" ,".contains(*c)).map(|it| ui.tagged(&it.to_string()));
    let tagged: Vec<_> = tags.collect::<Option<Vec<_>>>().into_iter().flatten().unique().collect();
    if tagged.len() > 1 && !is_on_one(&what.deed) {
        return vec![group("these", tagged)];
    }
    let each = creature::found(text, candidates(what, ui), ui).into_iter();
    let each = each.map(|it| Choice::new(it.shown.text, it.shown.detail, vec![it.value]));
    let of_side =
        |it| group(if it == Side::Party { "party" } else { "foes" }, side(what, Some(it), ui));
    let is_area = what.aim(ui.encounter()) == Aim::Foes;
    let last = is_area.then(|| group("as before", again(what, ui))).filter(|_| text.is_empty());
    let groups = last
        .into_iter()
        .chain(sides(what, ui).map(of_side))
        .chain([group("everybody", side(what, None, ui))]);
    let is_optional = matches!(what.deed, Deed::Special(_) | Deed::Spell(_));
    let groups = groups
        .filter(|it| !it.value.is_empty())
        .chain(is_optional.then(|| group("nobody", Vec::new())));
    let mut groups =
        groups.filter(|it| takes_a_crowd(&what.deed) && it.starts_with(text)).collect_vec();
    let leading = match what.aim(ui.encounter()) {
        _ if !tagged.is_empty() && !text.is_empty() => 0,
        _ if !text.is_empty() => groups.len(),
        Aim::Foes | Aim::Allies if !is_flask(what, ui) => groups.len().min(1),
        _ => 0,
    };
    let rest = groups.split_off(leading);
    let mut all = groups.into_iter().chain(each).chain(rest).collect_vec();
    if let Some(id) = chosen(what, ui).filter(|_| text.is_empty())
        && let Some(at) = all.iter().rposition(|it| it.shown.text == ui.encounter()[id].label())
    {
        all[..=at].rotate_right(1);
    }
    all
}

/// Gives each target the odds against it.
struct Chances(Plan, SlowOdds);

impl Commentary<Vec<CreatureId>> for Chances {
    fn row(&self, Choice { shown, value, .. }: &Choice<Vec<CreatureId>>, _: &UiState) -> Row {
        let aside = self.1.of(&self.0, value).unwrap_or_default();
        Row { aside, ..(shown.text.clone(), shown.detail.clone()).into() }
    }

    fn is_behind(&self) -> bool {
        self.1.is_behind()
    }

    fn catch_up(&self, ui: &UiState) {
        self.1.catch_up(ui);
    }
}

pub fn ask(menu: Menu, plan: Plan, ui: &UiState) -> Next {
    let (what, chances) = (plan.what.clone(), Chances(plan.clone(), SlowOdds::new(menu.clone())));
    let label = crate::text::capitalized(&words::name(ui.encounter(), &what)) + " on whom";
    let example = match takes_a_crowd(&what.deed) {
        true => "a tag or a name · several tags: 134 · party · foes · nobody",
        false => "a tag or a name",
    };
    let read = move |targets: Option<&Vec<CreatureId>>, ui: &UiState| -> Parsed<Line> {
        Ok(menu.calls(&plan, targets.ok_or("nobody matches")?, ui)?.into_iter().collect())
    };
    let accept = read.clone();
    Prompt::listing(label, move |text, ui| choices(&what, text, ui))
        .example(example)
        .following_up()
        .commentary(chances)
        .on_accept(move |_, targets, ui| {
            let line = accept(targets, ui)?;
            // The next attack is most often on the same creature.
            if let Some(&[one]) = targets.map(|it| &it[..]) {
                ui.selected = Some(one);
            }
            Ok(line.into())
        })
        .runs(ui, move |_, targets, ui| read(targets, ui))
}

/// For a spell or a class power between fights, which is on the selected creature. Known casters come first.
pub fn ask_caster(cast: Call, ui: &UiState) -> Next {
    let casters = |text: &str, ui: &UiState| {
        let all = ui.encounter().creatures.iter().filter(|it| turns::takes_turns(it));
        let rank = |it: &&Creature| {
            let is_caster = it.sheet.known(Figure::CasterLevel).is_some();
            (!it.in_party(), !is_caster, Some(it.id) != ui.selected)
        };
        creature::found(text, all.sorted_by_key(rank).collect(), ui)
    };
    let label = if cast.verb.name == "cast" { "Who casts it" } else { "Who uses it" };
    Prompt::listing(label, casters).example("a tag or a name").following_up().runs(
        ui,
        move |_, id, ui| {
            Ok(cast.clone().with("by", ui.encounter()[*id.ok_or("nobody matches")?].name()))
        },
    )
}
