<!-- Strings and lists, in code where a changed operand makes a result one of its own arguments. -->
<brickwork format="1">
  <var name="i" type="int" value="2"/>
  <var name="f" type="float" value="1.5"/>
  <var name="s" type="string" value="a, b"/>
  <var name="t" type="string" value=","/>
  <var name="S" type="string[]"/>
  <var name="N" type="int[]"/>
  <var name="L" type="int[][]"/>

  <tree name="Main">
    <Sequence>
      <ForceSuccess><Script code='s = substring(s + "ü, b ", i, 9); s = upper(s) + lower(s) + trim(s); s = replace(s, t, s)'/></ForceSuccess>
      <ForceSuccess><Script code='t = pad_left(t, i, s); t = fixed(pow(f, log(f)), i); i = abs(find(s, t)) % 4 + 1; t = substring(s, i)'/></ForceSuccess>
      <ForceSuccess><Script code='S = split(s, t); S = sort(S); s = join(S, s); S = insert(S, 0, s); S = remove(S, s)'/></ForceSuccess>
      <ForceSuccess><Script code='S = reverse(S); S = slice(S, 0, i); S = shuffle(S + S); s = pick(S); S[0] = s'/></ForceSuccess>
      <ForceSuccess><Script code='N = range(i); N = sort(N, n => -n); N = remove_at(N, 0); i = sum(N) + index_of(N, i)'/></ForceSuccess>
      <ForceSuccess><Script code='L = append(L, N); L = insert(L, 0, L[0]); N = L[0]; L[0] = N; L = slice(L, 1); s = string(L)'/></ForceSuccess>
    </Sequence>
  </tree>
</brickwork>
