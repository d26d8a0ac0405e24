<?xml version="1.0"?>
<document signature="Hero Lab Portfolio"><portfolio>
<hero heroname="Moor Cat" playername="" isally="yes"><statblock>MOOR CAT	CR 1
N Small Animal
AC 13, touch 12, flat-footed 12
hp 9 (2d8)
DR 5/&amp;#151;
Melee Bite (Moor Cat) +3 (1d4/20/x2) and
   Unarmed Strike +3 (1d2/20/x2)</statblock><container><pick thing="Attack"/></container></hero>
<hero heroname="Blank"><statblock/></hero>
</portfolio></document>
