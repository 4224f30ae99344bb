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
      <Size width="92%" />
      <MaxSize width="420" height="490" />
      <Enter><Slide direction="left" /><Fade /></Enter>
      <Leave duration="0.2"><Slide direction="right" /><Fade /></Leave>
      <Label key="settings" size="30" color="#ffc857" align="center" />
      <Layout flow="row">
        <Size width="fill" />
        <Button name="language" key="language"><Size width="fill" /></Button>
        <Image source="letter.png" />
      </Layout>
      <Toggle name="sound" key="sound" on="true"><Size width="fill" /></Toggle>
      <Layout flow="row">
        <Size width="fill" />
        <Label key="volume"><Position x="14" /></Label>
        <Layout><Size width="6" /></Layout>
        <Slider name="volume" value="0.7"><Size width="fill" /></Slider>
      </Layout>
      <Toggle name="fullscreen" key="fullscreen"><Size width="fill" /></Toggle>
      <Button name="back" key="back"><Size width="fill" /></Button>
    </Panel>
  </Config>
</Scene>
