<?xml version="1.0"?>
<character>
  <basics>
    <name>Orm Tallow</name><playername/><race>Kobold</race><type>Humanoid</type><cr>1/2</cr><bab>+1</bab>
    <alignment><long>Lawful Evil</long></alignment><size><long>Small</long></size>
    <classes><class><name>Sorcerer</name><level>2</level></class></classes>
    <move><all>Walk 30 ft., Swim 10 ft.</all></move>
  </basics>
  <abilities>
    <ability><name><short>STR</short></name><score>8</score><base>12</base></ability>
    <ability><name><short>DEX</short></name><score>14</score></ability>
    <ability><name><short>CON</short></name><score>*</score></ability>
  </abilities>
  <hit_points><points>11</points><die>(2d6)+2</die></hit_points>
  <armor_class><total>14</total><flat>12</flat><touch>13</touch><natural>1</natural><spell_resistance>0</spell_resistance></armor_class>
  <initiative><total>+2</total></initiative>
  <saving_throws><saving_throw><name><long>will</long></name><total>+3</total></saving_throw></saving_throws>
  <weapons>
    <weapon>
      <common><name><short>*Claws</short></name><category>Natural-Natural,Melee</category></common>
      <simple><to_hit>+1/+1</to_hit><damage>1d3-1</damage></simple>
    </weapon>
    <weapon>
      <common><name><short>Spear</short></name><critical><range>20</range><multiplier>3</multiplier></critical></common>
      <melee><w1_h1_p><to_hit>N/A</to_hit></w1_h1_p><w1_h2><to_hit>+1</to_hit><damage>1d6-1</damage></w1_h2></melee>
    </weapon>
    <weapon>
      <common><name><short>Sling</short></name></common>
      <ranges><range><to_hit>+4</to_hit><damage>1d3-1</damage></range></ranges>
    </weapon>
  </weapons>
  <feats><feat><name>Dodge</name><hidden>F</hidden></feat><feat><name>CMB Output</name><hidden>T</hidden></feat></feats>
  <ability_objects>
    <ability_object><name>Cinders</name><description>It spits sparks.</description><type>SPECIALATTACK.SUPERNATURAL</type></ability_object>
    <ability_object><name>Size Tracker</name><type/></ability_object>
  </ability_objects>
  <spells>
    <spells_innate><racial_innate><spell><name>Daze</name><times_memorized>At Will</times_memorized></spell></racial_innate></spells_innate>
    <known_spells><class spelllistclass="Sorcerer"><level number="1" known="2" cast="5">
      <spell><name>Sleep</name><casterlevel>2</casterlevel><dc>13</dc><saveinfo>Will negates</saveinfo></spell>
    </level></class></known_spells>
  </spells>
</character>
