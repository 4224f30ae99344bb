<Scene version="1">
  <Config>
    <Panel gap="20">
      <Size width="380" />
      <Enter duration="0.15"><Fade /></Enter>
      <Leave duration="0.15"><Fade /></Leave>
      <Label key="ask-quit" size="24" align="center" />
      <Layout flow="row">
        <Size width="fill" />
        <Button name="stay" key="stay"><Size width="fill" /></Button>
        <Button name="quit" key="quit"><Size width="fill" /></Button>
      </Layout>
    </Panel>
  </Config>
</Scene>
