<root BTCPP_format="4">
  <TreeNodesModel>
    <Action ID="Drive"><input_port name="speed" type="double"/></Action>
  </TreeNodesModel>
</root>
