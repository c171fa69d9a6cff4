#include "render/subject.h"

#include "base/vector.h"

static void warn_of_undrawn(const lope_asset *asset)
{
    int32_t count = 0;
    for (int32_t i = 0; i < asset->surface_count; i++)
        count += asset->surfaces[i].in_scene && asset->surfaces[i].primitive->triangle_count == 0;
    if (count > 0)
        lp_warn(&asset->warner, "not-drawn",
                "points and lines are not drawn, which leaves out %d of its primitives", count);
}

lope_status lp_subject_init(lp_subject *subject, const lope_asset *asset, const lope_clip *clip,
                            vec3 forward, bool skeleton, lope_error *error)
{
    *subject = (lp_subject){.clip = clip, .duration = clip ? lope_clip_duration(clip) : 0};
    LP_TRY(lp_posed_create(asset, &subject->posed, error));
    warn_of_undrawn(asset);
    if (skeleton || subject->posed->surface_count == 0)
        LP_TRY(lp_bones_create(subject->posed, forward, &subject->bones, error));
    if (lp_subject_part(subject, 0).count == 0)
        return LP_BAD_DATA(error, "%s: there is nothing to draw: no triangles and no joints",
                           asset->warner.source);
    return LOPE_OK;
}

void lp_subject_release(lp_subject *subject)
{
    lp_bones_destroy(subject->bones);
    lp_posed_destroy(subject->posed);
}

lope_status lp_subject_seek(lp_subject *subject, float seconds, lope_error *error)
{
    LP_TRY(lp_posed_sample(subject->posed, subject->clip, seconds, error));
    if (subject->bones)
        lp_bones_update(subject->bones);
    return LOPE_OK;
}

lp_points lp_subject_part(const lp_subject *subject, int32_t part)
{
    const lp_posed *const posed = subject->posed;
    if (part < posed->surface_count)
        return (lp_points){posed->surfaces[part].positions,
                           posed->surfaces[part].primitive->vertex_count};
    if (part == posed->surface_count && subject->bones)
        return (lp_points){subject->bones->corners, subject->bones->corner_count};
    return (lp_points){NULL, 0};
}

lp_bounds lp_subject_extent(const lp_subject *subject)
{
    vec3 low = v3(INFINITY, INFINITY, INFINITY), high = v3_scale(low, -1);
    double x = 0, y = 0, z = 0, count = 0;
    for (int32_t part = 0; part < maxi(subject->posed->surface_count, 1); part++) {
        const lp_points points = lp_subject_part(subject, part);
        for (int32_t i = 0; i < points.count; i++) {
            const vec3 point = points.items[i];
            low = v3_min(low, point);
            high = v3_max(high, point);
            x += point.x;
            y += point.y;
            z += point.z;
        }
        count += points.count;
    }
    return (lp_bounds){low, high, v3((float)(x / count), (float)(y / count), (float)(z / count))};
}
