#include "check_chart.h"

#include <stdio.h>

#include "base/vector.h"
#include "io/files.h"
#include "io/image/draw.h"

/* Pixels. */
enum {
    MARGIN = 20,
    PLOT_WIDTH = 1050,
    LABEL_ROOM = 20, /* Left of the plot, beyond the margin and the longest name. */
    RIGHT_ROOM = 50,
    FOOT_ROOM = 80, /* Below the plot. */
    PLOT_TOP = 60,
    ROW_HEIGHT = 165,
    CURVE_HEIGHT = 105,
    BAR_HEIGHT = 26,
    BAR_DROP = 14, /* From the ground line, so that a sole below it still shows. */
    TEXT_SCALE = 2,
    TEXT_HEIGHT = TEXT_SCALE * LP_GLYPH_HEIGHT,
    TEXT_ADVANCE = TEXT_SCALE * LP_GLYPH_ADVANCE,
    MOST_TICKS = 10
};

static const lp_pixel paper = {255, 255, 255, 255}, ink = {52, 60, 74, 255},
                      faint = {222, 226, 232, 255};
/* Blue and orange, which colour-blind eyes tell apart too. */
static const lp_pixel holds = {38, 110, 178, 255}, fails = {204, 92, 12, 255};

typedef struct chart {
    lp_image image;
    const lp_check *check;
    int32_t left, bottom; /* Of the plot. */
    float highest;        /* The sole height at the top of a curve. */
} chart;

static int32_t column_of(const chart *c, float time)
{
    const float share = (time - c->check->start) / (c->check->step * (float)c->check->step_count);
    return c->left + (int32_t)roundf(clampf(share, 0, 1) * PLOT_WIDTH);
}

static int32_t write_text(const chart *c, int32_t x, int32_t y, const char *text, lp_pixel colour)
{
    lp_draw_text(&c->image, x, y, text, TEXT_SCALE, colour);
    return x + (int32_t)strlen(text) * TEXT_ADVANCE;
}

static void draw_time_axis(const chart *c)
{
    const float end = check_time(c->check, c->check->step_count), length = end - c->check->start;
    float spacing = powf(10, floorf(log10f(length / MOST_TICKS)));
    for (int32_t i = 0; length / spacing > MOST_TICKS; i++)
        spacing *= i % 3 == 1 ? 2.5f : 2;
    const float first = ceilf(c->check->start / spacing);
    for (int32_t i = 0; i <= MOST_TICKS && (first + (float)i) * spacing <= end + spacing / 100;
         i++) {
        const float time = (first + (float)i) * spacing;
        char label[32];
        const int32_t width = snprintf(label, sizeof label, "%.4g s", (double)time) * TEXT_ADVANCE;
        lp_draw_box(&c->image, column_of(c, time), PLOT_TOP, 1, c->bottom - PLOT_TOP, faint);
        write_text(c, column_of(c, time) - width / 2, c->bottom + 6, label, ink);
    }
}

static float height_at(const chart *c, const lp_foot_report *foot, float sample)
{
    const int32_t i = mini((int32_t)sample, c->check->step_count - 1);
    return lerpf(foot->heights[i], foot->heights[i + 1], sample - (float)i);
}

/* Each column spans every sample that falls in it, so a long clip loses no dip. */
static void draw_curve(const chart *c, const lp_foot_report *foot, int32_t ground)
{
    const float per_column = (float)c->check->step_count / PLOT_WIDTH,
                scale = CURVE_HEIGHT / c->highest;
    for (int32_t x = 0; x < PLOT_WIDTH; x++) {
        const float from = (float)x * per_column, to = from + per_column;
        float low = minf(height_at(c, foot, from), height_at(c, foot, to));
        float high = maxf(height_at(c, foot, from), height_at(c, foot, to));
        for (int32_t i = (int32_t)from + 1; (float)i < to && i <= c->check->step_count; i++) {
            low = minf(low, foot->heights[i]);
            high = maxf(high, foot->heights[i]);
        }
        const int32_t top = (int32_t)maxf(high * scale, 3 - BAR_DROP);
        const int32_t bottom = (int32_t)maxf(low * scale, 3 - BAR_DROP);
        const bool sunk = -low > c->check->figures[FIGURE_PENETRATION].limit;
        lp_draw_box(&c->image, c->left + x, ground - top - 1, 2, top - bottom + 2,
                    sunk ? fails : ink);
    }
}

static void draw_bar(const chart *c, float from, float to, int32_t top, float skate)
{
    const int32_t left = column_of(c, from), width = maxi(column_of(c, to) - left, 1);
    char label[64];
    const int32_t label_width =
        snprintf(label, sizeof label, "%.1f%%", 100.0 * skate) * TEXT_ADVANCE;
    lp_draw_box(&c->image, left, top, width, BAR_HEIGHT,
                skate > c->check->figures[FIGURE_SKATE].limit ? fails : holds);
    if (label_width < width)
        write_text(c, left + (width - label_width) / 2, top + (BAR_HEIGHT - TEXT_HEIGHT) / 2, label,
                   paper);
}

static void draw_foot(const chart *c, int32_t leg)
{
    const lp_foot_report *foot = &c->check->feet[leg];
    const int32_t ground = PLOT_TOP + leg * ROW_HEIGHT + CURVE_HEIGHT, top = ground + BAR_DROP;
    char label[64];
    snprintf(label, sizeof label, "%.0f%%", 100.0 * c->highest);
    write_text(c, c->left - 8 - (int32_t)strlen(label) * TEXT_ADVANCE, ground - CURVE_HEIGHT, label,
               ink);
    write_text(c, c->left - 8 - TEXT_ADVANCE, ground - TEXT_HEIGHT / 2, "0", ink);
    write_text(c, MARGIN, top + (BAR_HEIGHT - TEXT_HEIGHT) / 2, lp_check_foot_name(c->check, leg),
               ink);
    lp_draw_box(&c->image, c->left, ground, PLOT_WIDTH, 1, faint);
    draw_curve(c, foot, ground);
    for (const lp_stance *stance = foot->stances; stance < foot->stances + foot->stance_count;
         stance++) {
        const bool wraps = stance->up < stance->down;
        draw_bar(c, stance->down, wraps ? INFINITY : stance->up, top, stance->skate);
        if (wraps)
            draw_bar(c, 0, stance->up, top, stance->skate);
    }
}

static void draw_legend(const chart *c)
{
    const int32_t y = c->bottom + FOOT_ROOM - MARGIN - TEXT_HEIGHT;
    const struct {
        const char *text;
        lp_pixel colour;
        int32_t thickness;
    } keys[] = {{"foot down, with its skate", holds, TEXT_HEIGHT},
                {"over the limit", fails, TEXT_HEIGHT},
                {"sole height", ink, 2}};
    int32_t x = MARGIN;
    for (int32_t i = 0; i < LP_COUNT(keys); i++) {
        lp_draw_box(&c->image, x, y + (TEXT_HEIGHT - keys[i].thickness) / 2, 24, keys[i].thickness,
                    keys[i].colour);
        x = write_text(c, x + 34, y, keys[i].text, ink) + 2 * TEXT_ADVANCE;
    }
    write_text(c, x, y, "(% of hip height)", ink);
}

static lope_status draw(chart *c, const char *title, const char *path, lp_arena *arena,
                        lope_error *error)
{
    const int32_t count = c->check->foot_count;
    for (int32_t leg = 0; leg < count; leg++)
        c->left =
            maxi(c->left, MARGIN + LABEL_ROOM +
                              (int32_t)strlen(lp_check_foot_name(c->check, leg)) * TEXT_ADVANCE);
    c->bottom = PLOT_TOP + count * ROW_HEIGHT;
    const int32_t width = c->left + PLOT_WIDTH + RIGHT_ROOM, height = c->bottom + FOOT_ROOM;
    LP_TRY(lp_image_create(width, height, arena, &c->image, error));
    for (int32_t leg = 0; leg < count; leg++)
        for (int32_t i = 0; i <= c->check->step_count; i++)
            c->highest = maxf(c->highest, c->check->feet[leg].heights[i]);
    char heading[128];
    snprintf(heading, sizeof heading, "%.50s: footfalls at %.3g m/s%s", title,
             (double)c->check->speed, c->check->travel == TRAVEL_ESTIMATED ? " (estimated)" : "");
    lp_draw_box(&c->image, 0, 0, width, height, paper);
    write_text(c, MARGIN, MARGIN, heading, ink);
    draw_time_axis(c);
    for (int32_t leg = 0; leg < count; leg++)
        draw_foot(c, leg);
    draw_legend(c);
    lp_bytes png;
    LP_TRY(lp_png_encode(&c->image, arena, &png, error));
    return lp_file_write(path, png, error);
}

lope_status cli_write_chart(const lp_check *check, const char *title, const char *path,
                            lope_error *error)
{
    chart c = {.check = check, .highest = 0.1f};
    lp_arena arena = lp_arena_make(NULL);
    const lope_status status = draw(&c, title, path, &arena, error);
    lp_arena_release(arena);
    return status;
}
