<Scene version="1">
  <Config Orientation="Landscape">
    <Skeleton name="owl" source="owl_ske.json" persistent="true" anchor="left">
      <Position x="8" y="0" />
      <Size height="96" />
    </Skeleton>
  </Config>
  <Config Orientation="Portrait">
    <Skeleton name="owl" source="owl_ske.json" persistent="true" anchor="top">
      <Position x="0" y="8" />
      <Size height="96" />
    </Skeleton>
  </Config>
  <Config>
    <Panel>
      <Size width="92%" height="92%" />
      <MaxSize width="420" height="490" />
      <Enter><Slide direction="left" /><Fade /></Enter>
      <Leave duration="0.2"><Slide direction="right" /><Fade /></Leave>
      <Label key="scores" size="30" color="#ffc857" align="center" />
      <List name="list"><Size width="fill" height="fill" /></List>
      <Button name="back" key="back"><Size width="fill" /></Button>
    </Panel>
  </Config>
</Scene>
