/* What the manual's C snippets take as given. */
#include <stdio.h>

#include <lope/lope_script.h>

extern lope_error error;
extern lope_asset *asset, *knight, *mannequin;
extern lope_pack *pack;
extern lope_skeleton *skeleton;
extern lope_rig *rig, *biped_rig, *knight_rig, *mannequin_rig;
extern lope_clip *walk, *jog, *wave;
extern lope_pose *pose, *a, *b, *waving, *horse_pose, *rider_pose;
extern lope_mask *upper_body;
extern lope_skin *skin;
extern lope_biped *biped;
extern lope_horse *horse;
extern lope_rider *rider;
extern lope_tuning *tuning;
extern lope_holder *holder;
extern lope_planter *planter;
extern lope_retargeter *retargeter;
extern lope_graph *graph;
extern lope_machine *machine;
extern lope_scene *scene;
extern lope_crowd *crowd;
extern lope_batch_def batch;
extern lope_matrix *model, *matrices, *palette, rifle_matrix;
extern lope_point position;
extern lope_vec3 leather, cloth;
extern const void *bytes;
extern size_t size;
extern int32_t joint_count, slot_count, first, count, worker;
extern float dt, heading, seconds, raised;
extern double time;

lope_ground_fn ground_below;
void draw(const lope_pose *drawn, lope_point place, float turn);
void play_footstep(const lope_footstep *footstep);
