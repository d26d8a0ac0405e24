//! Every rule table at once, for when a GM's own must be checked before play begins.

use std::sync::LazyLock;

use super::{
    anatomy, arms, catalog, figures, healing, old_school, opposed, pathfinder, physician, systems,
    torn_asunder, vitality,
};

pub fn load_every_table() {
    catalog::all().for_each(drop);
    LazyLock::force(&anatomy::PROFILES);
    LazyLock::force(&arms::ARMORY);
    LazyLock::force(&figures::PLAIN);
    LazyLock::force(&healing::afflictions::MALADIES);
    LazyLock::force(&healing::difficulty::CHART);
    LazyLock::force(&old_school::charts::CHARTS);
    LazyLock::force(&old_school::strikes::LOCATIONS);
    LazyLock::force(&opposed::parts::KINDS);
    LazyLock::force(&pathfinder::situation::CIRCUMSTANCES);
    LazyLock::force(&physician::tables::ENTRIES);
    LazyLock::force(&physician::tables::LOCATIONS);
    LazyLock::force(&physician::tables::MEDICINE);
    LazyLock::force(&physician::tables::SIGNS);
    LazyLock::force(&physician::tables::STAND_INS);
    LazyLock::force(&systems::SYSTEMS);
    torn_asunder::entry_names().for_each(drop);
    LazyLock::force(&torn_asunder::botches::CHART);
    LazyLock::force(&torn_asunder::called_shots::CHART);
    LazyLock::force(&torn_asunder::fumbles::CHART);
    LazyLock::force(&torn_asunder::templates::TEMPLATES);
    LazyLock::force(&vitality::explosions::CLASSES);
    LazyLock::force(&vitality::misses::MISHAPS);
}
