/* The page's colours. Those of the marks stay apart under the common kinds of colour blindness,
 * and nothing is told by colour alone. */
#pragma once

#define COLOUR_INK "#1c2430"
#define COLOUR_MUTED "#5b6675"
#define COLOUR_RULE "#dde2e8"
#define COLOUR_PANEL "#f3f5f8"
#define COLOUR_LINK "#0563a8"

#define COLOUR_BLUE "#0072b2"
#define COLOUR_SKY "#56b4e9"
#define COLOUR_PALE_BLUE "#9ccbea"
#define COLOUR_GREEN "#009e73"
#define COLOUR_ORANGE "#e69f00"
#define COLOUR_VERMILION "#d55e00"
#define COLOUR_PALE_VERMILION "#e8955c"
#define COLOUR_PURPLE "#8e1f5a"
#define COLOUR_GREY "#7b8695"
#define COLOUR_PALE_GREY "#bcc5d1"

/* What a piece of text means for the reader. */
typedef enum { TONE_MUTED, TONE_GOOD, TONE_WARNING, TONE_BAD } Tone;

typedef struct {
    const char *name; /* its class in the style sheet */
    const char *ink, *paper;
} ToneColours;

static inline ToneColours tone_colours(Tone tone)
{
    static const ToneColours tones[] = {
        [TONE_MUTED] = {"muted", COLOUR_MUTED, COLOUR_PANEL},
        [TONE_GOOD] = {"good", "#00705a", "#e4f5ef"},
        [TONE_WARNING] = {"warning", "#805400", "#fff4d9"},
        [TONE_BAD] = {"bad", "#b5330a", "#fdebe3"},
    };
    return tones[tone];
}
