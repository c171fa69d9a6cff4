/* Paints the coat, its points and its white markings on the vertices. */
#include "io/builtin/horse_parts.h"

static const vec3 white = {0.93f, 0.91f, 0.87f}, dark_skin = {0.17f, 0.14f, 0.135f};
static const vec3 dark_horn = {0.26f, 0.235f, 0.22f}, pale_horn = {0.74f, 0.64f, 0.5f};

static float sock_on(const lope_horse_profile *profile, vec3 point)
{
    return profile->socks[(point.z < 0 ? 2 : 0) + (point.x < 0)];
}

vec3 lp_horse_leg_colour(const lope_horse_profile *profile, vec3 point)
{
    const float sock = sock_on(profile, point);
    const float top = 0.07f + 0.38f * sock * (0.7f + 0.3f * sock) +
                      0.25f * (point.z < 0 ? -0.65f - point.z : 0.59f - point.z);
    const float knee = point.z < 0 ? 0.62f : 0.54f;
    const vec3 dark =
        v3_lerp(profile->coat, profile->points, smoothstep(knee + 0.24f, knee - 0.06f, point.y));
    return v3_lerp(dark, white, sock > 0 ? smoothstep(top + 0.012f, top - 0.012f, point.y) : 0);
}

/* 1 in the middle of a dapple, and 0 in the net between them. */
static float dapple(vec3 point)
{
    const float size = 0.105f, row = point.y / size, column = (point.z + 2) / size;
    float nearest = 1;
    for (uint32_t k = 0; k < 9; k++) {
        const uint32_t y = (uint32_t)row + k / 3, z = (uint32_t)column + k % 3;
        const float dy = (float)y - 0.8f + 0.6f * hashed_share(y, 2 * z) - row;
        const float dz = (float)z - 0.8f + 0.6f * hashed_share(y, 2 * z + 1) - column;
        nearest = minf(nearest, squared(dy) + squared(dz));
    }
    return smoothstep(0.36f, 0.02f, nearest);
}

/* The crest has the mane's colour, which hides the gaps between locks when the neck is down. */
static float under_mane(vec3 point, float length)
{
    const vec3 local = lp_frame_local(&NECK_AXIS, point);
    const float angle = arc_tangent(fabsf(local.x), local.y) / PER_DEGREE;
    const float reach = 40 * length * smoothstep(-50, 400, local.z);
    return smoothstep(reach + 6, reach - 6, angle) * smoothstep(60, 110, local.z) *
           smoothstep(840, 790, local.z + 3 * angle);
}

static vec3 body_colour(const lope_horse_profile *profile, vec3 point, vec3 normal)
{
    vec3 colour = lp_horse_leg_colour(profile, point);
    const float trunk = smoothstep(0.75f, 1, point.y) * smoothstep(1.2f, 0.9f, point.z);
    colour = v3_scale(colour, 1 + trunk * profile->dapples * (0.36f * dapple(point) - 0.14f));
    const float top = trunk * smoothstep(0.2f, 1, normal.y);
    colour = v3_scale(colour, 1 - 0.13f * top);
    colour = v3_lerp(colour, profile->hair, under_mane(point, profile->mane_length));
    const float stripe = top * smoothstep(0.04f, 0.015f, fabsf(point.x));
    return v3_lerp(colour, profile->points, profile->dorsal_stripe * stripe);
}

/* `point` is in HEAD_FRAME. A star grows down the nose into a stripe, then widens. */
static float blaze_at(float blaze, vec3 point)
{
    const float end = 200 + 410 * smoothstep(0.2f, 0.6f, blaze);
    const float stripe = (13 + 28 * squared(blaze)) * smoothstep(120, 190, point.z) *
                         smoothstep(end, end - 70, point.z) *
                         (1 + smoothstep(400, 540, point.z) / 3);
    const float star = (32 + 24 * blaze) * (1 - fabsf(point.z - 195) / 75);
    const float inside = maxf(star, stripe) - fabsf(point.x);
    return blaze > 0 && point.y > -60 ? smoothstep(-4, 8, inside - 4) : 0;
}

static vec3 head_colour(const lope_horse_profile *profile, vec3 colour, vec3 point)
{
    const float from_eye = v3_distance(v3(fabsf(point.x), point.y, point.z), v3(104, -52, 186));
    const float bare =
        maxf(0.88f * smoothstep(460, 590, point.z), 0.6f * smoothstep(58, 22, from_eye));
    return v3_lerp(v3_lerp(colour, dark_skin, bare), white, blaze_at(profile->blaze, point));
}

/* Dark inside, and edged like the legs. */
static vec3 ear_colour(const lope_horse_profile *profile, vec3 point, vec3 normal)
{
    const float height = point.y / MILLIMETRE - lp_horse_joint(EAR).position.y;
    const float inside =
        smoothstep(0.2f, 0.9f, 0.64f * (point.x < 0 ? -normal.x : normal.x) + 0.77f * normal.z);
    const vec3 colour = v3_lerp(profile->coat, profile->points, smoothstep(70, 150, height));
    return v3_lerp(colour, dark_skin, 0.8f * inside * smoothstep(20, 50, height));
}

static vec3 skin_colour(const lope_horse_profile *profile, const lp_cage_vertex *vertex,
                        vec3 normal)
{
    if (vertex->weights[EAR] + vertex->weights[EAR + TO_RIGHT] > 0)
        return ear_colour(profile, vertex->position, normal);
    const vec3 colour = body_colour(profile, vertex->position, normal);
    return vertex->weights[HEAD] > 0
               ? head_colour(profile, colour, lp_frame_local(&HEAD_FRAME, vertex->position))
               : colour;
}

void lp_horse_paint(const lp_form *form, const lope_horse_profile *profile)
{
    lp_cage *cage = form->cage;
    for (int32_t i = 0; i < cage->vertex_count; i++)
        cage->vertices[i].colour = skin_colour(profile, &cage->vertices[i], form->normals[i]);
    for (int32_t i = 0; i < cage->quad_count; i++)
        for (int32_t k = 0; k < 4 && cage->quads[i].material == HORN; k++) {
            lp_cage_vertex *vertex = &cage->vertices[cage->quads[i].corners[k]];
            vertex->colour = sock_on(profile, vertex->position) > 0 ? pale_horn : dark_horn;
        }
}
