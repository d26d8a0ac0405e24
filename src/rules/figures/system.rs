//! What a rule system may decide about a creature's figures. The defaults are Pathfinder's.

use super::{Derived, Figures};
use crate::dice::LARGEST_FIGURE;
use crate::model::{Attack, Save, Sheet, State, Test};

const SAVES: [(&str, Test); 3] = [
    ("fortitude", Test::Save(Save::Fort)),
    ("reflex", Test::Save(Save::Ref)),
    ("will", Test::Save(Save::Will)),
];

/// The figures that depend on how attacks are rolled.
pub trait AttackFigures: Sync {
    /// What a touch attack adds to the full AC, where it does not meet a touch AC of its own.
    fn touch_modifier(&self) -> Option<i32> {
        None
    }

    /// The saving throws, by each name that a GM may call them.
    fn saves(&self) -> &'static [(&'static str, Test)] {
        &SAVES
    }

    /// The test that this creature makes when an effect calls for that one.
    fn test(&self, _: &Sheet, test: Test) -> Test {
        test
    }

    /// What a reduced speed rounds down to a multiple of, in feet.
    fn stride(&self) -> i32 {
        5
    }

    fn attack_bonus<'a>(&self, _: &Figures<'a>, _: &Attack, usual: Derived<'a>) -> Derived<'a> {
        usual
    }

    fn damage_bonus<'a>(&self, _: &Figures<'a>, _: &Attack, usual: Derived<'a>) -> Derived<'a> {
        usual
    }

    /// The lowest roll that threatens, where it is not worked out as usual.
    fn threat(&self, _wielder: &Figures, _: &Attack) -> Option<i32> {
        None
    }

    fn cmb<'a>(&self, _: &Figures<'a>, usual: Derived<'a>) -> Derived<'a> {
        usual
    }
}

/// Where hit points leave a creature between life and death.
pub trait HealthFigures: Sync {
    /// The hit points at which everything with a Con score dies, where Con has no say in them.
    fn fixed_death(&self) -> Option<i32> {
        None
    }

    /// Whether hit points go below 0, and on down by the round.
    fn goes_below_zero(&self) -> bool {
        true
    }

    fn is_slain(&self, figures: &Figures) -> bool {
        // Hit points go no lower than the limit on figures, so that is death whatever the Con.
        figures.creature.status.hp <= -LARGEST_FIGURE || figures.hp() <= figures.dead_at()
    }

    /// The state of a living creature, which something other than damage may have `knocked_out`.
    fn state(&self, figures: &Figures, knocked_out: bool) -> State {
        figures.state_by_hit_points(knocked_out)
    }

    fn is_staggered(&self, _: &Figures) -> bool {
        false
    }

    /// It may die in any round, without further harm.
    fn is_dying(&self, figures: &Figures) -> bool {
        figures.is_sinking()
    }
}
