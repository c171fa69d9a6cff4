/* All of the core library, which needs only libc and libm. Each header opens with an example.
 * Each of the other libraries has a header of its own name: <lope/lope_io.h> reads and writes
 * files, and <lope/lope_script.h> adds the console.
 *
 *     #include <lope/lope.h>
 *     printf("lope %s on %s\n", lope_version(), lope_isa_name(LOPE_ISA_BEST));
 */
#ifndef LOPE_LOPE_H
#define LOPE_LOPE_H

#include <lope/base.h>
#include <lope/binding.h>
#include <lope/biped.h>
#include <lope/clip.h>
#include <lope/crowd.h>
#include <lope/drivers.h>
#include <lope/graph.h>
#include <lope/ground.h>
#include <lope/hold.h>
#include <lope/horse.h>
#include <lope/horse_profile.h>
#include <lope/ik.h>
#include <lope/machine.h>
#include <lope/moves.h>
#include <lope/pack.h>
#include <lope/planter.h>
#include <lope/pose.h>
#include <lope/retarget.h>
#include <lope/rider.h>
#include <lope/rig.h>
#include <lope/scene.h>
#include <lope/skeleton.h>
#include <lope/skin.h>
#include <lope/spring.h>
#include <lope/surface.h>
#include <lope/tuning.h>

#endif
