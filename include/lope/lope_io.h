/* All of the lope_io library, which reads and writes files, and all of the core.
 *
 *     #include <lope/lope_io.h>
 *     lope_asset_load_file("knight.glb", NULL, &asset, &error);
 *     lope_asset_save_pack(asset, NULL, "knight.lope", &error);
 */
#ifndef LOPE_LOPE_IO_H
#define LOPE_LOPE_IO_H

#include <lope/asset.h>
#include <lope/asset_machine.h>
#include <lope/asset_pack.h>
#include <lope/asset_rig.h>
#include <lope/asset_scene.h>
#include <lope/lope.h>
#include <lope/moves_file.h>
#include <lope/tuning_file.h>

#endif
