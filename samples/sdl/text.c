/* SDL2 has no text, so here is the least that can be read: capitals of 3 by 5 dots. */
#include "game.h"

#define DOT 2
#define ADVANCE (4 * DOT)

static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?'";
/* An octal digit for each row, from the top. */
static const Uint16 glyphs[] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655,
    044447, 057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552,
    055775, 055255, 055222, 071247, 075557, 026227, 061247, 061216, 055711, 074616, 034757,
    071222, 075757, 075716, 000002, 000024, 022202, 061202, 022000,
};

void
draw_text(SDL_Renderer *renderer, int x, int y, const char *text)
{
    const int width = (int)strlen(text) * ADVANCE;
    int left = SDL_clamp(x - width / 2, DOT, WINDOW_WIDTH - width);

    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 200);
    SDL_RenderFillRect(renderer, &(SDL_Rect){ left - DOT, y - DOT, width + DOT, 7 * DOT });
    SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
    for (; *text; text++, left += ADVANCE) {
        const char *found = strchr(characters, SDL_toupper((unsigned char)*text));

        for (int dot = 0; found && dot < 15; dot++) {
            if (glyphs[found - characters] >> (14 - dot) & 1)
                SDL_RenderFillRect(
                    renderer, &(SDL_Rect){ left + dot % 3 * DOT, y + dot / 3 * DOT, DOT, DOT });
        }
    }
}
