/* Linked into samples/sdl, these take the place of SDL's clock, keyboard and title bar. They play
   the route that BW_ROUTE names, and fail unless the game then says what it should. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

#define FRAME_MILLISECONDS 250

typedef struct {
    float seconds; /* 0 at the end. */
    SDL_Scancode keys[2];
} Leg;

typedef struct {
    const char *name;
    Leg legs[12];
    const char *titles; /* A part of those that come, or with `exactly` all of them. */
    SDL_bool exactly;
} Route;

static const Route routes[] = {
    /* Round the crates, through the gate, and along the house to the two who chat there. */
    { "careless",
      { { 0.5F, { SDL_SCANCODE_D, SDL_SCANCODE_LSHIFT } },
        { 2.75F, { SDL_SCANCODE_DOWN, SDL_SCANCODE_LSHIFT } },
        { 2.5F, { SDL_SCANCODE_RIGHT, SDL_SCANCODE_LSHIFT } },
        { 3, { SDL_SCANCODE_UNKNOWN } } },
      "Detected!|",
      SDL_FALSE },
    /* In by the back door, which must open, and out again faster than the guards can shoot. */
    { "swift",
      { { 0.5F, { SDL_SCANCODE_D, SDL_SCANCODE_LSHIFT } },
        { 0.75F, { SDL_SCANCODE_W, SDL_SCANCODE_LSHIFT } },
        { 4.5F, { SDL_SCANCODE_D, SDL_SCANCODE_LSHIFT } },
        { 1.25F, { SDL_SCANCODE_S, SDL_SCANCODE_LSHIFT } },
        { 0.25F, { SDL_SCANCODE_D } },
        { 0.25F, { SDL_SCANCODE_A } },
        { 1.25F, { SDL_SCANCODE_UP, SDL_SCANCODE_LSHIFT } },
        { 4.5F, { SDL_SCANCODE_A, SDL_SCANCODE_LSHIFT } },
        { 0.75F, { SDL_SCANCODE_S, SDL_SCANCODE_LSHIFT } },
        { 0.75F, { SDL_SCANCODE_A, SDL_SCANCODE_LSHIFT } } },
      "You are away with the ledger.|",
      SDL_FALSE },
    /* As long as the first, but against the wall beside the start. */
    { "patient",
      { { 8.75F, { SDL_SCANCODE_LEFT, SDL_SCANCODE_C } } },
      "Take the ledger from the study.|",
      SDL_TRUE },
};

static Uint64 now;
static Uint8 held[SDL_NUM_SCANCODES];
static char titles[1024];

static const Route *
find_route(void)
{
    for (size_t i = 0; i < SDL_arraysize(routes); i++) {
        if (getenv("BW_ROUTE") && strcmp(getenv("BW_ROUTE"), routes[i].name) == 0)
            return &routes[i];
    }
    fputs("BW_ROUTE names no route\n", stderr);
    exit(1);
}

Uint64
SDL_GetTicks64(void)
{
    const Route *route = find_route();
    const Leg *leg = route->legs;
    float left = (float)now / 1000;

    for (; leg->seconds > 0 && left > leg->seconds; leg++)
        left -= leg->seconds;
    SDL_zeroa(held);
    held[leg->keys[0]] = held[leg->keys[1]] = 1;
    if (leg->seconds == 0) {
        puts(titles);
        if (route->exactly ? strcmp(titles, route->titles) != 0 : !strstr(titles, route->titles))
            exit(1);
        SDL_PushEvent(&(SDL_Event){ .type = SDL_QUIT });
    }
    now += FRAME_MILLISECONDS;
    return now;
}

const Uint8 *
SDL_GetKeyboardState(int *numkeys)
{
    if (numkeys)
        *numkeys = SDL_NUM_SCANCODES;
    return held;
}

/* All is drawn, but small, as there is no graphics card to blend it. */
int
SDL_RenderSetLogicalSize(SDL_Renderer *renderer, int width, int height)
{
    return SDL_RenderSetScale(renderer, 100.0F / (float)width, 100.0F / (float)height);
}

void
SDL_SetWindowTitle(SDL_Window *window, const char *title)
{
    (void)window;
    SDL_strlcat(titles, title, sizeof titles);
    SDL_strlcat(titles, "|", sizeof titles);
}
