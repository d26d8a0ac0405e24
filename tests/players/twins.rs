//! Two encounters that differ only in their secrets are played side by side. A page is made from
//! the scene alone, and sent only when that changes, so equal scenes after every step are the same
//! bytes at the same moments.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;
use woundbook::app::{Session, Voice};
use woundbook::dice::Generator;
use woundbook::players::Scene;
use woundbook::store::Home;

const PARTY: &str = "add Ida hp=900 ac=15 str=14 dex=12 con=14 fort=1 ref=1 will=1 cmd=12 cl=3 type=humanoid side=party
    add Jory hp=900 ac=14 dex=10 con=10 fort=1 ref=1 will=1 cmd=12 side=party";

/// Each has a foe in sight, BOSS, and an unseen caster, LURKER.
const SECRETS: [&str; 2] = [
    "add Ogre hp=5000 ac=11 cl=70 cmb=30 cmd=30 spell-dc=25 melee=\"club +30 (1d8)\" alias=Shape
    add Imp hp=9 cl=80 cmb=30 cmd=30 spell-dc=30 hidden
    init Ogre 12
    init Imp 1",
    "add Wisp hp=9 count=3 hidden
    add Lich hp=90 cl=95 cmb=40 cmd=35 spell-dc=41 hidden
    add Vampire hp=7000 ac=19 cl=90 cmb=44 cmd=41 spell-dc=33 melee=\"slam +37 (1d8)\" alias=Shape
    init Vampire 14
    init Lich 17
    init Wisp1 30
    init Wisp2 16
    init Wisp3 2",
];
const NAMES: [[&str; 3]; 2] = [["Ogre", "Imp", "a-curse"], ["Vampire", "Lich", "z-hex"]];

const IN_SIGHT: &str = "next @save=1|next @save=1|next @save=1|next @save=1|damage Ida 2|heal Ida 1|\
    damage BOSS 1|attack BOSS Jory @attack=10 @damage=2|condition Jory shaken for=2|cast bless Jory by=Ida|\
    cast bane Ida by=BOSS @save=1|cast bane Ida by=LURKER @save=1|cast hold-person Ida by=LURKER @save=1|\
    clear Ida paralyzed|buff Jory INVENTED ac=-1 for=3|buff Jory m-mark will=-1 for=2|\
    maneuver BOSS Ida grapple @maneuver=10|release BOSS|maneuver LURKER Jory grapple @maneuver=10|release LURKER";

const UNSEEN: &str = "set BOSS fort=9|set Ida notes=changeling|buff BOSS haste|buff Ida dawn for=8h|\
    cast bless LURKER by=LURKER|damage LURKER 0|roll 1d20|check BOSS,LURKER stealth|save BOSS will 12|\
    add Bat hp=3 hidden|add Vampire hp=3 hidden|add Mimic hp=3 hidden alias=Shape|condition BOSS dazzled for=1|\
    afflict Jory rot dc=20 every=1d onset=3d con=1 failed|cast heroism BOSS by=BOSS";

struct Twin {
    session: Session,
    names: [&'static str; 3],
    _folder: TempDir,
}

impl Twin {
    fn new(which: usize) -> Self {
        let folder = TempDir::new().unwrap();
        let (file, home) = (folder.path().join("a.ron"), Home::under(folder.path()));
        let session = Session::open(&file, home, Some(which as u64), || {}).unwrap();
        let mut twin = Self { session, names: NAMES[which], _folder: folder };
        let script = format!("{PARTY}\n{}\ninit Ida 20\ninit Jory 10\nstart", SECRETS[which]);
        script.lines().for_each(|line| assert!(twin.plays(line), "{line}"));
        twin
    }

    fn plays(&mut self, line: &str) -> bool {
        let [boss, lurker, invented] = self.names;
        let line =
            line.replace("BOSS", boss).replace("LURKER", lurker).replace("INVENTED", invented);
        self.session.run(&line, Voice::default()).is_ok()
    }

    fn is_unseen_turn(&self) -> bool {
        let encounter = self.session.encounter();
        encounter[encounter.active().unwrap()].status.hidden
    }

    fn scene(&self) -> Scene {
        Scene::read(self.session.save.path()).unwrap()
    }

    /// Passes each hidden creature's turn, none of which may show.
    #[track_caller]
    fn waits_out_the_unseen(&mut self, before: &Scene) {
        while self.is_unseen_turn() {
            assert_same(&self.scene(), before, "on a hidden creature's turn");
            self.plays("next @save=1");
        }
    }
}

#[track_caller]
fn assert_same(one: &Scene, other: &Scene, case: &str) {
    assert!(one == other, "{case}:\n{one}\n\nand\n\n{other}");
}

#[test]
fn encounters_that_differ_only_in_secrets_look_the_same_after_every_step() {
    let [in_sight, unseen] = [IN_SIGHT, UNSEEN].map(|it| it.split('|').collect::<Vec<_>>());
    // The longest outruns the live log, whose oldest lines must then go at the same moments too.
    for (seed, steps) in [(0, 150), (1, 30), (2, 30), (3, 30)] {
        let (mut dice, mut twins) = (Generator::seed_from_u64(seed), [Twin::new(0), Twin::new(1)]);
        let mut before = twins[0].scene();
        twins[1].waits_out_the_unseen(&before);
        for _ in 0..steps {
            if dice.random_bool(0.5) {
                let secret = unseen.choose(&mut dice).unwrap();
                twins[1].plays(secret);
                assert_same(&twins[1].scene(), &before, &format!("seed {seed}, after `{secret}`"));
            }
            let line = in_sight.choose(&mut dice).unwrap();
            for twin in &mut twins {
                twin.plays(line);
                twin.waits_out_the_unseen(&before);
            }
            before = twins[0].scene();
            assert_same(&twins[1].scene(), &before, &format!("seed {seed}, after `{line}`"));
        }
    }
}
