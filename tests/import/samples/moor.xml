<?xml version="1.0" encoding="utf-8"?>
<ArrayOfMonster>
  <Monster>
    <Name>Peat Crab</Name><CR>2</CR><Size>Small</Size><Type>vermin</Type>
    <AC>18, touch 12, flat-footed 17</AC><HP>19</HP><HD>(3d8+6)</HD>
    <Fort>5</Fort><Ref>2</Ref><Will>1</Will>
    <Speed>30 ft., swim 20 ft.</Speed>
    <Melee><![CDATA[2 claws +4 (1d4+2 plus grab)]]></Melee>
    <Lair>Cuttings &amp; ditches</Lair>
  </Monster>
</ArrayOfMonster>
