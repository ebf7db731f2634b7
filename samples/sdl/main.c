/* SDL's side: a window, the keys, and steps of a fixed length. */
#include "game.h"

static Input
read_keys(void)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);

    return (Input){
        .east = (float)((held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D]) -
                        (held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A])),
        .north = (float)((held[SDL_SCANCODE_UP] || held[SDL_SCANCODE_W]) -
                         (held[SDL_SCANCODE_DOWN] || held[SDL_SCANCODE_S])),
        .runs = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT],
        .crouches = held[SDL_SCANCODE_C],
    };
}

static bool
wants_to_quit(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    }
    return false;
}

static const char *
play(Game *game, SDL_Window *window, SDL_Renderer *renderer)
{
    const char *error = NULL, *status = NULL;
    Uint64 then = SDL_GetTicks64();
    float due = 0;

    SDL_RenderSetLogicalSize(renderer, WINDOW_WIDTH, WINDOW_HEIGHT);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    while (!error && !wants_to_quit()) {
        const Uint64 now = SDL_GetTicks64();

        /* After a stall the game slows down, and does not race to catch up. */
        due = SDL_min(due + (float)(now - then) / 1000, 0.25F);
        then = now;
        while (due >= STEP_SECONDS && !error) {
            error = game_step(game, read_keys());
            due -= STEP_SECONDS;
        }

        if (status != game_status(game))
            SDL_SetWindowTitle(window, status = game_status(game));
        draw_game(renderer, game);
        SDL_RenderPresent(renderer);
        SDL_Delay(1); /* For a display that does not wait. */
    }
    return error;
}

int
main(int argc, char **argv)
{
    size_t size = 0;
    SDL_RWops *file = SDL_RWFromFile(argc > 1 ? argv[1] : LEVEL_PATH, "rb");
    void *bytecode = file ? SDL_LoadFile_RW(file, &size, 1) : NULL;
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    Game game = { 0 };

    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    const bool ready = bytecode && SDL_Init(SDL_INIT_VIDEO) == 0 &&
                       SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_HEIGHT,
                                                   SDL_WINDOW_RESIZABLE, &window, &renderer) == 0;
    const char *error = ready ? game_start(&game, bytecode, size) : SDL_GetError();

    SDL_free(bytecode);
    if (!error)
        error = play(&game, window, renderer);
    if (error)
        SDL_Log("%s", error);
    game_end(&game);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return error ? 1 : 0;
}
