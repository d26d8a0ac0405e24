//! What a creature can do now, and what is due: the list behind the menu and the main screen.
//!
//! To add a kind of thing to do, add a [`Deed`] and list it in [`of`]. The compiler then asks whom
//! it is aimed at, what it is called, and which command it is.

mod aim;
mod gazes;
mod listing;

use itertools::Itertools;

pub use aim::Aim;
pub use listing::{is_common, preparations, unwritten};

use super::powers::uses::Limit;
use super::powers::{Power, class_features, items, spell_lists};
use super::{agenda, timers};
use crate::model::{Carried, Creature, CreatureId, Duration, Encounter, Maintain, Maneuver, Slug};
use crate::rules::engine::catalog::Category;
use crate::rules::figures::Figures;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Deed {
    /// By its index on the sheet. Without one, it is whatever a player announces.
    Attack(Option<usize>),
    /// The routine that begins with the attack of this index.
    FullAttack(usize),
    /// What is left of a full attack whose target fell.
    RestOfAttack,
    CoupDeGrace,
    /// An attack out of turn, on this creature.
    Opportunity(CreatureId),
    Maneuver(Maneuver),
    Feint,
    /// One Intimidate check to demoralize all who are near.
    DazzlingDisplay,
    /// Taking up the weapon that it has been disarmed of.
    PickUp,
    Maintain(Maintain, CreatureId),
    Release,
    Escape,
    Reverse,
    Special(Slug),
    /// An item, or an ability that is on no sheet.
    Item(Slug),
    /// A spell that lingers, or a condition that something can be done about.
    Ongoing(Slug),
    Spell(Slug),
    /// A potion, an oil, a scroll or a wand.
    Carried(Slug),
    Dismiss(Slug),
    /// A stance or a class feature.
    Modifier(Slug),
    Summon,
    /// All that its tactics have it cast on itself before a fight.
    BeforeCombat,
}

/// How often something can still be done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Supply {
    /// `None` when there is no limit.
    pub left: Option<usize>,
    /// It has to recharge between two uses.
    pub recharges: bool,
    /// How much longer that will take.
    pub wait: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Possibility {
    pub by: CreatureId,
    pub deed: Deed,
    pub is_due: bool,
    pub supply: Supply,
}

/// All that the creature can do: what is due, then its own, then what anybody can do, and last
/// what is used up. What others owe, as death throes, is due whoever is asked about.
pub fn of(encounter: &Encounter, id: CreatureId) -> Vec<Possibility> {
    let figures = Figures::of(&encounter[id], &encounter.rules);
    let (actions, passives) = listing::specials(&encounter[id]);
    let own = [
        listing::attacks(&figures),
        listing::holds(encounter, &figures),
        actions,
        listing::ongoing(&figures),
        listing::features(&encounter[id]),
        listing::before_combat(&encounter[id]),
        listing::spells(&encounter[id]),
        listing::carried(&encounter[id]),
        listing::remedies(&figures),
        listing::dismissals(encounter, id),
        listing::common(),
        passives,
    ];
    let due = due(encounter, id);
    let is_new = |deed: &Deed| due.iter().all(|it| (it.by, &it.deed) != (id, deed));
    let rest =
        own.into_iter().flatten().filter(is_new).map(|it| Possibility::new(encounter, id, it));
    let rest = rest.sorted_by_key(|it| !it.supply.is_ready());
    due.iter().cloned().chain(rest).collect()
}

/// What is the creature's own: its attacks, specials, features and spells. It parses no spell.
pub fn own(encounter: &Encounter, id: CreatureId) -> Vec<Possibility> {
    let figures = Figures::of(&encounter[id], &encounter.rules);
    let own = [
        listing::attacks(&figures),
        listing::specials(&encounter[id]).0,
        listing::ongoing(&figures),
        listing::features(&encounter[id]),
        listing::spells(&encounter[id]),
    ];
    own.into_iter().flatten().map(|it| Possibility::new(encounter, id, it)).collect()
}

/// The head of [`of`], which is quick enough to work out for every frame.
pub fn due(encounter: &Encounter, id: CreatureId) -> Vec<Possibility> {
    let owed = encounter.creatures.busy().flat_map(|owner| {
        owner.status.turn.owed.iter().map(|name| match &**name {
            agenda::BEFORE_COMBAT => (owner.id, Deed::BeforeCombat),
            _ => (owner.id, Deed::Special(name.clone())),
        })
    });
    let own = (encounter.active() == Some(id)).then(|| listing::due(encounter, &encounter[id]));
    let gazes = own.iter().flat_map(|_| gazes::facing(encounter, &encounter[id])).collect_vec();
    let all = owed.chain(gazes).chain(own.into_iter().flatten().map(|deed| (id, deed)));
    let is_left = |(by, deed): &(CreatureId, Deed)| {
        *deed != Deed::BeforeCombat || !preparations(&encounter[*by]).is_empty()
    };
    let all = all
        .filter(is_left)
        .unique()
        .map(|(by, deed)| Possibility { is_due: true, ..Possibility::new(encounter, by, deed) });
    all.filter(|it| it.supply.is_ready()).collect()
}

impl Possibility {
    pub fn new(encounter: &Encounter, by: CreatureId, deed: Deed) -> Self {
        Self { by, supply: deed.supply(encounter, &encounter[by]), deed, is_due: false }
    }
}

impl Supply {
    pub fn is_ready(self) -> bool {
        self.left != Some(0) && self.wait.is_none()
    }

    fn within(limit: &Limit, encounter: &Encounter, user: &Creature) -> Self {
        let wait = limit.back(&user.status).map(|it| timers::until(encounter, it));
        Self { left: limit.left(&user.status), recharges: limit.recharge.is_some(), wait }
    }
}

impl Deed {
    /// What it is played by, in this creature's hands.
    pub fn power(&self, user: &Creature) -> Option<Power> {
        match self {
            Self::Special(name) => Power::owned(&user.sheet, name),
            Self::Item(name) => {
                Power::owned(&user.sheet, name).or(Category::Remedy.get(name).map(Power::of))
            }
            Self::Spell(name) | Self::Dismiss(name) => Some(Power::spell(name)),
            Self::Carried(_) => Some(Power::spell(&self.item(user)?.spell)),
            Self::Ongoing(name) => {
                Category::Aftermath.get(name).map(Power::of).or_else(|| Some(Power::named(name)))
            }
            Self::Modifier(name) => Category::Modifier.get(name).map(Power::of),
            Self::Maneuver(kind) => Category::Maneuver.get((*kind).into()).map(Power::of),
            _ => None,
        }
    }

    /// The item that it uses: the creature's own, or else one that its sheet does not have.
    pub fn item(&self, user: &Creature) -> Option<Carried> {
        let Self::Carried(name) = self else { return None };
        items::carried(&user.sheet, name).cloned().or_else(|| items::named(name))
    }

    pub fn is_attack(&self) -> bool {
        use Deed::*;
        matches!(self, Attack(_) | FullAttack(_) | RestOfAttack | CoupDeGrace | Opportunity(_))
    }

    /// Whether it is one check, for which a player can give a total.
    pub fn takes_total(&self, user: &Creature) -> bool {
        use Deed::*;
        match self {
            Maneuver(_) | Maintain(..) | Escape | Reverse | Feint | DazzlingDisplay => true,
            Special(_) | Item(_) => self.power(user).is_some_and(|it| it.rules.takes_total()),
            _ => false,
        }
    }

    /// It parses no spell that has yet to be cast, so that a long list of them is quick to make.
    fn supply(&self, encounter: &Encounter, user: &Creature) -> Supply {
        let limited = || self.power(user).map(|it| Supply::within(&it.limit(), encounter, user));
        match self {
            Self::Spell(name) if user.status.turn.charge.as_ref() == Some(name) => {
                Supply::default()
            }
            Self::Spell(name) => {
                let ways = spell_lists::ways(&user.sheet, name);
                let left = spell_lists::left(&ways, &user.status).filter(|_| !ways.is_empty());
                Supply { left, ..Supply::default() }
            }
            Self::Carried(name) => {
                Supply { left: items::left(&user.sheet, name), ..Supply::default() }
            }
            Self::Item(name) if let Some(&doses) = user.status.supplies.get(name) => {
                Supply { left: Some(doses.max(0) as usize), ..Supply::default() }
            }
            Self::Special(_) | Self::Item(_) => limited().unwrap_or_default(),
            Self::Modifier(name) => class_features::limit(&user.sheet, name)
                .map(|it| Supply::within(&it, encounter, user))
                .unwrap_or_default(),
            Self::Ongoing(name) => {
                let origins =
                    user.status.ongoing.iter().filter(|it| it.name == *name).map(|it| it.origin());
                let charges =
                    origins.filter(|it| it.lingers).map(|it| it.points.max(0) as usize).sum();
                Supply { left: Some(charges).filter(|&it| it > 0), ..limited().unwrap_or_default() }
            }
            Self::RestOfAttack => Supply {
                left: user.status.turn.unfinished.as_ref().map(|it| it.left),
                ..Supply::default()
            },
            _ => Supply::default(),
        }
    }
}
