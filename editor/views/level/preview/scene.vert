uniform mat4 view;

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;

out vec3 place;
out vec3 facing;
out vec2 texel;
out vec4 tint;

void main() {
    place = position;
    facing = normal;
    texel = uv;
    tint = color;
    gl_Position = view * vec4(position, 1.0);
}
