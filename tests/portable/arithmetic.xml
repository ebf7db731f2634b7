<!-- Puts random numbers of every size through all that rounds, wraps or formats. -->
<brickwork format="1">
  <tree name="Arithmetic" concurrent="true">
    <var name="x" type="float"/>
    <var name="y" type="float"/>
    <var name="n" type="int"/>
    <var name="m" type="int"/>
    <var name="u" type="vec3"/>
    <var name="v" type="vec3"/>
    <var name="floats" type="float[]"/>
    <var name="ints" type="int[]"/>
    <var name="points" type="vec3[]"/>
    <var name="text" type="string"/>
    <Sequence>
      <Script code="x = random_float(-1, 1) * pow(10, random_int(-6, 6)); y = random_float(0.01, 720)"/>
      <Script code="n = random_int(-2147483647, 2147483647); m = random_int(1, 70000)"/>
      <Script code="u = random_in_circle(vec3(x, y, 1), y); v = vec3(y, random(), x)"/>
      <Script code="ints = [n * m, n + n, n // m, n % m, n // -m, n % -m, abs(n), bit_xor(n, m), floor(x), ceil(x), round(x), int(x)]"/>
      <Script code="floats = [x * y + x, x * x - y * y, x / y, x // y, x % y, float(n), n / m, sqrt(y), pow(y, random_float(-15, 15)), exp(y / 4 - 100), log(y), log(y, 3)]"/>
      <Script code="floats = append(floats, sum(floats)); text = join(floats, ' ')"/>
      <Script code="floats = [sin(x), cos(x), tan(y), asin(random()), acos(random()), atan(x), atan2(x, y), turn(x, y), lerp(x, y, random()), inverse_lerp(-y, y, x), remap(x, -y, y, 3, 7), move_toward(x, y, 0.3), length(u), distance(u, v), dot(u, v), angle(u, v), heading(u)]"/>
      <Script code="points = [u * x + v, normalize(u), clamp_length(u, 2), cross(u, v), lerp(u, v, 0.3), move_toward(u, v, 0.3), rotate(u, x)]"/>
      <Script code="u = nearest(points, v); floats = sort(shuffle(floats))"/>
      <Log text="{fixed(x, random_int(0, 9))} {float(string(x)) == x} {u} {text}"/>
      <!-- Infinities, NaNs, both zeros and the smallest floats. -->
      <Script code="x = pow(10, random_int(36, 41)) * x; y = pow(10, random_int(-47, -36))"/>
      <Script code="floats = append(floats, x - x); floats = append(floats, min(x * 0, -(x * 0))); floats = append(floats, y * 0.3)"/>
      <Log text="{x} {y} {x * 0} {sort(floats)}"/>
    </Sequence>
  </tree>
</brickwork>
