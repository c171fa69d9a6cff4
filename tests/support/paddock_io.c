#include "support/paddock_io.h"

#include <stdio.h>
#include <stdlib.h>

const char *const SHARED_BEASTS[] = {"quadrupeds/quaternius_horse.glb",
                                     "quadrupeds/quaternius_farm_horse.gltf",
                                     "quadrupeds/quaternius_wolf.glb", "quadrupeds/fox.glb", NULL};

static beast herd[8];
static int32_t herd_count;

static void load(beast *b, const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s%s", strchr(name, ':') ? "" : LOPE_SHARED_DIR "/gltf/", name);
    lope_asset_rig_def def;
    lope_asset_rig_def_init(&def, sizeof def);
    def.unit = strstr(name, "fox") ? 0.01f : 1;
    lope_error error;
    if (lope_asset_load_file(path, NULL, &b->asset, &error) != LOPE_OK ||
        lope_asset_create_rig(b->asset, &def, &b->rig, &error) != LOPE_OK)
        fail_msg("%s", error.message);
    assert_int_equal(b->rig->animal.leg_count, HOOF_COUNT);
    assert_ok(lope_pose_create(b->rig->skeleton, NULL, &b->pose, NULL));
    b->model = calloc((size_t)lope_skeleton_joint_count(b->rig->skeleton), sizeof *b->model);
    b->size = lope_rig_hip_height(b->rig);
    b->tempo = sqrtf(b->size / 1.3f);
    for (int32_t i = 0; i < HOOF_COUNT; i++)
        sole_find(&b->soles[i], b->rig, b->rig->animal.legs[i].foot);
    b->name = name;
}

beast *beast_get(const char *name)
{
    if (!strchr(name, ':'))
        require_shared();
    beast *b = herd;
    while (b < herd + herd_count && strcmp(b->name, name) != 0)
        b++;
    if (b == herd + herd_count) {
        assert_true(herd_count < LP_COUNT(herd));
        load(b, name);
        herd_count++;
    }
    return b;
}

int beasts_release(void **state)
{
    (void)state;
    for (; herd_count > 0; herd_count--) {
        beast *b = &herd[herd_count - 1];
        free(b->model);
        lope_pose_destroy(b->pose);
        lope_rig_destroy(b->rig);
        lope_asset_destroy(b->asset);
        *b = (beast){0};
    }
    return 0;
}

void paddock_open(paddock *p, const char *name, world w, const lope_horse_def *def)
{
    *p = (paddock){.beast = beast_get(name), .world = w};
    const beast *b = p->beast;
    const double scale = b->size / 1.3;
    p->world.rise *= scale;
    p->world.run *= scale;
    p->world.first_step *= scale;
    p->world.bumps *= fmin(scale, 1.5);
    p->world.drift = v3_scale(w.drift, b->tempo);
    p->world.spin /= b->tempo;
    lope_horse_def full;
    lope_horse_def_init(&full, sizeof full);
    full = def ? *def : full;
    full.rig = b->rig;
    full.ground = world_ground;
    full.platform = world_platform;
    full.user = &p->world;
    assert_ok(lope_horse_create(&full, &p->horse, NULL));
    assert_ok(lope_horse_place(p->horse, w.origin, 0));
    paddock_look(p);
}

void paddock_close(paddock *p)
{
    lope_horse_destroy(p->horse);
}

static int32_t leg_joint(const beast *b, int32_t hoof, int32_t point)
{
    const lp_animal_leg *leg = &b->rig->animal.legs[hoof];
    return point < leg->bone_count ? leg->bones[point] : leg->foot;
}

/* From model space to the frame of the ground, in hip heights. */
static lope_matrix placement(const paddock *p)
{
    const world *w = &p->world;
    lope_point deck;
    lope_quat spun;
    world_platform((void *)w, 1, &deck, &spun);
    const lope_point at = lope_horse_position(p->horse);
    const vec3 from_deck =
        v3((float)(at.x - deck.x), (float)(at.y - deck.y), (float)(at.z - deck.z));
    const float scale = p->beast->rig->unit / p->beast->size;
    return lp_matrix_compose(&(lope_transform){
        v3_scale(quat_unrotate(spun, from_deck), 1 / p->beast->size),
        exact_about((exact_vec){0, 1, 0}, lope_horse_heading(p->horse) - w->spin * w->time),
        v3(scale, scale, scale)});
}

/* Where a joint has taken a point of the rest pose, in model space. */
static vec3 carried(const beast *b, int32_t joint, vec3 point)
{
    lope_matrix inward;
    assert_true(lp_matrix_invert(&b->rig->rest[joint], &inward));
    return matrix_point(&b->model[joint], matrix_point(&inward, point));
}

static void take_glimpse(paddock *p, glimpse *g)
{
    beast *b = p->beast;
    const lope_matrix place = placement(p);
    const int32_t count = lope_skeleton_joint_count(b->rig->skeleton);
    assert_ok(lope_horse_pose(p->horse, b->pose));
    assert_ok(lope_pose_to_model(b->pose, b->model, count));
    for (int32_t joint = 0; joint < count; joint++)
        assert_true(matrix_finite(&b->model[joint]));
    for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++) {
        for (int32_t i = 0; i < LEG_POINTS; i++)
            g->joints[hoof][i] =
                matrix_point(&place, matrix_origin(&b->model[leg_joint(b, hoof, i)]));
        const struct sole *sole = &b->soles[hoof];
        g->heights[hoof] = INFINITY;
        for (int32_t i = 0; i < sole->count; i++) {
            g->soles[hoof][i] =
                matrix_point(&place, matrix_point(&b->model[sole->joints[i]], sole->points[i]));
            g->heights[hoof] = minf(
                g->heights[hoof],
                (float)world_clearance(&p->world, v3_scale(g->soles[hoof][i], b->size)) / b->size);
        }
    }
    const lp_joint_list *tail = &b->rig->animal.tail;
    const lp_animal_leg *legs = b->rig->animal.legs;
    vec3 ends[2];
    for (int32_t end = 0; end < 2; end++) {
        const lp_animal_leg *leg = &legs[end ? LEFT_FORE : LEFT_HIND];
        const int32_t top = leg->blade != LOPE_NONE ? leg->blade : leg->bones[0];
        ends[end] = v3_mul(rig_rest_position(b->rig, top), v3(0, 1, 1));
        *(end ? &g->shoulders : &g->hips) = matrix_point(
            &place, carried(b, lope_skeleton_parent(b->rig->skeleton, top), ends[end]));
    }
    const vec3 now = v3_sub(g->shoulders, g->hips), rest = v3_sub(ends[1], ends[0]);
    g->pitch = (atan2f(now.y, v3_length(v3_flat(now))) - atan2f(rest.y, rest.z)) / LP_DEGREE;
    g->head = matrix_point(&place, matrix_origin(&b->model[b->rig->head]));
    g->tail = matrix_point(&place, matrix_origin(&b->model[tail->joints[tail->count - 1]]));
}

static float degrees_between(vec3 a, vec3 b)
{
    return atan2f(v3_length(v3_cross(a, b)), v3_dot(a, b)) / LP_DEGREE;
}

float glimpse_bend(const glimpse *g, const beast *b, int32_t hoof, int32_t above)
{
    const vec3 *at = &g->joints[hoof][b->rig->animal.legs[hoof].bone_count - 1 - above];
    return degrees_between(v3_sub(at[0], at[-1]), v3_sub(at[1], at[0]));
}

static vec3 at_rest(const beast *b, int32_t hoof, int32_t point)
{
    return v3_scale(rig_rest_position(b->rig, leg_joint(b, hoof, point)), 1 / b->size);
}

static void judge_contact(paddock *p, int32_t hoof)
{
    faults *f = &p->faults;
    const bool down = paddock_down(p, hoof);
    float slowest = INFINITY;
    for (int32_t i = 0; i < p->beast->soles[hoof].count; i++)
        slowest = minf(slowest,
                       v3_length(v3_flat(v3_sub(p->now.soles[hoof][i], p->before.soles[hoof][i]))));
    p->stance_paths[hoof] = down && p->down[hoof] ? p->stance_paths[hoof] + slowest : 0;
    f->skate = maxf(f->skate, p->stance_paths[hoof]);
    p->drags[hoof] += maxf(p->now.heights[hoof], p->before.heights[hoof]) < 0.002f ? slowest : 0;
    f->dragged = maxf(f->dragged, p->drags[hoof]);
    f->hover = maxf(f->hover, down ? p->now.heights[hoof] : 0);
    f->penetration = maxf(f->penetration, -p->now.heights[hoof]);
    p->down[hoof] = down;
}

static void judge_leg(paddock *p, int32_t hoof, float advance)
{
    const beast *b = p->beast;
    faults *f = &p->faults;
    const vec3 *now = p->now.joints[hoof];
    for (int32_t i = 0; i < LEG_POINTS; i++) {
        const float pop = v3_length(v3_madd(v3_add(now[i], p->earlier.joints[hoof][i]),
                                            p->before.joints[hoof][i], -2)) -
                          1.5f * advance;
        f->pop_time = p->frames > 2 && pop > f->pop ? paddock_seconds(p) : f->pop_time;
        f->pop = p->frames > 2 ? maxf(f->pop, pop) : 0;
        if (i > 0)
            f->stretch =
                maxf(f->stretch, fabsf(v3_distance(now[i], now[i - 1]) -
                                       v3_distance(at_rest(b, hoof, i), at_rest(b, hoof, i - 1))));
    }
    const int32_t last = b->rig->animal.legs[hoof].bone_count - 1;
    const float rest = degrees_between(v3_sub(at_rest(b, hoof, last), at_rest(b, hoof, last - 1)),
                                       v3_sub(at_rest(b, hoof, last + 1), at_rest(b, hoof, last)));
    if (hoof >= LEFT_FORE && p->down[hoof] && b->rig->animal.horse)
        f->buckle = maxf(f->buckle, glimpse_bend(&p->now, b, hoof, 0) - rest);
    const int32_t blade = b->rig->animal.legs[hoof].blade,
                  top = blade != LOPE_NONE ? blade : leg_joint(b, hoof, 0);
    const int32_t parent = lope_skeleton_parent(b->rig->skeleton, top);
    lope_matrix inward;
    assert_true(lp_matrix_invert(&b->model[parent], &inward));
    const vec3 slid = v3_sub(
        matrix_point(&b->rig->rest[parent], matrix_point(&inward, matrix_origin(&b->model[top]))),
        rig_rest_position(b->rig, top));
    f->slide =
        maxf(f->slide,
             (hoof >= LEFT_FORE && blade == LOPE_NONE ? fabsf(slid.y) : v3_length(slid)) / b->size);
}

void paddock_look(paddock *p)
{
    p->earlier = p->before;
    p->before = p->now;
    take_glimpse(p, &p->now);
    const float advance = v3_length(v3_flat(v3_sub(p->now.hips, p->before.hips)));
    for (int32_t hoof = 0; p->frames > 0 && hoof < HOOF_COUNT; hoof++) {
        judge_contact(p, hoof);
        judge_leg(p, hoof, advance);
    }
    p->faults.travel += p->frames > 0 ? advance : 0;
    p->frames++;
}

void paddock_step(paddock *p)
{
    const float dt = p->beast->tempo / 60;
    p->world.time += dt;
    assert_ok(lope_horse_update(p->horse, dt));
    paddock_look(p);
}

void paddock_run(paddock *p, float seconds)
{
    for (int32_t frames = (int32_t)lroundf(60 * seconds); frames > 0; frames--)
        paddock_step(p);
}

float paddock_finish_action(paddock *p)
{
    const float start = paddock_seconds(p);
    while (lope_horse_action(p->horse) != LOPE_NONE) {
        paddock_step(p);
        assert_true(paddock_seconds(p) < start + 20);
    }
    return paddock_seconds(p) - start;
}

int32_t paddock_faults(const paddock *p, const char *course)
{
    const faults *f = &p->faults;
    const struct {
        const char *name;
        float value, limit;
    } rows[] = {
        {"skate", 100 * f->skate, 1},        {"dragged", 100 * f->dragged / maxf(f->travel, 1), 4},
        {"hover", 100 * f->hover, 1.5f},     {"penetration", 100 * f->penetration, 0.5f},
        {"pop", 100 * f->pop, 10},           {"buckle", f->buckle, 12},
        {"stretch", 100 * f->stretch, 0.1f}, {"slide", 100 * f->slide, 18}};
    int32_t count = 0;
    for (int32_t i = 0; i < LP_COUNT(rows); i++)
        count += !(rows[i].value <= rows[i].limit);
    if (count == 0 && !getenv("LOPE_FIGURES"))
        return 0;
    print_message("%s, %s:", strrchr(p->beast->name, strchr(p->beast->name, ':') ? ':' : '/') + 1,
                  course);
    for (int32_t i = 0; i < LP_COUNT(rows); i++)
        print_message(" %s %.1f%s", rows[i].name, rows[i].value,
                      rows[i].value <= rows[i].limit ? "" : " (OVER)");
    print_message(" (pop at %.2f s)\n", f->pop_time);
    return count;
}
