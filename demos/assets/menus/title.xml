<Scene version="1">
  <Config Orientation="Landscape">
    <Skeleton name="owl" source="owl_ske.json" persistent="true" anchor="center">
      <Position x="-145" y="-70" />
      <Size height="190" />
    </Skeleton>
    <Layout flow="column" gap="0">
      <Position x="-145" y="85" />
      <Size width="400" />
      <Enter duration="0.4"><Slide direction="down" /><Fade /></Enter>
      <Leave duration="0.15"><Fade /></Leave>
      <Label key="title" size="54" color="#ffc857" outline="#1c1a2e" align="center" />
      <Label name="greeting" align="center" />
    </Layout>
    <Layout flow="column">
      <Position x="205" />
      <Size width="240" />
      <Enter duration="0.4"><Slide direction="up" /><Fade /></Enter>
      <Leave duration="0.15"><Fade /></Leave>
      <Button name="play" key="play"><Size width="fill" /></Button>
      <Button name="continue" key="continue" disabled="true"><Size width="fill" /></Button>
      <Button name="scores" key="scores"><Size width="fill" /></Button>
      <Button name="settings" key="settings"><Size width="fill" /></Button>
      <Button name="quit" key="quit"><Size width="fill" /></Button>
    </Layout>
  </Config>
  <Config Orientation="Portrait">
    <Skeleton name="owl" source="owl_ske.json" persistent="true" anchor="center">
      <Position x="0" y="-230" />
      <Size height="170" />
    </Skeleton>
    <Layout flow="column" gap="0">
      <Position y="-80" />
      <Size width="440" />
      <Enter duration="0.4"><Slide direction="down" /><Fade /></Enter>
      <Leave duration="0.15"><Fade /></Leave>
      <Label key="title" size="54" color="#ffc857" outline="#1c1a2e" align="center" />
      <Label name="greeting" align="center" />
    </Layout>
    <Layout flow="column">
      <Position y="160" />
      <Size width="240" />
      <Enter duration="0.4"><Slide direction="up" /><Fade /></Enter>
      <Leave duration="0.15"><Fade /></Leave>
      <Button name="play" key="play"><Size width="fill" /></Button>
      <Button name="continue" key="continue" disabled="true"><Size width="fill" /></Button>
      <Button name="scores" key="scores"><Size width="fill" /></Button>
      <Button name="settings" key="settings"><Size width="fill" /></Button>
      <Button name="quit" key="quit"><Size width="fill" /></Button>
    </Layout>
  </Config>
</Scene>
