<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="ledge"/>
 <tile id="7" type="ladder"/>
 <tile id="8" type="ladder top"/>
 <tile id="9" type="coin">
  <animation>
   <frame tileid="9" duration="130"/>
   <frame tileid="10" duration="130"/>
   <frame tileid="11" duration="130"/>
   <frame tileid="10" duration="130"/>
  </animation>
 </tile>
 <tile id="12" type="harm"/>
 <tile id="13" type="goal">
  <animation>
   <frame tileid="13" duration="250"/>
   <frame tileid="14" duration="250"/>
  </animation>
 </tile>
 <tile id="15" type="goal"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="harm">
  <animation>
   <frame tileid="19" duration="180"/>
   <frame tileid="20" duration="180"/>
   <frame tileid="21" duration="180"/>
   <frame tileid="22" duration="180"/>
  </animation>
 </tile>
</tileset>
