uniform vec3 lamp;
uniform int square; /* As in scene.frag. */

in vec3 position;

void main() {
    vec3 way = position - lamp;
    vec3 turned = square < 2 ? way.yzx : square < 4 ? way.zxy : way;
    float away = square % 2 == 0 ? turned.z : -turned.z;

    gl_Position = vec4(turned.xy, away - 2.0 * SHADOW_NEAR, away);
}
