/* Finding the files that references lead to: by GUID in a project, by name among bundles. */
#ifndef LP_UNITY_PROJECT_H
#define LP_UNITY_PROJECT_H

#include "io/folders.h"
#include "io/unity/source.h"

/* The files that are a folder's own assets, without their .meta files. */
lp_listing lp_unity_list_assets(lp_unity_store *store, const char *folder);

/* NULL if there is no such plain file. */
lp_unity_place *lp_unity_place_at(lp_unity_store *store, const char *path);
/* NULL if it cannot be found. */
lp_unity_place *lp_unity_place_of_guid(lp_unity_store *store, const char *guid);
/* By the last part of a path such as "archive:/CAB-1f/CAB-1f.resS": a member of any bundle
 * beside `from`, or a file beside it. */
lp_unity_place *lp_unity_place_of_name(const lp_unity_file *from, const char *path);
/* NULL unless it is a bundle, whose members then become known by their names. */
const lp_unity_bundle *lp_unity_open_members(lp_unity_store *store, lp_unity_place *place);
/* NULL unless it is a text asset or a serialized file. */
lp_unity_file *lp_unity_open(lp_unity_store *store, lp_unity_place *place);
/* Keeps a save from overwriting it. */
void lp_unity_note_input(lp_unity_store *store, const char *path);

/* The other file that a reference names, or NULL. */
lp_unity_place *lp_unity_place_of(lp_unity_value reference);
/* The id that a reference names, in whichever file. */
int64_t lp_unity_id_of(lp_unity_value reference);
/* Whether it names one of Unity's own resources. */
bool lp_unity_is_built_in(lp_unity_value reference);
/* Warns, once for each file, that a reference leads nowhere. */
void lp_unity_report_missing(lp_unity_value reference);
/* The bytes that {path, offset, size} names in a .resS file. Empty, with a warning, if that is
 * missing. Reads no more than `most`. */
lp_bytes lp_unity_streamed(lp_unity_value stream, uint64_t most);

/* The rest of the first line of a file's .meta that has this key, or "". */
const char *lp_unity_meta_value(lp_unity_store *store, const char *path, const char *key);

/* A copy of a prefab or scene, with the prefabs that it nests filled in and overridden. Its slots
 * hold those too. NULL after a fault. Controllers that were meant for what could not be filled in
 * are passed to `stray`. */
typedef void lp_unity_stray_fn(void *user, const lp_unity_object *controller);
lp_unity_file *lp_unity_instantiate(lp_unity_file *source, lp_unity_stray_fn *stray, void *user);

/* Overrides a field of an instance's object; `path` is as in "m_Bones.Array.data[3]". */
void lp_unity_override(lp_unity_record *record, const char *path, lp_unity_value value);
/* Appends to a list among an instance's fields. */
void lp_unity_override_append(lp_unity_record *record, const char *list, lp_unity_value value);
lp_unity_value lp_unity_pointer(lp_unity_record *target);

#endif
