//! What a modifier can change, and the types of bonus.

use strum::VariantArray;

use crate::model::{Ability, Save, Skill, words};

words! {
    /// What a modifier changes.
    pub enum Stat {
        Ac,
        AcVsMelee,
        AcVsRanged,
        /// The Dex bonus to AC, which a penalty takes no lower than nothing.
        DexToAc,
        Attack,
        MeleeAttack,
        RangedAttack,
        /// Attacks made with the wounded part.
        PartAttack,
        Damage,
        /// Damage that is half as much again in two hands, and half in an off hand.
        Might,
        /// Further shots in a full attack, on top of any from haste.
        Shots,
        /// The roll to confirm a critical.
        Confirm,
        /// How many natural rolls threaten.
        Threat,
        Multiplier,
        /// By how much a critical beats the AC, which decides its wound.
        Margin,
        /// The severity, in steps, of the wounds that it deals.
        Severity,
        SeverityTaken,
        CalledShots,
        Cmb,
        Cmd,
        Init,
        Saves,
        Fort,
        Ref,
        Will,
        Skills,
        AbilityChecks,
        Speed,
        /// The level at which it casts its spells.
        CasterLevel,
        /// Unlike a bonus to `Speed`, it can more than double it.
        LandSpeed,
        /// As `Armor`, for its hide.
        NaturalArmor,
        /// As `Armor`, for the shield that it holds.
        Shield,
        /// The bonus of its worn armour, which a penalty takes no lower than nothing.
        Armor,
        FlySpeed,
        Str, Dex, Con, Int, Wis, Cha,
        VsPoison,
        VsDisease,
        /// Heal checks that are made on the creature.
        Treatment,
        /// Its Heal checks to treat a fracture.
        BoneSetting,
        /// The hit points that its cure spells restore.
        Cures,
        /// How many factor levels lower its DCs are, for a patient who has a wound.
        CareLevels,
        /// How many times its Wis modifier, in days, its treatment takes off a wound.
        Expedite,
        /// Damage reduction that nothing bypasses.
        Reduction,
        Concentration,
        /// Caster level checks against spell resistance.
        Penetration,
        /// Its hit points, both now and at their most.
        MaxHp,
        /// The hit points that rest gives it, in percent.
        Rest,
        /// In steps, each of which is 4 on a Fly check.
        Maneuverability,
        /// The DCs of its specials.
        Dcs,
        /// Its armour's save against a blow that would ruin a limb.
        Fortified,
        // The skills, which come last and in the order of `Skill`.
        Acrobatics, Appraise, Bluff, Climb, Craft, Diplomacy, DisableDevice, Disguise,
        EscapeArtist, Fly, HandleAnimal, Heal, Intimidate, Knowledge, Linguistics, Perception,
        Perform, Profession, Ride, SenseMotive, SleightOfHand, Spellcraft, Stealth, Survival,
        Swim, UseMagicDevice,
    }
}

impl From<Ability> for Stat {
    fn from(ability: Ability) -> Self {
        [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha][ability as usize]
    }
}

impl From<Save> for Stat {
    fn from(save: Save) -> Self {
        [Self::Fort, Self::Ref, Self::Will][save as usize]
    }
}

words! {
    pub enum BonusType {
        Alchemical, Armor, Circumstance, Competence, Cover, Deflection, Dodge, Enhancement,
        Insight, Luck, Morale, Natural, Profane, Racial, Resistance, Sacred, Shield, Size,
        /// An enhancement of natural armour, which adds to it.
        NaturalEnhancement,
    }
}

impl BonusType {
    /// Whether a bonus to AC of this type counts for CMD too.
    pub fn guards_against_maneuvers(self) -> bool {
        use BonusType::*;
        matches!(
            self,
            Circumstance | Deflection | Dodge | Insight | Luck | Morale | Profane | Sacred
        )
    }
}

impl From<Skill> for Stat {
    fn from(skill: Skill) -> Self {
        Self::VARIANTS[Self::Acrobatics as usize + skill as usize]
    }
}

impl Stat {
    pub fn skill(self) -> Option<Skill> {
        Skill::VARIANTS.get((self as usize).checked_sub(Self::Acrobatics as usize)?).copied()
    }
}

impl BonusType {
    /// Whether only the greater of two such bonuses counts.
    pub fn overlaps(self) -> bool {
        !matches!(self, Self::Dodge | Self::Racial | Self::Circumstance)
    }
}
