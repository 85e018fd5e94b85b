<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <monster>
    <name>Café Warden</name>
    <size>M</size>
    <type>construct (clay)</type>
    <alignment>unaligned</alignment>
    <ac>13 (natural armor)</ac>
    <hp>30 (4d8+12)</hp>
    <speed>20 ft.</speed>
    <str>16</str><dex>9</dex><con>16</con><int>7</int><wis>10</wis><cha>5</cha>
    <save>Wis +2</save>
    <skill>Athletics +5</skill>
    <resist>fire</resist>
    <senses>darkvision 30 ft.</senses>
    <passive>10</passive>
    <languages>Common</languages>
    <cr>1/2</cr>
    <spells>Spark</spells>
    <slots>0,2</slots>
    <description>It guards the urn.</description>
    <trait><name>Éclat</name><text>The warden glows, and its glaze doesn’t crack.</text></trait>
    <action>
      <name>Slam</name>
      <text>Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) bludgeoning damage.</text>
      <recharge>D5</recharge>
    </action>
  </monster>
</compendium>
