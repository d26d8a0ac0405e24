<?xml version="1.0"?>
<document><public>
<character role="pc" relationship="ally" name="Ysolde Marsh" playername="">
  <race name="human"/><alignment name="Lawful Good"/>
  <size name="Medium"><space text="5'"/><reach text="5'"/></size>
  <challengerating text="CR 2"/>
  <classes summary="cleric 3"><class name="Cleric" concentrationcheck="+6"/></classes>
  <types><type name="Humanoid" active="yes"/></types><subtypes><subtype name="Human"/></subtypes>
  <health hitdice="3d8+3" hitpoints="21" currenthp="4"/>
  <attributes>
    <attribute name="Strength"><attrvalue text="12/14" modified="14"/></attribute>
    <attribute name="Dexterity"><attrvalue text="10" modified="10"/></attribute>
  </attributes>
  <saves><save abbr="Fort" save="+4"/><save abbr="Ref" save="+1"/><save abbr="Will" save="+6"/></saves>
  <damagereduction><special name="Damage Reduction (2/evil)"/></damagereduction>
  <immunities><special name="Immunity to Disease"/></immunities>
  <resistances><special name="Energy Resistance, Cold (5)"/><special name="Spell Resistance (13)"/></resistances>
  <armorclass ac="16" touch="10" flatfooted="16" fromarmor="+6" fromdexterity=""/>
  <maneuvers cmb="+4" cmd="14">
    <maneuvertype name="Disarm" cmb="+4" cmd="14"/><maneuvertype name="Trip" cmb="+6" cmd="16"/>
  </maneuvers>
  <initiative total="+0"/><movement><speed text="20'"/></movement>
  <skills><skill name="Heal" ranks="3" value="9"/><skill name="Swim" ranks="0" value="-2"/></skills>
  <feats><feat name="Shield Proficiency" profgroup="yes"/><feat name="Improved Trip"/></feats>
  <attack baseattack="+2">
    <special name="Rebuke (3/day) (Su)" type="Supernatural Ability"><description>Salt &amp; light.</description></special>
  </attack>
  <melee>
    <weapon name="Unarmed strike" typetext="B" attack="+4" damage="1d3+2" crit="×2" useradded="no" quantity="1"/>
    <weapon name="Gnarl" typetext="S" attack="+5" damage="1d8+2 plus 1d6 fire" crit="19-20/×2" quantity="1"/>
  </melee>
  <magicitems><item name="Potion of blur" quantity="2"/></magicitems>
  <spelllike><special name="Daylight (1/day) (Sp)"/></spelllike>
  <spellsmemorized>
    <spell name="Command" level="1" class="Cleric" save="DC 14 Will negates" dc="14" casterlevel="3" castsleft="2"/>
    <spell name="Restoration, Lesser" level="2" class="" save="Will negates (harmless)" dc="15" casterlevel="3"/>
    <spell name="Light" level="0" class="Cleric" save="none" dc="13" casterlevel="3" unlimited="yes"/>
  </spellsmemorized>
  <minions><character role="pc" name="Burr">
    <race name="Moor Cat"/><health hitdice="2d8" hitpoints="9"/><armorclass ac="13"/>
    <attributes><attribute name="Intelligence"><attrvalue text="-" modified="0"/></attribute></attributes>
    <melee>
      <weapon name="Bite (Moor Cat)" attack="+3" damage="1d4" crit="20/x2" useradded="no"/>
      <weapon name="Claw x2 (Moor Cat)" attack="+3 x2" damage="1d3" crit="20/x2" useradded="no"/>
      <weapon name="Rake (Moor Cat)" attack="+3" damage="1d3" crit="" useradded="no"/>
      <weapon name="Unarmed Strike" attack="+3" damage="1d2" crit="20/x2" useradded="no" quantity="1"/>
    </melee>
  </character></minions>
</character>
</public></document>
