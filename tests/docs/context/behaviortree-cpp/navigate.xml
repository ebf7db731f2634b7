<root BTCPP_format="4">
  <BehaviorTree ID="Navigate">
    <RetryUntilSuccessful num_attempts="3"><Drive speed="0.5"/></RetryUntilSuccessful>
  </BehaviorTree>
</root>
