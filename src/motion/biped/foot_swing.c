/* Shapes a swing by its knee, which the eye follows, rather than by the foot's height. */
#include "motion/biped/foot.h"

static float knee_at_end(const lope_biped *biped, const foot *f, vec3 hip, bool landing)
{
    const lp_stride *const stride = &biped->state.stride;
    const float fold =
        fold_for(&f->anatomy->bones, v3_distance(landing ? f->lands_at : f->left_from, hip));
    const float nearness = landing ? f->leg->swing : 1 - f->leg->swing;
    /* If that is out of reach, the hips will have come down by then. */
    const float allowed =
        lerpf(maxf(fold, ground_fold(stride)), fold, smoothstep(0.9f, 1, nearness));
    return lerpf(landing ? stride->land_knee : stride->lift_knee, arc_cosine(1 - allowed),
                 smoothstep(0.6f, 0.95f, nearness));
}

/* A walker's knee folds early and a runner's late. Both are at their straightest just before
 * landing, and already giving as the foot comes down. */
static float swinging_knee(const lope_biped *biped, const foot *f, vec3 hip)
{
    const lp_stride *const stride = &biped->state.stride;
    const float run = stride->run, swing = f->leg->swing, climb = maxf(stride->slope.z, 0);
    const float peak_at = lerpf(0.35f, 0.45f, run), straightest_at = lerpf(0.92f, 0.9f, run);
    const float peak = maxf(stride->swing_knee + 35 * LP_DEGREE * climb,
                            maxf(stride->land_knee, stride->lift_knee) +
                                (8 + 25 * run * fabsf(stride->slope.z)) * LP_DEGREE) +
                       25 * LP_DEGREE * biped->state.reactions.tuck.value;
    const float end = knee_at_end(biped, f, hip, swing >= peak_at);
    if (swing < peak_at) {
        const float t = swing / peak_at, room = maxf(peak - end, 0);
        /* A leg that was left behind, and is straighter than planned, was not folding yet. */
        const float as_planned = smoothstep(-20 * LP_DEGREE, 0, end - stride->lift_knee);
        const float slope =
            clampf(as_planned * stride->lift_knee_rate * (1 - stride->duty) * peak_at, -0.8f * room,
                   2 * room);
        return lerpf(end, peak, smoothstep(0, 1, t)) + slope * t * squared(1 - t);
    }
    const float give =
        lerpf(0.3f, 0.45f, run) * minf(end, 24 * LP_DEGREE) * minf(stride->vigour, 1);
    if (swing > straightest_at)
        return end - give + give * squared((swing - straightest_at) / (1 - straightest_at));
    /* A runner carries the fold through, until the knee is well ahead. */
    const float t = (swing - peak_at) / (straightest_at - peak_at);
    return lerpf(peak, end - give, smoothstep(0, 1, t * lerpf(1, 0.6f + 0.4f * t, run)));
}

/* A step too tall for the leg is clipped, since an ankle that passed the hip would flip the leg. */
static vec3 below_hip(vec3 line, const lp_bones *bones, float share, float middle)
{
    const float length = bones->upper + bones->lower;
    if (line.y < -(share + 0.1f) * length)
        return line;
    line.y = lerpf(line.y, soft_min(line.y, -share * length, 0.1f * length), minf(4 * middle, 1));
    return line;
}

/* Folds the knee through the swing, by drawing the ankle in towards the hip. */
void lp_foot_swing(const lope_biped *biped, vec3 hip, lp_limb_angles tuned, foot *f)
{
    const lp_stride *const stride = &biped->state.stride;
    const lp_bones *const bones = &f->anatomy->bones;
    const float swing = f->leg->swing, size = biped->anatomy.size, middle = hump(0.5f, swing);
    vec3 line = below_hip(v3_sub(f->ankle, hip), bones, 0.27f, middle);
    const float span = maxf(v3_length(line), 1e-6f);
    const float knee = clampf(swinging_knee(biped, f, hip) + tuned.knee * middle, 0, 2.6f);
    line = v3_scale(line, bones_span(bones, cosine(knee)) / span);
    if (biped->keys_tuned)
        line = quat_rotate(quat_about_x((0.5f * tuned.knee - tuned.hip) * middle), line);
    const vec3 traced = f->ankle;
    f->ankle = v3_add(hip, line);

    /* In mid-swing the foot hangs from the shin. */

    const float shin =
        0.5f * knee - arc_tangent(v3_dot(line, f->forward), -v3_dot(line, f->normal));
    const float hanging = smoothstep(0, 0.3f, swing) * smoothstep(1, 0.6f, swing) *
                          lerpf(0.6f, 1, minf(stride->vigour, 1));
    f->pitch = lerpf(f->pitch,
                     (shin + lerpf(-6, 10, stride->run) * LP_DEGREE) * squared(biped->anatomy.roll),
                     hanging);

    /* Among steps the sole keeps to the path that was surveyed, and the knee only lifts it. */
    if (f->leg->clearance.height > 0) {
        vec3 above = rolled(f, sole_roll(&f->anatomy->sole, f->pitch));
        above = v3_add(above, f->lifted);
        above.y =
            lerpf(traced.y, f->ankle.y, smoothstep(0, 0.2f, swing) * smoothstep(1, 0.8f, swing));
        f->ankle = v3_lerp(f->ankle, above, smoothstep(0, 0.03f * size, f->leg->clearance.height));
    }

    const float margin = 0.012f * size * smoothstep(0, 0.15f, swing) * smoothstep(1, 0.7f, swing);
    const float needed =
        sole_roll(&f->anatomy->sole, f->pitch).up + margin + swing_clearance(f->leg) * f->normal.y;
    f->ankle =
        v3_madd(f->ankle, f->normal,
                soft_max(needed - v3_dot(v3_sub(f->ankle, f->ground), f->normal), 0, 2 * margin));
    f->ankle = v3_add(hip, below_hip(v3_sub(f->ankle, hip), bones, 0.13f, middle));
}
