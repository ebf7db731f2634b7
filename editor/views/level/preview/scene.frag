uniform sampler2D picture;
uniform sampler2D shadows;
uniform float ambient;
uniform int lamp_count;
uniform int shadow_count;
uniform vec4 lamp_places[MOST_LAMPS]; /* With their ranges. */
uniform vec3 lamp_colors[MOST_LAMPS];

in vec3 place;
in vec3 facing;
in vec2 texel;
in vec4 tint;

out vec4 result;

/* The map has a row for each lamp, with a square for each way: +x, -x, +y, -y, +z, -z. */
float exposure(int lamp, vec3 way) {
    vec3 size = abs(way);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    vec3 turned = axis == 0 ? way.yzx : axis == 1 ? way.zxy : way;
    float away = abs(turned.z);
    vec2 square = vec2(float(2 * axis) + (turned.z < 0.0 ? 1.0 : 0.0), float(lamp));
    vec2 at = (turned.xy / away * 0.5 + 0.5) * float(SHADOW_SIDE) - 0.5;
    vec2 part = fract(at);
    float sum = 0.0;

    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(float(i % 2), float(i / 2));
        vec2 cell = clamp(floor(at) + corner, 0.0, float(SHADOW_SIDE - 1));
        float depth = texelFetch(shadows, ivec2(square * float(SHADOW_SIDE) + cell), 0).r;
        vec2 weight = mix(1.0 - part, part, corner);

        /* The nearest caster is at SHADOW_NEAR / (1 - depth). */
        sum += (away - 0.02) * (1.0 - depth) <= SHADOW_NEAR ? weight.x * weight.y : 0.0;
    }
    return sum;
}

void main() {
    vec4 surface = texture(picture, texel);
    vec3 normal = normalize(facing);
    /* Faces that look different ways stay apart, even where no lamp shines. */
    vec3 light = vec3(ambient * (0.62 + 0.38 * dot(normal, vec3(0.3, -0.45, 0.84))));

    if (surface.a < 0.5)
        discard;
    for (int i = 0; i < lamp_count; i++) {
        vec3 way = place - lamp_places[i].xyz;
        float away = max(length(way), 0.001);
        float strength = 1.0 - away / lamp_places[i].w;
        float slant = -dot(normal, way) / away;

        if (strength <= 0.0 || slant <= 0.0)
            continue;
        if (i < shadow_count)
            strength *= exposure(i, way + normal * away * 3.0 / float(SHADOW_SIDE));
        light += lamp_colors[i] * strength * (0.5 + 0.5 * slant);
    }
    result = vec4(surface.rgb * tint.rgb * mix(sqrt(min(light, 1.4)), vec3(1.0), tint.a), 1.0);
}
